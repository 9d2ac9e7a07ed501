import type { DataType } from '../schema/types.ts';
import { Decimal } from '../values/decimal.ts';
import { integerValue, type Value } from '../values/value.ts';
import { type CellSource } from './cells.ts';
import { Column, type Rows } from './column.ts';
import * as Form from './form.ts';

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * A column whose values are still slices of the input. A cell is two entries of `cells`, from `offset + row * stride`:
 * its start, and `end << Form.BITS | form`. Only text formats need to know this class; to all others it is a `Column`.
 */
export class ByteColumn extends Column {
  declare readonly source: CellSource;
  declare readonly cells: Int32Array;
  declare readonly offset: number;
  declare readonly stride: number;

  constructor(type: DataType, length: number, source: CellSource, cells: Int32Array, offset: number, stride: number) {
    super(type, length);
    this.source = source;
    this.cells = cells;
    this.offset = offset;
    this.stride = stride;
  }

  find(row: number): Value | undefined {
    const { cells, source } = this;
    const cell = this.offset + row * this.stride;
    const start = cells[cell]!;
    const end = cells[cell + 1]! >> Form.BITS;
    const form = cells[cell + 1]! & Form.MASK;
    if (form === Form.plain || form === Form.text) return source.text(start, end);
    if (form === Form.bare || form === Form.whole) return this.bare(start, end);
    if (form === Form.value) return source.values[start];
    if (form === Form.escaped) return JSON.parse(`"${source.text(start, end)}"`) as string;
    if (form >= Form.json) return source.decodeJson!(source.bytes.toString(undefined, start, end), this.type, form);
    return form === Form.nil ? null : undefined;
  }

  override isNull(row: number): boolean {
    return this.form(row) <= Form.nil;
  }

  override firstNull(): number {
    const { cells, offset, stride, length } = this;
    for (let row = 0; row < length; row++) if ((cells[offset + row * stride + 1]! & Form.MASK) <= Form.nil) return row;
    return -1;
  }

  form(row: number): number {
    return this.cells[this.offset + row * this.stride + 1]! & Form.MASK;
  }

  select(rows: Rows): ByteColumn {
    const { cells, offset, stride } = this;
    const selected = new Int32Array(rows.length * 2);
    for (let index = 0; index < rows.length; index++) {
      const cell = offset + rows[index]! * stride;
      selected[index * 2] = cells[cell]!;
      selected[index * 2 + 1] = cells[cell + 1]!;
    }
    return new ByteColumn(this.type, rows.length, this.source, selected, 0, 2);
  }

  slice(start: number, end: number): ByteColumn {
    return new ByteColumn(
      this.type,
      end - start,
      this.source,
      this.cells,
      this.offset + start * this.stride,
      this.stride,
    );
  }

  private bare(start: number, end: number): Value {
    const { bytes } = this.source;
    const first = bytes[start]!;
    if (first > 0x39) return first === 0x74;
    if (this.type.kind === 'decimal') return Decimal.parse(this.source.text(start, end))!;
    if (end - start > 15) {
      const text = this.source.text(start, end);
      return text.includes('.') ? Number(text) : integerValue(BigInt(text));
    }
    let digits = 0;
    let scale = 0;
    for (let at = first === 0x2d ? start + 1 : start; at < end; at++) {
      const byte = bytes[at]!;
      if (byte === 0x2e) scale = end - at - 1;
      else digits = digits * 10 + byte - 0x30;
    }
    if (scale > 0 && this.type.kind === 'any' && digits % POWERS_OF_TEN[scale]! === 0)
      return Decimal.parse(this.source.text(start, end))!;
    // Both are exact, so their quotient is the nearest double.
    const size = scale === 0 ? digits : digits / POWERS_OF_TEN[scale]!;
    return first === 0x2d ? -size : size;
  }
}
