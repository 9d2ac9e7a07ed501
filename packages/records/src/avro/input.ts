import { isUtf8 } from 'node:buffer';
import { DataLossError } from '@headrace/sdk';
import { PADDING } from '../batch/cells.ts';
import { MalformedRecordError } from '../errors.ts';
import { viewOf } from '../scanning/input-window.ts';
import { integerValue } from '../values/value.ts';

/** Items that take no bytes, such as nulls, could otherwise be counted in billions. */
const MOST_EMPTY_ITEMS = 1 << 20;
const SHORT_TEXT = 64;

export class EndOfInput extends MalformedRecordError {
  constructor() {
    super('The data ends too soon. It is cut off, or has another schema.');
  }
}

export const notText = (): DataLossError => new DataLossError('A string is not valid UTF-8.');

/** A position in Avro's binary encoding. Numbers may run past `end`, so call `check` after each datum. */
export class AvroInput {
  /** With `PADDING` after `end`. */
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly end: number;
  at = 0;
  private latin1: string | undefined = undefined;

  constructor(source: { readonly size: number; copyTo(target: Buffer, offset: number): number }) {
    this.end = source.size;
    this.bytes = Buffer.allocUnsafe(this.end + PADDING).fill(0, this.end);
    this.view = viewOf(this.bytes);
    source.copyTo(this.bytes, 0);
  }

  check(): void {
    if (this.at > this.end) throw new EndOfInput();
  }

  /** Moves past some bytes, and returns where they start. */
  skip(size: number): number {
    const start = this.at;
    if (size < 0) throw new MalformedRecordError('A length is negative. The data is damaged, or has another schema.');
    if (size > this.end - start) throw new EndOfInput();
    this.at += size;
    return start;
  }

  long(): number | bigint {
    const first = this.bytes[this.at++]!;
    return first < 0x80 ? (first >>> 1) ^ -(first & 1) : this.longer(first);
  }

  int(): number {
    const value = this.long();
    if (typeof value === 'number' && (value | 0) === value) return value;
    throw new MalformedRecordError(`${value} is too large for an int. The data is damaged, or has another schema.`);
  }

  /** The number of items in the next block of an array or a map; 0 at its end. */
  count(): number {
    const count = this.int();
    if (count < 0) this.long();
    if (Math.abs(count) > this.end - this.at + MOST_EMPTY_ITEMS || this.at > this.end) throw new EndOfInput();
    return Math.abs(count);
  }

  slice(size: number): Buffer {
    return this.bytes.subarray(this.skip(size), this.at);
  }

  string(): string {
    const start = this.skip(this.int());
    const { bytes, at: end } = this;
    if (end - start <= SHORT_TEXT) {
      let seen = 0;
      for (let at = start; at < end; at++) seen |= bytes[at]!;
      if (seen < 0x80) return (this.latin1 ??= bytes.toString('latin1')).substring(start, end);
    }
    const text = bytes.toString(undefined, start, end);
    if (text.includes('\ufffd') && !isUtf8(bytes.subarray(start, end))) throw notText();
    return text;
  }

  private longer(first: number): number | bigint {
    const { bytes } = this;
    const start = this.at - 1;
    if (start >= this.end) throw new EndOfInput();
    // Seven bytes hold 49 bits, which a number holds exactly. The lowest is the sign.
    let size = (first & 0x7f) >>> 1;
    for (let scale = 64; this.at - start < 7; scale *= 128) {
      const byte = bytes[this.at++]!;
      size += (byte & 0x7f) * scale;
      if (byte < 0x80) return first & 1 ? -size - 1 : size;
    }
    let wide = BigInt(size);
    for (let shift = 48n; shift < 64n; shift += 7n) {
      const byte = bytes[this.at++]!;
      wide |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80 && wide >> 63n === 0n) return integerValue(first & 1 ? ~wide : wide);
    }
    throw new MalformedRecordError('A number is too long. The data is damaged, or has another schema.');
  }
}
