const LIMIT = 256;

/** Remembers recent results, for patterns that come from attributes and so cannot be compiled at load. */
export function memoize<Key, T extends object>(compute: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  let lastKey: Key;
  let last: T | undefined;
  return (key) => {
    if (last !== undefined && key === lastKey) return last;
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= LIMIT) results.clear();
      results.set(key, (result = compute(key)));
    }
    lastKey = key;
    return (last = result);
  };
}
