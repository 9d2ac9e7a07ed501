import { typeOfValue } from '../schema/inference.ts';
import { field, Schema } from '../schema/schema.ts';
import { Decimal } from './decimal.ts';
import { Moment } from './moment.ts';
import { integerValue, isArrayValue, isMapValue, RecordValue, type Value } from './value.ts';

/** A record with these fields, each of the type that its value has. */
export function recordOf(entries: Iterable<readonly [string, Value]>): RecordValue {
  const pairs = [...entries];
  const schema = new Schema(pairs.map(([name, value]) => field(name, typeOfValue(value))));
  return new RecordValue(
    schema,
    pairs.map(([, value]) => value),
  );
}

/** For scripts and drivers: a plain object becomes a record, and a Date a timestamp. */
export function fromJs(value: unknown): Value {
  if (value === undefined || value === null) return null;
  if (typeof value === 'bigint') return integerValue(value);
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (value instanceof Decimal || value instanceof Moment || value instanceof RecordValue) return value;
  if (value instanceof Uint8Array) return value;
  if (value instanceof Date) return new Moment('timestamp', value.getTime());
  if (Array.isArray(value)) return value.map(fromJs);
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [String(key), fromJs(item)]));
  return recordOf(Object.entries(value).map(([name, item]) => [name, fromJs(item)]));
}

/** Records and maps become plain objects. Decimals and moments stay as they are, so that nothing is rounded. */
export function toJs(value: Value): unknown {
  if (isArrayValue(value)) return value.map(toJs);
  if (!(value instanceof RecordValue) && !isMapValue(value)) return value;
  return Object.fromEntries([...value.entries()].map(([name, item]) => [name, toJs(item)]));
}
