import type { DataType } from '../schema/types.ts';
import type { Value } from '../values/value.ts';

/** Bytes that may be read past the end of a cell, so that it can be copied in whole words. */
export const PADDING = 16;

/** Decoded text is a view of all its batch's text, and keeps that in memory. Copy what you hold for long. */
export const detached = <T>(value: T): T => (typeof value === 'string' ? structuredClone(value) : value);

/** Decodes a cell of a JSON form. */
export type JsonDecoder = (text: string, type: DataType, form: number) => Value;

/** What the cells of a batch point into. */
export class CellSource {
  /** UTF-8 throughout, with `PADDING` after the last cell. */
  declare readonly bytes: Buffer;
  declare readonly view: DataView;
  /** Values that the reader had to decode. */
  declare readonly values: Value[];
  declare readonly decodeJson: JsonDecoder | undefined;
  declare private readonly start: number;
  declare private readonly end: number;
  declare private latin1: string | undefined;

  /** The cells lie between `start` and `end`. */
  constructor(bytes: Buffer, view: DataView, start: number, end: number, decodeJson?: JsonDecoder) {
    this.bytes = bytes;
    this.view = view;
    this.values = [];
    this.decodeJson = decodeJson;
    this.start = start;
    this.end = end;
    this.latin1 = undefined;
  }

  /** Cutting ASCII from one string of all the bytes is several times as fast as decoding each cell. */
  text(start: number, end: number): string {
    const { bytes } = this;
    let seen = 0;
    for (let at = start; at < end; at++) seen |= bytes[at]!;
    if (seen > 0x7f) return bytes.toString(undefined, start, end);
    this.latin1 ??= bytes.toString('latin1', this.start, this.end);
    return this.latin1.substring(start - this.start, end - this.start);
  }
}
