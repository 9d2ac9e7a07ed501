import { compareJsonNumbers, isJsonInteger, isJsonNumber, JsonNumber } from './json-number.ts';

/**
 * An exact JSON value. A `number` here prints the same in JavaScript and in Java, and is a Java integer exactly when
 * it is whole; every other number is a `JsonNumber`. Make numbers with `jsonNumber`, `jsonDouble` or `jsonInteger`.
 */
export type JsonValue = null | boolean | number | JsonNumber | string | JsonValue[] | JsonObject;

/**
 * A plain object, keyed by slot. A slot is the member's name, but for names that JavaScript would reorder (`"7"`) or
 * swallow (`__proto__`), which get a prefix. So go through `getMember`, `setMember` and `members`.
 */
export interface JsonObject {
  [slot: string]: JsonValue;
}

const PREFIX = '\0';

export function slotOf(name: string): string {
  const first = name.charCodeAt(0);
  const needsPrefix = first > 0x39 ? name === '__proto__' : first === 0 || (first >= 0x30 && /^\d+$/.test(name));
  return needsPrefix ? PREFIX + name : name;
}

export const nameOf = (slot: string): string => (slot.charCodeAt(0) === 0 ? slot.slice(1) : slot);

export const isJsonObject = (value: JsonValue | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof JsonNumber);

export const isJsonContainer = (value: JsonValue | undefined): value is JsonObject | JsonValue[] =>
  typeof value === 'object' && value !== null && !(value instanceof JsonNumber);

/** `getMember` for a slot that was worked out beforehand. */
export function getSlot(object: JsonObject, slot: string): JsonValue | undefined {
  const value = object[slot];
  // All that a plain object inherits, `__proto__` aside, is functions.
  return typeof value === 'function' ? undefined : value;
}

export const getMember = (object: JsonObject, name: string): JsonValue | undefined => getSlot(object, slotOf(name));

export function setMember(object: JsonObject, name: string, value: JsonValue): void {
  object[slotOf(name)] = value;
}

export function deleteMember(object: JsonObject, name: string): void {
  delete object[slotOf(name)];
}

export const memberNames = (object: JsonObject): string[] => Object.keys(object).map(nameOf);

export const members = (object: JsonObject): [name: string, value: JsonValue][] =>
  Object.keys(object).map((slot) => [nameOf(slot), object[slot]!]);

export function jsonObject(entries: Iterable<readonly [name: string, value: JsonValue]>): JsonObject {
  const object: JsonObject = {};
  for (const [name, value] of entries) setMember(object, name, value);
  return object;
}

export function cloneJson(value: JsonValue): JsonValue {
  if (!isJsonContainer(value)) return value;
  if (Array.isArray(value)) return value.map(cloneJson);
  const copy = { ...value };
  for (const slot in copy) if (typeof copy[slot] === 'object') copy[slot] = cloneJson(copy[slot]);
  return copy;
}

/** As Java's `equals`: the order of members does not count, and `1` is not `1.0`. */
export function jsonEquals(left: JsonValue, right: JsonValue | undefined): boolean {
  if (left === right) return true;
  if (isJsonNumber(left)) {
    return isJsonNumber(right) && isJsonInteger(left) === isJsonInteger(right) && compareJsonNumbers(left, right) === 0;
  }
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) && left.length === right.length && left.every((item, at) => jsonEquals(item, right[at]))
    );
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return false;
  const slots = Object.keys(left);
  return (
    slots.length === Object.keys(right).length && slots.every((slot) => jsonEquals(left[slot]!, getSlot(right, slot)))
  );
}
