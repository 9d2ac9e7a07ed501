import { sameType, type DataType } from '../schema/types.ts';
import { coerce } from '../values/coerce.ts';
import type { TimeFormats } from '../values/moment.ts';
import type { Value } from '../values/value.ts';

/** Row numbers, in any order. */
export type Rows = ArrayLike<number>;

/** One field of all the records of a batch. It is immutable, and its values are of its type. */
export abstract class Column {
  declare readonly type: DataType;
  declare readonly length: number;

  protected constructor(type: DataType, length: number) {
    this.type = type;
    this.length = length;
  }

  /** The array is kept, not copied. `undefined` in it is a field that the record lacks. */
  static of(type: DataType, values: readonly (Value | undefined)[]): Column {
    return new ValueColumn(type, values);
  }

  static repeat(type: DataType, value: Value | undefined, length: number): Column {
    const values: (Value | undefined)[] = [];
    for (let row = 0; row < length; row++) values.push(value);
    return new ValueColumn(type, values);
  }

  /** Decodes one value, each time that it is asked for. `undefined` if the record lacks the field. */
  abstract find(row: number): Value | undefined;

  /** Decodes nothing. */
  abstract select(rows: Rows): Column;

  /** Decodes nothing. */
  abstract slice(start: number, end: number): Column;

  /** Like `find`, with null for a field that the record lacks. */
  get(row: number): Value {
    return this.find(row) ?? null;
  }

  isNull(row: number): boolean {
    return this.get(row) === null;
  }

  /** The first row without a value, or -1. */
  firstNull(): number {
    for (let row = 0; row < this.length; row++) if (this.isNull(row)) return row;
    return -1;
  }

  /** Decodes all of it, in one tight loop: the fastest way to read every row. Never change the array. */
  values(): readonly Value[] {
    const values: Value[] = [];
    for (let row = 0; row < this.length; row++) values.push(this.get(row));
    return values;
  }

  /** Converted by `coerce`, at once; itself if it has that type. */
  as(type: DataType, formats?: TimeFormats): Column {
    if (sameType(type, this.type)) return this;
    return this.map(type, (value) => (value === undefined ? value : coerce(value, type, formats, this.type)));
  }

  map(type: DataType, change: (value: Value | undefined, row: number) => Value | undefined): Column {
    const values: (Value | undefined)[] = [];
    for (let row = 0; row < this.length; row++) values.push(change(this.find(row), row));
    return new ValueColumn(type, values);
  }
}

class ValueColumn extends Column {
  declare private readonly items: readonly (Value | undefined)[];

  constructor(type: DataType, items: readonly (Value | undefined)[]) {
    super(type, items.length);
    this.items = items;
  }

  find(row: number): Value | undefined {
    return this.items[row];
  }

  select(rows: Rows): Column {
    const { items } = this;
    const selected: (Value | undefined)[] = [];
    for (let index = 0; index < rows.length; index++) selected.push(items[rows[index]!]);
    return new ValueColumn(this.type, selected);
  }

  slice(start: number, end: number): Column {
    return new ValueColumn(this.type, this.items.slice(start, end));
  }

  override values(): readonly Value[] {
    return this.items.includes(undefined) ? super.values() : (this.items as readonly Value[]);
  }
}
