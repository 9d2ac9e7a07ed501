import type { Schema } from '../schema/schema.ts';
import { Decimal } from './decimal.ts';
import { Moment } from './moment.ts';

/**
 * The plain value of each type. Values are immutable.
 * - `boolean`: boolean. `string`, `char`, `enum`, `uuid`: string. `bytes`: Uint8Array.
 * - `byte`, `short`, `int`, `long`, `bigint`: a number if it is a safe integer, and a bigint only beyond.
 * - `double`: number. `float`: the number that its shortest text reads as (0.1, not `Math.fround(0.1)`).
 * - `decimal`: Decimal. `date`, `time`, `timestamp`: Moment.
 * - `record`: RecordValue. `array`: array. `map`: Map.
 * - `choice`: the value of one of its options, which `optionFor` finds.
 * - `any`: any of these. A fraction with a whole value, such as 1.0, is a Decimal there.
 */
export type Value =
  | null
  | boolean
  | number
  | bigint
  | string
  | Decimal
  | Moment
  | Uint8Array
  | RecordValue
  | readonly Value[]
  | ReadonlyMap<string, Value>;

/** Fields that the data has and its schema does not. */
export type Extras = ReadonlyMap<string, Value>;

export class RecordValue {
  readonly schema: Schema;
  /** By field index. `undefined` is a field that the record lacks, which writers may tell from null. */
  readonly values: readonly (Value | undefined)[];
  readonly extras: Extras | undefined;
  private json: string | (() => string | undefined) | undefined;

  constructor(schema: Schema, values: readonly (Value | undefined)[], extras?: Extras, original?: RecordValue['json']) {
    this.schema = schema;
    this.values = values;
    this.extras = extras;
    this.json = original;
  }

  /** The JSON that it was read from. NiFi writes an unchanged record without nulls back as it came. */
  get original(): string | undefined {
    return typeof this.json === 'function' ? (this.json = this.json()) : this.json;
  }

  /** By name or alias, then among the extras. Null if there is none. */
  get(name: string): Value {
    const index = this.schema.indexOf(name);
    return index < 0 ? (this.extras?.get(name) ?? null) : this.at(index);
  }

  at(index: number): Value {
    return this.values[index] ?? this.schema.fields[index]!.defaultValue;
  }

  /** The same record with another value, of the field's type. */
  with(index: number, value: Value): RecordValue {
    if (sameValue(this.values[index] ?? null, value) && value !== null) return this;
    const values = [...this.values];
    values[index] = value;
    return new RecordValue(this.schema, values, this.extras);
  }

  /** The fields that it has, extras last. */
  entries(): [string, Value][] {
    const { fields } = this.schema;
    const known: [string, Value][] = [];
    for (let index = 0; index < fields.length; index++) {
      const value = this.values[index];
      if (value !== undefined) known.push([fields[index]!.name, value]);
    }
    return this.extras ? [...known, ...this.extras] : known;
  }
}

export const isArrayValue = (value: Value): value is readonly Value[] => Array.isArray(value);

export const isMapValue = (value: Value): value is ReadonlyMap<string, Value> => value instanceof Map;

/** An integer in its plain form. */
export function integerValue(value: bigint): number | bigint {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : value;
}

/** Deep equality of values of one type. */
export function sameValue(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return false;
  if (left instanceof Decimal) return right instanceof Decimal && left.compare(right) === 0;
  if (left instanceof Moment) return right instanceof Moment && left.compare(right) === 0;
  if (left instanceof Uint8Array) return right instanceof Uint8Array && Buffer.compare(left, right) === 0;
  if (left instanceof RecordValue) return right instanceof RecordValue && sameValue(left.entries(), right.entries());
  if (isMapValue(left)) return isMapValue(right) && sameValue([...left], [...right]);
  return isArrayValue(right) && left.length === right.length && left.every((item, at) => sameValue(item, right[at]!));
}
