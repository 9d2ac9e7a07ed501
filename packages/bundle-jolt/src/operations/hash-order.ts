import { isJsonInteger, isJsonNumber, members, type JsonValue } from '@headrace/expression/json';
import { stringHashCode } from '@headrace/java-compat';
import { isInt, truncated } from '../functions/numbers.ts';

const fold = (bits: bigint): number => Number(BigInt.asIntN(32, bits ^ (BigInt.asUintN(64, bits) >> 32n)));

function hashCode(value: JsonValue): number {
  if (value === null) return 0;
  if (typeof value === 'string') return stringHashCode(value);
  if (typeof value === 'boolean') return value ? 1231 : 1237;
  if (Array.isArray(value)) return value.reduce<number>((hash, item) => (Math.imul(hash, 31) + hashCode(item)) | 0, 1);
  if (!isJsonNumber(value))
    return members(value).reduce((hash, [name, member]) => (hash + entryHash(name, member)) | 0, 0);
  if (!isJsonInteger(value)) return fold(new BigInt64Array(Float64Array.of(Number(value)).buffer)[0]!);
  return isInt(value) ? value : fold(truncated(value)!);
}

const entryHash = (name: string, value: JsonValue): number => stringHashCode(name) ^ hashCode(value);

/** Where a Java `HashSet` of an object's `size` members keeps this one, which is the order it gives them back in. */
export function hashBucket(name: string, value: JsonValue, size: number): number {
  const hash = entryHash(name, value);
  const buckets = 2 ** Math.ceil(Math.log2(Math.max(size, 12) / 0.75));
  return (hash ^ (hash >>> 16)) & (buckets - 1);
}
