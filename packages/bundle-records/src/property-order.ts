import { inHashOrder } from '@headrace/expression';
import { stringHashCode } from '@headrace/java-compat';

/**
 * The order in which a NiFi processor goes through its added properties, which shows in the order of new fields. It is
 * that of a hash table of all its properties, of which `declared` are its own.
 */
export function inPropertyOrder<T>(dynamic: ReadonlyMap<string, T>, declared: number): [string, T][] {
  let buckets = 16;
  while (dynamic.size + declared >= buckets * 0.75) buckets *= 2;
  const bucketOf = (name: string): number => {
    const hash = (287 + Math.imul(stringHashCode(name), 47)) | 0;
    return (hash ^ (hash >>> 16)) & (buckets - 1);
  };
  return inHashOrder(dynamic.keys())
    .sort((left, right) => bucketOf(left) - bucketOf(right))
    .map((name) => [name, dynamic.get(name)!]);
}
