import {
  compareJsonNumbers,
  isJsonContainer,
  isJsonNumber,
  isJsonObject,
  jsonEquals,
  type JsonValue,
} from '@headrace/expression/json';
import { ofList, withFirst, type JoltFunction, type Result } from './calling.ts';
import { isInt, numberKind } from './numbers.ts';

const ofAny = (apply: (value: JsonValue) => Result): JoltFunction => ofList(apply, apply);

/** In place, as Jolt does it: the member that the value came from changes too. */
function squashNulls(value: JsonValue): JsonValue {
  if (Array.isArray(value)) {
    let kept = 0;
    for (const item of value) if (item !== null) value[kept++] = item;
    value.length = kept;
  } else if (isJsonObject(value)) {
    for (const slot in value) if (value[slot] === null) delete value[slot];
  }
  return value;
}

function recursivelySquashNulls(value: JsonValue): JsonValue {
  if (isJsonContainer(squashNulls(value))) Object.values(value as JsonValue[]).forEach(recursivelySquashNulls);
  return value;
}

function distinct(items: JsonValue[]): JsonValue[] {
  const scalars = new Set<JsonValue>();
  const others: JsonValue[] = [];
  return items.filter((item) => {
    if (item === null || typeof item !== 'object') return !scalars.has(item) && scalars.add(item);
    return !others.some((other) => jsonEquals(item, other)) && others.push(item);
  });
}

/** Java sorts only scalars of one class, so not even `1` with `1.5`. */
function sort(items: JsonValue[]): Result {
  const kinds = new Set(items.map((item) => numberKind(item) ?? typeof item));
  if (items.length > 1 && (kinds.size > 1 || kinds.has('object'))) return undefined;
  return items.toSorted((left, right) =>
    isJsonNumber(left) && isJsonNumber(right)
      ? compareJsonNumbers(left, right)
      : Number(left! > right!) - Number(left! < right!),
  );
}

function size(args: JsonValue[]): Result {
  const value = args.length > 1 ? args : args[0];
  if (typeof value === 'string' || Array.isArray(value)) return value.length;
  return isJsonObject(value) ? Object.keys(value).length : undefined;
}

export const collectionFunctions: Readonly<Record<string, JoltFunction>> = {
  size,
  firstElement: ofList((items) => items[0]),
  lastElement: ofList((items) => items.at(-1)),
  elementAt: withFirst((index, items) => (isInt(index) && Array.isArray(items) ? items[index] : undefined)),
  toList: ofList(
    (items) => items,
    (value) => [value],
  ),
  sort: ofList(sort, (value) => value),
  squashNulls: ofAny(squashNulls),
  recursivelySquashNulls: ofAny(recursivelySquashNulls),
  squashDuplicates: ofList(distinct, (value) => value),
};
