/** `map`, for an array that a hot loop reads. Once optimized, `map` makes another kind of array, which recompiles the loop. */
export function packedMap<T, R>(items: readonly T[], change: (item: T, index: number) => R): R[] {
  const results: R[] = [];
  for (let index = 0; index < items.length; index++) results.push(change(items[index]!, index));
  return results;
}
