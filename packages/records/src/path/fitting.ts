import { typeOfValue } from '../schema/inference.ts';
import { mergeTypes } from '../schema/merge.ts';
import { isIntegerType, isNumberType, sameType, types, type DataType } from '../schema/types.ts';
import { canCoerce, coerce, optionFor } from '../values/coerce.ts';
import { Decimal } from '../values/decimal.ts';
import { Moment } from '../values/moment.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';

export interface Typed {
  readonly value: Value;
  readonly type: DataType;
}

/** Padded text. A field that is set to it becomes text, so that `007` and `123` stay of one type. */
export const PADDED_TEXT: DataType = { kind: 'string' };

/** The type of a field after a value of another type is put into it. */
export const afterSetting = (field: DataType, value: DataType): DataType =>
  value === PADDED_TEXT ? types.string : mergedType(field, value);

const merges = new WeakMap<DataType, WeakMap<DataType, DataType>>();

/** `mergeTypes`, which gives the same object each time, and to which `any` says nothing. */
export function mergedType(first: DataType, second: DataType): DataType {
  if (first === second || second.kind === 'any') return first;
  if (first.kind === 'any') return second;
  let known = merges.get(first);
  if (known === undefined) merges.set(first, (known = new WeakMap()));
  let merged = known.get(second);
  if (merged === undefined) {
    merged = mergeTypes(first, second);
    known.set(second, sameType(merged, first) ? (merged = first) : merged);
  }
  return merged;
}

const containers = { array: new WeakMap<DataType, DataType>(), map: new WeakMap<DataType, DataType>() };

/** With elements that may be null. The same object each time, so that every batch gets the same schema. */
export function containerOf(kind: 'array' | 'map', element: DataType): DataType {
  let type = containers[kind].get(element);
  if (type === undefined) containers[kind].set(element, (type = types[kind](element, true)));
  return type;
}

/** Whether the value is one of the type as it stands. Containers are taken at their word. */
export function isOfType(value: Value, type: DataType): boolean {
  const { kind } = type;
  if (value === null) return true;
  if (kind === 'choice') return isOfAny(value, type.options);
  if (typeof value === 'string') return kind === 'string';
  if (typeof value === 'boolean') return kind === 'boolean';
  if (typeof value !== 'object') {
    if (!isIntegerType(type)) return typeof value === 'number' && (kind === 'double' || kind === 'float');
    return (typeof value === 'bigint' || Number.isInteger(value)) && canCoerce(value, type);
  }
  if (value instanceof Moment) return kind === value.kind;
  if (value instanceof Decimal) return kind === 'decimal';
  if (value instanceof RecordValue) return kind === 'record' && type.schema.equals(value.schema);
  return kind === (isArrayValue(value) ? 'array' : isMapValue(value) ? 'map' : 'bytes');
}

function isOfAny(value: Value, options: readonly DataType[]): boolean {
  for (const option of options) if (isOfType(value, option)) return true;
  return false;
}

/** `type`, widened if it cannot take the value without changing it: `007` is no int, and a record no string. */
export function typeToHold(value: Value, type: DataType): DataType {
  if (isOfType(value, type)) return type;
  const own = typeOfValue(value);
  if (type.kind === 'any') return own;
  if (typeof value !== 'string') {
    const isText = type.kind === 'string' && (isNumberType(own) || value instanceof Moment || own.kind === 'boolean');
    return isText ? type : mergedType(type, own);
  }
  const orText = mergedType(type, types.string);
  return orText.kind !== 'string' && optionFor(value, orText)?.kind !== 'string' ? type : orText;
}

/** For a place within a record, array or map, where no writer will convert it: the value as one of its type. */
export function fitted(value: Value, declared: DataType): Typed {
  // Only the writer knows how to spell a date.
  const type = value instanceof Moment ? mergedType(declared, types[value.kind]) : typeToHold(value, declared);
  const isSettled = typeof value === 'string' ? type.kind === 'string' : isOfType(value, type);
  return { value: isSettled ? value : coerce(value, type), type };
}
