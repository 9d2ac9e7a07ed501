import { CHUNK_SIZE } from '../index.ts';
import { type ContentReader, damaged } from '../archives/index.ts';
import { adapted } from './lzma-probability.ts';

/** Where each group of probabilities starts. */
const IS_MATCH = 0;
const IS_REPEAT = 192;
const IS_OLDER_REPEAT = 204;
const IS_LONG_REPEAT = 240;
const DISTANCE_SLOT = 432;
const DISTANCE_LOW = 688;
const DISTANCE_ALIGN = 816;
const MATCH_LENGTH = 832;
const REPEAT_LENGTH = 1346;
const LITERAL = 1860;

const LARGEST_DICTIONARY = 256 * 1024 * 1024;
const LONGEST_MATCH = 273;
const END_MARKER = -1;

/** Compares unsigned numbers, and gives -1 or 0. A mask takes the place of a branch that could not be predicted. */
const ifAtLeast = (value: number, bound: number): number => (Number(value >>> 0 < bound >>> 0) - 1) | 0;

/** Decodes LZMA a piece at a time. `range` and `code` are unsigned, held as 32-bit integers. */
export class LzmaDecoder {
  hasEnded = false;
  private readonly dictionarySize: number;
  private readonly reader: ContentReader;
  private input: Buffer = Buffer.alloc(0);
  private inputAt = 0;
  private range = 0;
  private code = 0;
  /** The output so far, with at least a dictionary's worth kept. */
  private out = Buffer.alloc(0);
  private outAt = 0;
  /** The bytes since the dictionary was reset. */
  private total = 0;
  private probabilities = new Uint16Array(0);
  private contextBits = 0;
  private literalMask = 0;
  private positionMask = 0;
  private state = 0;
  private readonly distances = new Int32Array(4);

  constructor(reader: ContentReader, dictionarySize: number) {
    if (dictionarySize > LARGEST_DICTIONARY) throw damaged('LZMA', 'its dictionary is above 256 MB');
    this.reader = reader;
    this.dictionarySize = Math.max(dictionarySize, 4096);
  }

  setProperties(byte: number): void {
    if (byte >= 225) throw damaged('LZMA', 'its properties are out of range');
    const literalBits = Math.floor(byte / 9) % 5;
    this.contextBits = byte % 9;
    this.literalMask = (1 << literalBits) - 1;
    this.positionMask = (1 << Math.floor(byte / 45)) - 1;
    this.probabilities = new Uint16Array(LITERAL + (0x300 << (this.contextBits + literalBits)));
    this.resetState();
  }

  resetState(): void {
    if (this.probabilities.length === 0) throw damaged('LZMA', 'its properties are missing');
    this.probabilities.fill(1024);
    this.distances.fill(0);
    this.state = 0;
  }

  resetDictionary(): void {
    this.total = this.outAt = 0;
  }

  /** Starts on the coded bytes at the reader's position. */
  start(): void {
    this.code = this.reader.bytes(5).readInt32BE(1);
    this.range = -1;
  }

  /** Leaves the reader just past the bytes that were used. */
  stop(): void {
    this.reader.position -= this.input.length - this.inputAt;
    this.inputAt = this.input.length;
  }

  /** Adds bytes that were stored as they are to the dictionary. */
  append(bytes: Buffer): void {
    this.reserve(bytes.length);
    this.outAt += bytes.copy(this.out, this.outAt);
    this.total += bytes.length;
  }

  /** Decodes until it has at least `count` bytes or meets the end marker. The next call may overwrite them. */
  decode(count: number): Buffer {
    this.reserve(count + LONGEST_MATCH);
    const start = this.outAt;
    while (this.outAt - start < count && !this.hasEnded) {
      const position = this.total & this.positionMask;
      if (this.bit(IS_MATCH + (this.state << 4) + position) === 0) this.literal();
      else this.copy(this.bit(IS_REPEAT + this.state) === 0 ? this.match(position) : this.repeat(position));
    }
    return this.out.subarray(start, this.outAt);
  }

  private reserve(count: number): void {
    if (this.outAt + count <= this.out.length) return;
    const kept = Math.min(this.outAt, this.dictionarySize);
    const wanted = Math.ceil(1.5 * kept) + count;
    const target = wanted > this.out.length ? Buffer.allocUnsafe(wanted) : this.out;
    this.outAt = this.out.copy(target, 0, this.outAt - kept, this.outAt);
    this.out = target;
  }

  private literal(): void {
    const { out, outAt, state, contextBits } = this;
    const previous = this.total > 0 ? out[outAt - 1]! : 0;
    const base = LITERAL + 0x300 * (((this.total & this.literalMask) << contextBits) + (previous >> (8 - contextBits)));
    let symbol = 1;
    // After a match, the byte that would have continued it is a guide for as long as the bits agree.
    for (let guide = state < 7 ? -1 : out[outAt - this.distances[0]! - 1]!; guide >= 0 && symbol < 256;) {
      const expected = (guide >> 7) & 1;
      const bit = this.bit(base + ((1 + expected) << 8) + symbol);
      symbol = (symbol << 1) | bit;
      guide = bit === expected ? guide << 1 : -1;
    }
    while (symbol < 256) symbol = (symbol << 1) | this.bit(base + symbol);
    out[this.outAt++] = symbol;
    this.total++;
    this.state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
  }

  private match(position: number): number {
    const length = this.length(MATCH_LENGTH, position);
    const slot = this.tree(DISTANCE_SLOT + (Math.min(length - 2, 3) << 6), 6);
    const bits = (slot >> 1) - 1;
    let distance = slot < 4 ? slot : (2 | (slot & 1)) << bits;
    if (slot >= 14) distance |= (this.plainBits(bits - 4) << 4) | this.reverseTree(DISTANCE_ALIGN, 4);
    else if (slot >= 4) distance += this.reverseTree(DISTANCE_LOW + distance - slot, bits);
    this.promote(3, distance);
    this.state = this.state < 7 ? 7 : 10;
    this.hasEnded = distance === END_MARKER;
    return this.hasEnded ? 0 : length;
  }

  private repeat(position: number): number {
    const { state } = this;
    let age = 0;
    while (age < 3 && this.bit(IS_OLDER_REPEAT + 12 * age + state) === 1) age++;
    this.promote(age, this.distances[age]!);
    const isOneByte = age === 0 && this.bit(IS_LONG_REPEAT + (state << 4) + position) === 0;
    this.state = state >= 7 ? 11 : isOneByte ? 9 : 8;
    return isOneByte ? 1 : this.length(REPEAT_LENGTH, position);
  }

  private promote(age: number, distance: number): void {
    const { distances } = this;
    for (let index = age; index > 0; index--) distances[index] = distances[index - 1]!;
    distances[0] = distance;
  }

  private copy(length: number): void {
    const { out, outAt } = this;
    const back = this.distances[0]! + 1;
    if (length > 0 && (back <= 0 || back > outAt)) throw damaged('LZMA', 'a match is out of range');
    for (let at = outAt; at < outAt + length; at++) out[at] = out[at - back]!;
    this.outAt += length;
    this.total += length;
  }

  private length(base: number, position: number): number {
    if (this.bit(base) === 0) return 2 + this.tree(base + 2 + (position << 3), 3);
    return this.bit(base + 1) === 0 ? 10 + this.tree(base + 130 + (position << 3), 3) : 18 + this.tree(base + 258, 8);
  }

  private tree(base: number, bits: number): number {
    let node = 1;
    for (let left = bits; left > 0; left--) node = (node << 1) | this.bit(base + node);
    return node - (1 << bits);
  }

  private reverseTree(base: number, bits: number): number {
    let value = 0;
    for (let index = 0, node = 1; index < bits; index++) {
      const bit = this.bit(base + node);
      node = (node << 1) | bit;
      value |= bit << index;
    }
    return value;
  }

  private plainBits(count: number): number {
    let value = 0;
    for (let left = count; left > 0; left--) {
      this.range >>>= 1;
      const ifOne = ifAtLeast(this.code, this.range);
      this.code = (this.code - (this.range & ifOne)) | 0;
      value = (value << 1) | (ifOne & 1);
      if (this.range >>> 24 === 0) this.shift();
    }
    return value;
  }

  private bit(index: number): number {
    const probability = this.probabilities[index]!;
    const bound = Math.imul(this.range >>> 11, probability);
    const ifOne = ifAtLeast(this.code, bound);
    this.range = (bound & ~ifOne) | ((this.range - bound) & ifOne);
    this.code = (this.code - (bound & ifOne)) | 0;
    this.probabilities[index] = adapted(probability, ifOne);
    if (this.range >>> 24 === 0) this.shift();
    return ifOne & 1;
  }

  private shift(): void {
    if (this.inputAt === this.input.length) {
      this.input = this.reader.bytes(Math.min(this.reader.remaining || 1, CHUNK_SIZE / 4));
      this.inputAt = 0;
    }
    this.range <<= 8;
    this.code = (this.code << 8) | this.input[this.inputAt++]!;
  }
}
