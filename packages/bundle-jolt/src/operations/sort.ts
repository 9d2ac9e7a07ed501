import { isJsonObject, jsonObject, members, type JsonValue } from '@headrace/expression/json';

/** Orders members by name at every depth, those that start with `~` first. Arrays keep their order. */
export function sortMembers(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(sortMembers);
  if (!isJsonObject(value)) return value;
  const sorted = members(value).sort(
    ([left], [right]) => Number(right[0] === '~') - Number(left[0] === '~') || (left < right ? -1 : 1),
  );
  return jsonObject(sorted.map(([name, member]) => [name, sortMembers(member)]));
}
