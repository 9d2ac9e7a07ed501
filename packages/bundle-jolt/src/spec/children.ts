import { isJsonContainer, nameOf, type JsonValue } from '@headrace/expression/json';
import type { Key } from './level.ts';

/** Jolt takes a scalar for an object with one member, whose name is the scalar. That is how it compares values. */
export function forEachChild(value: JsonValue, visit: (key: Key, child: JsonValue | undefined) => void): void {
  if (Array.isArray(value)) for (let index = 0, { length } = value; index < length; index++) visit(index, value[index]);
  else if (isJsonContainer(value))
    for (const slot in value) visit(nameOf(slot), (value as Record<string, JsonValue>)[slot]);
  else if (value !== null) visit(String(value), undefined);
}

/** Keeps an index that comes from the data from filling the memory with nulls. */
const MAX_PADDING = 1_000_000;

export function padTo(array: JsonValue[], length: number): void {
  if (length - array.length > MAX_PADDING) {
    throw new Error(
      `Index ${length - 1} is more than ${MAX_PADDING} past the end of its array. Use it as a name instead.`,
    );
  }
  while (array.length < length) array.push(null);
}
