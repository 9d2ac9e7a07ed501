import { adapted } from './lzma-probability.ts';

/** How far back a match may reach. */
export const DICTIONARY_SIZE = 8 * 1024 * 1024;
/** Three bits of the byte before as a literal's context, and two bits of the position for the rest. */
export const LZMA_PROPERTIES = 0x5d;

const [SHORTEST_MATCH, LONGEST_MATCH] = [4, 273];
/** The search ends at a match this long. */
const GOOD_MATCH = 64;
/** States below this follow a literal. */
const AFTER_MATCH = 7;

/** Where each group of probabilities starts. */
const [IS_MATCH, IS_REPEAT, IS_OLDER_REPEAT, IS_LONG_REPEAT] = [0, 48, 64, 80];
const [SLOTS, NEAR_DISTANCES, ALIGNMENT] = [128, 384, 832];
const [MATCH_LENGTHS, REPEAT_LENGTHS, LITERALS] = [1024, 1536, 2048];

class RangeEncoder {
  readonly probabilities = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  private output: number[] = [];
  private low = 0;
  /** Unsigned, held as a 32-bit integer. */
  private range = -1;
  /** The next byte, and the count of it and the 0xff after it, which a carry may still change. */
  private held = 0;
  private heldCount = 1;

  get size(): number {
    return this.output.length + this.heldCount;
  }

  bit(index: number, bit: number): void {
    const probability = this.probabilities[index]!;
    const bound = Math.imul(this.range >>> 11, probability);
    // Masks take the place of branches, as compressed bits cannot be predicted.
    const ifOne = (0 - bit) | 0;
    this.low += (bound & ifOne) >>> 0;
    this.range = (bound & ~ifOne) | ((this.range - bound) & ifOne);
    this.probabilities[index] = adapted(probability, ifOne);
    if (this.range >>> 24 === 0) this.shift();
  }

  tree(start: number, width: number, value: number, lowestFirst = false): void {
    for (let done = 0, node = 1; done < width; done++) {
      const bit = (value >> (lowestFirst ? done : width - 1 - done)) & 1;
      this.bit(start + node, bit);
      node = 2 * node + bit;
    }
  }

  plain(width: number, value: number): void {
    for (let place = width - 1; place >= 0; place--) {
      this.range >>>= 1;
      this.low += this.range * ((value >> place) & 1);
      if (this.range >>> 24 === 0) this.shift();
    }
  }

  /** The bytes that are settled. With `ends`, that is all of them, and a new run begins. */
  take(ends: boolean): Buffer {
    if (ends) {
      for (let left = 5; left > 0; left--) this.shift();
      this.range = -1;
    }
    const bytes = Buffer.from(this.output);
    this.output = [];
    return bytes;
  }

  private shift(): void {
    const { low } = this;
    const carry = low > 0xffffffff ? 1 : 0;
    if (carry || low < 0xff000000) {
      for (; this.heldCount > 0; this.heldCount--, this.held = 0xff) this.output.push((this.held + carry) & 255);
      this.held = low >>> 24;
    }
    this.heldCount++;
    this.low = (low << 8) >>> 0;
    this.range <<= 8;
  }
}

/** Takes the longest match that a chain of hashes finds at each position. A higher level follows the chain further. */
export class LzmaEncoder {
  position = 0;
  private readonly data: Buffer;
  private readonly view: DataView;
  private readonly depth: number;
  private readonly hashShift: number;
  /** One more than the last position with each hash, and for each position, than the one before it. */
  private readonly latest: Uint32Array;
  private readonly earlier: Uint32Array;
  private readonly coder = new RangeEncoder();
  private state = 0;
  private lastDistance = 1;

  constructor(data: Buffer, level: number) {
    this.data = data;
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
    this.depth = 4 + 2 * level * level;
    this.hashShift = Math.min(Math.max(Math.clz32(data.length), 12), 24);
    this.latest = new Uint32Array(2 ** (32 - this.hashShift));
    this.earlier = new Uint32Array(Math.min(data.length, DICTIONARY_SIZE));
  }

  resetState(): void {
    this.coder.probabilities.fill(1024);
    [this.state, this.lastDistance] = [0, 1];
  }

  /** Goes on until it has read or written so much, and overshoots by at most one match. */
  encode(mostRead: number, mostWritten: number): void {
    const end = Math.min(this.position + mostRead, this.data.length);
    while (this.position < end && this.coder.size < mostWritten) this.encodeNext();
  }

  take(ends: boolean): Buffer {
    return this.coder.take(ends);
  }

  private encodeNext(): void {
    const { position, lastDistance } = this;
    const repeated = position >= lastDistance ? this.lengthAt(lastDistance) : 0;
    let length = 0;
    let distance = 0;
    let candidate = this.remember(position);
    for (let left = this.depth; left > 0 && candidate > 0 && length < GOOD_MATCH; left--) {
      const back = position + 1 - candidate;
      if (back >= DICTIONARY_SIZE) break;
      // Read first, so that this wait for memory overlaps with that of the comparison.
      candidate = this.earlier[(candidate - 1) & (DICTIONARY_SIZE - 1)]!;
      const found = this.lengthAt(back);
      if (found > length) {
        length = found;
        distance = back;
      }
    }
    // Repeating the last distance costs about two bytes less than naming another.
    if (repeated >= 2 && repeated + 2 >= length) this.repeat((length = repeated));
    else if (length >= SHORTEST_MATCH) this.match(length, distance);
    else {
      this.literal();
      length = 1;
    }
    for (let skipped = 1; skipped < length; skipped++) this.remember(position + skipped);
    this.position += length;
  }

  /** Puts a position at the head of its chain, and returns the former head. */
  private remember(position: number): number {
    if (position + SHORTEST_MATCH > this.data.length) return 0;
    const hash = Math.imul(this.view.getInt32(position, true), 0x9e3779b1) >>> this.hashShift;
    const former = (this.earlier[position & (DICTIONARY_SIZE - 1)] = this.latest[hash]!);
    this.latest[hash] = position + 1;
    return former;
  }

  private lengthAt(distance: number): number {
    const { data, view, position } = this;
    const end = Math.min(position + LONGEST_MATCH, data.length);
    let at = position;
    for (; at + 4 <= end; at += 4) {
      const difference = view.getInt32(at) ^ view.getInt32(at - distance);
      if (difference !== 0) return at - position + (Math.clz32(difference) >> 3);
    }
    while (at < end && data[at] === data[at - distance]) at++;
    return at - position;
  }

  private literal(): void {
    const { coder, data, position, state } = this;
    coder.bit(IS_MATCH + 4 * state + (position & 3), 0);
    const start = LITERALS + 0x300 * (position > 0 ? data[position - 1]! >> 5 : 0);
    // After a match, the byte that would have continued it is context for as long as its bits agree.
    let agrees = state >= AFTER_MATCH;
    const expected = agrees ? data[position - this.lastDistance]! : 0;
    for (let place = 7, node = 1; place >= 0; place--) {
      const bit = (data[position]! >> place) & 1;
      const expectedBit = (expected >> place) & 1;
      coder.bit(start + (agrees ? (1 + expectedBit) << 8 : 0) + node, bit);
      agrees &&= bit === expectedBit;
      node = 2 * node + bit;
    }
    this.state = Math.max(state - (state < 10 ? 3 : 6), 0);
  }

  private repeat(length: number): void {
    const { coder, position, state } = this;
    coder.bit(IS_MATCH + 4 * state + (position & 3), 1);
    coder.bit(IS_REPEAT + state, 1);
    coder.bit(IS_OLDER_REPEAT + state, 0);
    coder.bit(IS_LONG_REPEAT + 4 * state + (position & 3), 1);
    this.writeLength(REPEAT_LENGTHS, length);
    this.state = state < AFTER_MATCH ? 8 : 11;
  }

  private match(length: number, distance: number): void {
    const { coder, position, state } = this;
    coder.bit(IS_MATCH + 4 * state + (position & 3), 1);
    coder.bit(IS_REPEAT + state, 0);
    this.writeLength(MATCH_LENGTHS, length);
    // A slot gives the two highest bits of the distance, and how many follow.
    const value = distance - 1;
    const width = Math.max(30 - Math.clz32(value), 0);
    const slot = 2 * width + (value >> width);
    coder.tree(SLOTS + 64 * Math.min(length - 2, 3), 6, slot);
    if (slot < 14) coder.tree(NEAR_DISTANCES + 32 * slot, width, value, true);
    else {
      coder.plain(width - 4, value >> 4);
      coder.tree(ALIGNMENT, 4, value, true);
    }
    this.state = state < AFTER_MATCH ? 7 : 10;
    this.lastDistance = distance;
  }

  private writeLength(start: number, length: number): void {
    const { coder } = this;
    const value = length - 2;
    coder.bit(start, Number(value >= 8));
    if (value >= 8) coder.bit(start + 1, Number(value >= 16));
    if (value >= 16) coder.tree(start + 256, 8, value - 16);
    else coder.tree(start + (value < 8 ? 32 : 64) + 8 * (this.position & 3), 3, value);
  }
}
