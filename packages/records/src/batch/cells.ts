import type { DataType } from '../schema/types.ts';
import type { Value } from '../values/value.ts';

/**
 * What the bytes of a cell are. A reader picks the form when it checks the field, so a writer knows without looking
 * whether it can copy them. Text is UTF-8, without the quotes around it.
 */
export const Form = {
  /** The record lacks the field. */
  missing: 0,
  null: 1,
  /** A number or a boolean, exactly as `valueText` writes it, with no exponent. */
  bare: 2,
  /** Text with no quotation mark, backslash, control character or character beyond U+FFFF. */
  plain: 3,
  /** Like `plain`, but for the escapes \" \\ \b \f \n \r and \t. */
  escaped: 4,
  /** Any text. */
  text: 5,
  /** No bytes: the cell's start is an index into `CellSource.values`. */
  value: 6,
  /** The digits of a float or double with a whole value, which is written with `.0` after them. */
  whole: 7,
  /** A record, array or map, as JSON that has been checked against the type. */
  json: 8,
  /** Like `json`, with no null, and no escape or number that would be written otherwise. */
  sparseJson: 9,
  /** Like `json`, and but for spaces just what writing it by its type gives, nulls included. */
  completeJson: 10,
  /** Like `completeJson`, with no space or null. */
  compactJson: 11,
} as const;

export const FORM_BITS = 4;
export const FORM_MASK = 15;

/** Bytes that may be read past the end of a cell, so that it can be copied in whole words. */
export const PADDING = 16;

/** What the cells of a batch point into. */
export class CellSource {
  /** UTF-8 throughout, with `PADDING` after the last cell. */
  declare readonly bytes: Buffer;
  declare readonly view: DataView;
  /** Values that the reader had to decode. */
  declare readonly values: Value[];
  /** Decodes a cell of a JSON form. */
  declare decodeJson: ((start: number, end: number, type: DataType) => Value) | undefined;
  declare private readonly start: number;
  declare private readonly end: number;
  declare private latin1: string | undefined;

  /** The cells lie between `start` and `end`. */
  constructor(bytes: Buffer, view: DataView, start: number, end: number) {
    this.bytes = bytes;
    this.view = view;
    this.values = [];
    this.decodeJson = undefined;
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
