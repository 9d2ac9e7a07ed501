import { ByteColumn, CellSource, Form, type Column, type DataType } from '@headrace/records';
import type { SqlValue } from '@headrace/sdk/pool';
import type { ResultColumn, Rows } from '../connection.ts';
import { decoderFor } from './types.ts';

/** A message's code and length, and its number of values. */
const ROW_HEADER_SIZE = 7;
/** Beyond this, a cell cannot hold an offset beside its form. */
const LARGEST_OFFSET = 2 ** (31 - Form.BITS) - 1;
const [MINUS, POINT, ZERO, NINE, LETTER_T] = Buffer.from('-.09t') as unknown as [
  number,
  number,
  number,
  number,
  number,
];

/** 1 for the bytes that `Form.plain` text may not hold. */
const NOT_PLAIN = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte < 0x20 || byte === 0x22 || byte === 0x5c || byte === 0x7f || byte >= 0xf0),
);

/** DataRow messages, with the place of each value in them. */
export class DataRows implements Rows {
  readonly length: number;
  private readonly columns: readonly ResultColumn[];
  private readonly source: CellSource;
  private readonly cells: Int32Array;

  constructor(columns: readonly ResultColumn[], bytes: Buffer, start: number, end: number, count: number) {
    if (end > LARGEST_OFFSET) throw new Error(`A row is larger than ${LARGEST_OFFSET} bytes. Select it in parts.`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const cells = new Int32Array(count * columns.length * 2);
    for (let position = start, cell = 0; position < end;) {
      position += ROW_HEADER_SIZE;
      for (const last = cell + columns.length * 2; cell < last; cell += 2) {
        const size = view.getInt32(position);
        cells[cell] = position += 4;
        cells[cell + 1] = size < 0 ? (position << Form.BITS) | Form.nil : ((position += size) << Form.BITS) | Form.text;
      }
    }
    this.length = count;
    this.columns = columns;
    this.source = new CellSource(bytes, view, start, end);
    this.cells = cells;
  }

  values(column: number): SqlValue[] {
    const { cells, source } = this;
    const decode = decoderFor(this.columns[column]!);
    const values: SqlValue[] = [];
    for (let cell = column * 2; cell < cells.length; cell += this.columns.length * 2) {
      const isNull = (cells[cell + 1]! & Form.MASK) === Form.nil;
      values.push(isNull ? null : decode(source.text(cells[cell]!, cells[cell + 1]! >> Form.BITS)));
    }
    return values;
  }

  slices(column: number, type: DataType): Column | undefined {
    const formOf = FORMS[type.kind];
    if (formOf === undefined) return undefined;
    const { cells, source } = this;
    const { bytes, values } = source;
    const stride = this.columns.length * 2;
    const decode = decoderFor(this.columns[column]!);
    const own = new Int32Array(this.length * 2);
    for (let cell = column * 2, index = 0; cell < cells.length; cell += stride, index += 2) {
      const start = cells[cell]!;
      const end = cells[cell + 1]! >> Form.BITS;
      const form = (cells[cell + 1]! & Form.MASK) === Form.nil ? Form.nil : formOf(bytes, start, end);
      if (form !== Form.value) own[index] = start;
      else if (type.kind === 'boolean') own[index] = values.push(bytes[start] === LETTER_T) - 1;
      else own[index] = values.push(decode(source.text(start, end))) - 1;
      own[index + 1] = (end << Form.BITS) | form;
    }
    return new ByteColumn(type, this.length, source, own, 0, 2);
  }
}

type FormOf = (bytes: Buffer, start: number, end: number) => number;

const textForm: FormOf = (bytes, start, end) => {
  let seen = 0;
  for (let at = start; at < end; at++) seen |= NOT_PLAIN[bytes[at]!]!;
  return seen === 0 ? Form.plain : Form.text;
};

/** Both write the shortest digits, but Java always has a point, and has an exponent outside 0.001 to 10,000,000. */
const doubleForm: FormOf = (bytes, start, end) => {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let point = -1;
  for (let at = first; at < end; at++) {
    if (bytes[at] === POINT) point = at;
    else if (bytes[at]! > NINE) return Form.value;
  }
  const isTiny = bytes[first] === ZERO && bytes[first + 2] === ZERO && bytes[first + 3] === ZERO;
  return point < 0 || point - first > 7 || isTiny ? Form.value : Form.bare;
};

const FORMS: Partial<Record<DataType['kind'], FormOf>> = {
  string: textForm,
  int: () => Form.bare,
  long: () => Form.bare,
  double: doubleForm,
  boolean: () => Form.value,
};
