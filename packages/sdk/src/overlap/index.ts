const IN_FLIGHT = 16;

export type Outcome<Item, Result> = { readonly item: Item } & (
  { readonly result: Result } | { readonly error: unknown }
);

export interface Overlap<Item> {
  readonly limit?: number;
  /** Items that share a key run one after the other. */
  readonly keyOf?: (item: Item) => string | readonly string[] | undefined;
}

/** Runs several requests at a time, and gives their outcomes in the order of the items. */
export async function* overlap<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  { limit = IN_FLIGHT, keyOf }: Overlap<Item> = {},
): AsyncGenerator<Outcome<Item, Result>, void> {
  const running: { keys: readonly string[]; outcome: Promise<Outcome<Item, Result>> }[] = [];
  try {
    for (const item of items) {
      const keys = [keyOf?.(item) ?? []].flat();
      while (running.length >= limit || running.some((other) => other.keys.some((key) => keys.includes(key))))
        yield await running.shift()!.outcome;
      const outcome = work(item).then(
        (result) => ({ item, result }),
        (error: unknown) => ({ item, error }),
      );
      running.push({ keys, outcome });
    }
    while (running.length > 0) yield await running.shift()!.outcome;
  } finally {
    // Nothing may still be under way when the caller gives up and cleans up.
    await Promise.all(running.map(({ outcome }) => outcome));
  }
}

/** As `overlap`, but the first failure is thrown. */
export async function* overlapOrFail<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  limit?: number,
): AsyncGenerator<Result, void> {
  for await (const outcome of overlap(items, work, { limit })) {
    if ('error' in outcome) throw outcome.error;
    yield outcome.result;
  }
}
