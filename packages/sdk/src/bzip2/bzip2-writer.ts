import type { Content } from '../index.ts';
import { BLOCK_MAGIC, blockCrc, END_MAGIC, GROUP_SIZE, moveToFront, RUN_START, streamCrc } from './bzip2-format.ts';
import { blocksOf } from '../archives/codec.ts';
import { suffixArray } from './suffix-array.ts';

/** Shortening runs can add a quarter, and a block holds 900,000 bytes. */
const BLOCK_INPUT = 716_000;
const LONGEST_CODE = 17;
const REFINEMENTS = 3;
/** Enough for the length of a group in bits. */
const COST_BITS = 10;

class BitWriter {
  private bytes = new Uint8Array(1024);
  private size = 0;
  private held = 0;
  private count = 0;

  /** Up to 24. */
  bits(count: number, value: number): void {
    if (this.size + 4 > this.bytes.length) this.grow();
    const { bytes, size } = this;
    const total = this.count + count;
    // It writes all the bytes that may be complete, which is faster than asking which are.
    const aligned = (this.held = (this.held << count) | value) << (32 - total);
    bytes[size] = aligned >> 24;
    bytes[size + 1] = aligned >> 16;
    bytes[size + 2] = aligned >> 8;
    this.size = size + (total >> 3);
    this.count = total & 7;
  }

  wide(count: 32 | 48, value: number): void {
    this.bits(count / 2, Math.floor(value / 2 ** (count / 2)));
    this.bits(count / 2, value % 2 ** (count / 2));
  }

  /** The whole bytes written since the last call. */
  take(): Uint8Array {
    const bytes = this.bytes.slice(0, this.size);
    this.size = 0;
    return bytes;
  }

  private grow(): void {
    const larger = new Uint8Array(2 * this.bytes.length);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

function shortenRuns(input: Buffer): Uint8Array {
  const out = new Uint8Array(Math.ceil(input.length * 1.25));
  let size = 0;
  for (let at = 0, run = 0, previous = -1; at < input.length;) {
    const byte = (out[size++] = input[at++]!);
    run = byte === previous ? run + 1 : 1;
    previous = byte;
    if (run < RUN_START) continue;
    for (; run < 255 && at < input.length && input[at] === byte; at++) run++;
    out[size++] = run - RUN_START;
    run = 0;
  }
  return out.subarray(0, size);
}

function leastRotation(doubled: Uint8Array, size: number): number {
  let [one, other, same] = [0, 1, 0];
  while (one < size && other < size && same < size) {
    const difference = doubled[one + same]! - doubled[other + same]!;
    same++;
    if (difference === 0) continue;
    if (difference > 0) one += same;
    else other += same;
    if (one === other) other++;
    same = 0;
  }
  return Math.min(one, other);
}

/** The suffixes of a block's least rotation sort just as its rotations do. */
function sortRotations(block: Uint8Array): { column: Uint8Array; origin: number } {
  const size = block.length;
  const doubled = Buffer.concat([block, block]);
  const shift = leastRotation(doubled, size);
  const rows = suffixArray(new Int32Array(doubled.subarray(shift, shift + size)), 256);
  const column = new Uint8Array(size);
  const before = (shift + size - 1) % size;
  for (let row = 0; row < size; row++) column[row] = doubled[before + rows[row]!]!;
  return { column, origin: rows.indexOf((size - shift) % size) };
}

function toSymbols(column: Uint8Array, used: readonly number[]): Uint16Array {
  const symbols = new Uint16Array(column.length + 1);
  const recent = Uint8Array.from(used);
  let size = 0;
  for (let at = 0; at < column.length;) {
    let run = 0;
    for (; at < column.length && column[at] === recent[0]; at++) run++;
    for (; run > 0; run = (run - 1) >> 1) symbols[size++] = (run - 1) & 1;
    if (at === column.length) break;
    // Finds the byte and moves it to the front in one pass.
    const byte = column[at]!;
    let index = 0;
    for (let carried = byte; index === 0 || carried !== byte; index++) {
      const displaced = recent[index]!;
      recent[index] = carried;
      carried = displaced;
    }
    symbols[size++] = index;
    at++;
  }
  symbols[size++] = used.length + 1;
  return symbols.subarray(0, size);
}

function codeLengths(counts: Int32Array): Uint8Array {
  const lengths = new Uint8Array(counts.length);
  const trees = Array.from(counts, (count, symbol) => ({ weight: count + 1, symbols: [symbol] }));
  while (trees.length > 1) {
    const [one, other] = trees.sort((a, b) => b.weight - a.weight).splice(-2);
    const symbols = [...one!.symbols, ...other!.symbols];
    for (const symbol of symbols) lengths[symbol]!++;
    trees.push({ weight: one!.weight + other!.weight, symbols });
  }
  return Math.max(...lengths) > LONGEST_CODE ? codeLengths(counts.map((count) => count >> 1)) : lengths;
}

/** For each symbol, two numbers with its lengths in three tables each, so that one addition serves all three. */
function packLengths(tables: readonly Uint8Array[], symbolCount: number): Int32Array {
  const packed = new Int32Array(2 * symbolCount);
  for (const [index, lengths] of tables.entries()) {
    for (let symbol = 0; symbol < symbolCount; symbol++)
      packed[2 * symbol + (index & 1)]! |= lengths[symbol]! << (COST_BITS * (index >> 1));
  }
  return packed;
}

function cheapestTable(
  packed: Int32Array,
  tableCount: number,
  symbols: Uint16Array,
  start: number,
  end: number,
): number {
  let even = 0;
  let odd = 0;
  for (let at = start; at < end; at++) {
    even += packed[2 * symbols[at]!]!;
    odd += packed[2 * symbols[at]! + 1]!;
  }
  let best = 0;
  for (let index = 0, lowest = 1 << COST_BITS; index < tableCount; index++) {
    const cost = ((index & 1 ? odd : even) >> (COST_BITS * (index >> 1))) & ((1 << COST_BITS) - 1);
    if (cost >= lowest) continue;
    best = index;
    lowest = cost;
  }
  return best;
}

/** Starts with a table for each stretch of the block, and then lets each group move to the one that suits it. */
function chooseTables(symbols: Uint16Array, symbolCount: number): { tables: Uint8Array[]; choices: Uint8Array } {
  const choices = new Uint8Array(Math.ceil(symbols.length / GROUP_SIZE));
  const tableCount = symbols.length < 2400 ? 2 : 6;
  let tables: Uint8Array[] = [];
  for (let round = 0; round <= REFINEMENTS; round++) {
    const counts = Array.from({ length: tableCount }, () => new Int32Array(symbolCount));
    const packed = packLengths(tables, symbolCount);
    for (let group = 0; group < choices.length; group++) {
      const start = group * GROUP_SIZE;
      const end = Math.min(start + GROUP_SIZE, symbols.length);
      choices[group] =
        round > 0 ? cheapestTable(packed, tableCount, symbols, start, end) : (group * tableCount) / choices.length;
      const tally = counts[choices[group]!]!;
      for (let at = start; at < end; at++) tally[symbols[at]!]!++;
    }
    tables = counts.map(codeLengths);
  }
  return { tables, choices };
}

/** Writes a table's lengths, and returns its codes. */
function writeTable(out: BitWriter, lengths: Uint8Array): Int32Array {
  let current = lengths[0]!;
  out.bits(5, current);
  for (const length of lengths) {
    for (; current !== length; current += current < length ? 1 : -1) out.bits(2, current < length ? 2 : 3);
    out.bits(1, 0);
  }
  const codes = new Int32Array(lengths.length);
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1) {
    for (let symbol = 0; symbol < lengths.length; symbol++) if (lengths[symbol] === length) codes[symbol] = code++;
  }
  return codes;
}

function writeGroup(out: BitWriter, symbols: Uint16Array, start: number, lengths: Uint8Array, codes: Int32Array): void {
  const end = Math.min(start + GROUP_SIZE, symbols.length);
  for (let at = start; at < end; at++) out.bits(lengths[symbols[at]!]!, codes[symbols[at]!]!);
}

function usedBytes(column: Uint8Array): Uint8Array {
  const isUsed = new Uint8Array(256);
  for (let at = 0; at < column.length; at++) isUsed[column[at]!] = 1;
  return isUsed;
}

function writeBlock(out: BitWriter, input: Buffer): void {
  const { column, origin } = sortRotations(shortenRuns(input));
  const isUsed = usedBytes(column);
  const used = [...isUsed.keys()].filter((byte) => isUsed[byte]);
  const rows = Array.from({ length: 16 }, (_, row) => parseInt(isUsed.subarray(16 * row, 16 * row + 16).join(''), 2));
  out.bits(1, 0);
  out.bits(24, origin);
  for (const row of rows) out.bits(1, Number(row > 0));
  for (const row of rows) if (row > 0) out.bits(16, row);

  const symbols = toSymbols(column, used);
  const { tables, choices } = chooseTables(symbols, used.length + 2);
  out.bits(3, tables.length);
  out.bits(15, choices.length);
  const order = Uint8Array.from(tables.keys());
  for (const choice of choices) {
    const index = order.indexOf(choice);
    moveToFront(order, index);
    out.bits(index + 1, (2 << index) - 2);
  }
  const codes = tables.map((lengths) => writeTable(out, lengths));
  choices.forEach((choice, group) => writeGroup(out, symbols, group * GROUP_SIZE, tables[choice]!, codes[choice]!));
}

export function* writeBzip2(content: Content): Generator<Uint8Array, void> {
  const out = new BitWriter();
  let combined = 0;
  yield Buffer.from('BZh9');
  for (const input of content.size > 0 ? blocksOf(content, BLOCK_INPUT) : []) {
    const crc = blockCrc(input);
    combined = streamCrc(combined, crc);
    out.wide(48, BLOCK_MAGIC);
    out.wide(32, crc);
    writeBlock(out, input);
    yield out.take();
  }
  out.wide(48, END_MAGIC);
  out.wide(32, combined);
  out.bits(7, 0);
  yield out.take();
}
