import { CHUNK_SIZE, type Content } from '../index.ts';
import { ContentReader } from '../archives/content-reader.ts';
import { BLOCK_MAGIC, blockCrc, END_MAGIC, GROUP_SIZE, moveToFront, RUN_START, streamCrc } from './bzip2-format.ts';
import { damaged } from '../archives/codec.ts';

const LONGEST_CODE = 20;
/** Codes up to this long are looked up in one step. */
const SHORT_CODE = 10;

const fault = (what: string): Error => damaged('bzip2', what);

class BitReader {
  private readonly reader: ContentReader;
  private input: Buffer = Buffer.alloc(0);
  private at = 0;
  private held = 0;
  private count = 0;

  constructor(content: Content) {
    this.reader = new ContentReader(content, 'bzip2 data');
  }

  /** Drops the rest of the current byte, and says whether another follows. */
  nextByte(): boolean {
    this.count = 0;
    return this.at < this.input.length || this.reader.remaining > 0;
  }

  /** Up to 24. */
  bits(count: number): number {
    while (this.count < count) {
      if (this.at === this.input.length) {
        this.input = this.reader.bytes(Math.min(this.reader.remaining || 1, CHUNK_SIZE));
        this.at = 0;
      }
      this.held = (this.held << 8) | this.input[this.at++]!;
      this.count += 8;
    }
    return (this.held >>> (this.count -= count)) & ((1 << count) - 1);
  }

  /** The next bits, as many as a short code may have, without moving on. -1 if they are not at hand. */
  peek(): number {
    const { input, at } = this;
    if (at + 2 > input.length) return -1;
    return (
      (((this.held << 16) | (input[at]! << 8) | input[at + 1]!) >> (this.count + 16 - SHORT_CODE)) &
      ((1 << SHORT_CODE) - 1)
    );
  }

  wide(count: 32 | 48): number {
    return this.bits(count / 2) * 2 ** (count / 2) + this.bits(count / 2);
  }
}

/** A canonical Huffman code. */
class Table {
  private readonly counts = new Int32Array(LONGEST_CODE + 1);
  private readonly symbols: Int32Array;
  /** By the bits that start with a short code: 16 times its symbol, plus its length. */
  private readonly short = new Uint16Array(1 << SHORT_CODE);

  constructor(input: BitReader, symbolCount: number) {
    let length = input.bits(5);
    const lengths = Array.from({ length: symbolCount }, () => {
      while (input.bits(1) === 1) length += input.bits(1) === 1 ? -1 : 1;
      if (length < 1 || length > LONGEST_CODE) throw fault('a code length is out of range');
      this.counts[length]!++;
      return length;
    });
    this.symbols = Int32Array.from(lengths.keys()).sort((a, b) => lengths[a]! - lengths[b]! || a - b);
    let at = 0;
    for (const symbol of this.symbols) {
      const bits = lengths[symbol]!;
      if (bits <= SHORT_CODE) this.short.fill(16 * symbol + bits, at, (at += 1 << (SHORT_CODE - bits)));
    }
  }

  read(input: BitReader): number {
    const ahead = input.peek();
    const entry = ahead < 0 ? 0 : this.short[ahead]!;
    if (entry === 0) return this.readByBits(input);
    input.bits(entry & 15);
    return entry >> 4;
  }

  private readByBits(input: BitReader): number {
    for (let length = 1, code = 0, skipped = 0; length <= LONGEST_CODE; length++) {
      const count = this.counts[length]!;
      code = (code << 1) | input.bits(1);
      if (code < count) return this.symbols[skipped + code]!;
      code -= count;
      skipped += count;
    }
    throw fault('a code is unknown');
  }
}

function readUsedBytes(input: BitReader): Uint8Array {
  const used: number[] = [];
  const rows = input.bits(16);
  for (let byte = 0; byte < 256; byte++) if (rows & (0x8000 >> (byte >> 4)) && input.bits(1) === 1) used.push(byte);
  return Uint8Array.from(used);
}

/** The table for each group of symbols. */
function readTables(input: BitReader, symbolCount: number): Table[] {
  const order = Uint8Array.from({ length: input.bits(3) }, (_, index) => index);
  const choices = Array.from({ length: input.bits(15) }, () => {
    let index = 0;
    while (input.bits(1) === 1) index++;
    if (index >= order.length) throw fault('a table is missing');
    return moveToFront(order, index);
  });
  const tables = Array.from(order, () => new Table(input, symbolCount));
  return choices.map((choice) => tables[choice]!);
}

/** The last column of the sorted rotations. */
function readColumn(input: BitReader, room: Uint8Array): Uint8Array {
  const recent = readUsedBytes(input);
  const tables = readTables(input, recent.length + 2);
  let size = 0;
  let runWeight = 1;
  for (const table of tables) {
    for (let left = GROUP_SIZE; left > 0; left--) {
      const symbol = table.read(input);
      if (symbol === recent.length + 1) return room.subarray(0, size);
      const end = size + (symbol < 2 ? runWeight * (symbol + 1) : 1);
      if (end > room.length) throw fault('a block overflows');
      const byte = symbol < 2 ? recent[0]! : moveToFront(recent, symbol - 1);
      while (size < end) room[size++] = byte;
      runWeight = symbol < 2 ? runWeight * 2 : 1;
    }
  }
  throw fault('a block has no end');
}

/** For each rotation, 256 times the row of the next, plus its first byte. */
function linkRows(column: Uint8Array): Int32Array {
  const size = column.length;
  const starts = new Int32Array(257);
  for (let row = 0; row < size; row++) starts[column[row]! + 1]!++;
  for (let byte = 0; byte < 256; byte++) starts[byte + 1]! += starts[byte]!;
  const links = new Int32Array(size);
  for (let row = 0; row < size; row++) links[starts[column[row]!]!++] = (row << 8) | column[row]!;
  return links;
}

/** Undoes the sorting of rotations, and the shortening of runs. */
function* unsort(column: Uint8Array, origin: number): Generator<Uint8Array, void> {
  const size = column.length;
  if (origin >= size) throw fault('a block has no start');
  const links = linkRows(column);
  const piece = Math.min(size * 2, CHUNK_SIZE);
  const out = Buffer.allocUnsafe(piece + 255);
  let link = origin << 8;
  for (let left = size, previous = -1, run = 0; left > 0;) {
    let at = 0;
    for (; left > 0 && at < piece; left--) {
      link = links[link >> 8]!;
      const byte = link & 255;
      if (run === RUN_START) {
        out.fill(previous, at, (at += byte));
        run = 0;
      } else {
        run = byte === previous ? run + 1 : 1;
        out[at++] = previous = byte;
      }
    }
    yield out.subarray(0, at);
  }
}

export function* readBzip2(content: Content): Generator<Uint8Array, void> {
  const input = new BitReader(content);
  do {
    const level = input.wide(32) - Buffer.from('BZh0').readUInt32BE();
    if (level < 1 || level > 9) throw fault('a header is missing');
    const room = Buffer.allocUnsafe(level * 100_000);
    let combined = 0;
    for (let magic; (magic = input.wide(48)) !== END_MAGIC;) {
      const expected = input.wide(32);
      if (magic !== BLOCK_MAGIC || input.bits(1) === 1) throw fault('a block has no valid header');
      const origin = input.bits(24);
      let crc = 0;
      for (const piece of unsort(readColumn(input, room), origin)) {
        crc = blockCrc(piece, crc);
        yield piece;
      }
      if (crc !== expected) throw fault('a checksum is wrong');
      combined = streamCrc(combined, crc);
    }
    if (input.wide(32) !== combined) throw fault('a checksum is wrong');
  } while (input.nextByte());
}
