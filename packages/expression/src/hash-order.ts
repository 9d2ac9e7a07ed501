import { stringHashCode } from '@headrace/java-compat';

/** The order in which a Java `HashMap` gives these keys back, which shows wherever NiFi lists attributes. */
export function inHashOrder(names: Iterable<string>, initialBuckets = 16): string[] {
  const all = [...names];
  let buckets = initialBuckets;
  while (all.length > buckets * 0.75) buckets *= 2;
  return all
    .map((name) => {
      const hash = stringHashCode(name);
      return { name, bucket: (hash ^ (hash >>> 16)) & (buckets - 1) };
    })
    .sort((left, right) => left.bucket - right.bucket)
    .map(({ name }) => name);
}
