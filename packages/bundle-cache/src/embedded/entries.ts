export const EVICTION_STRATEGIES = ['Least Frequently Used', 'Least Recently Used', 'First In, First Out'] as const;

export type EvictionStrategy = (typeof EVICTION_STRATEGIES)[number];

interface Entry {
  readonly value: Buffer;
  /** The lowest is evicted first. It counts the reads where those matter, and is 0 otherwise. */
  rank: number;
}

/** The entries of a cache, in the order in which they are evicted. */
export class Entries {
  /** Of all keys and values, roughly. */
  bytes = 0;
  private readonly strategy: EvictionStrategy;
  private readonly byKey = new Map<string, Entry>();
  private readonly byRank = new Map<number, Set<string>>();

  constructor(strategy: EvictionStrategy) {
    this.strategy = strategy;
  }

  peek(key: string): Buffer | undefined {
    return this.byKey.get(key)?.value;
  }

  /** Like `peek`, and counts as a use. */
  get(key: string): Buffer | undefined {
    const entry = this.byKey.get(key);
    if (entry && this.strategy !== 'First In, First Out') {
      this.unrank(key, entry);
      if (this.strategy === 'Least Frequently Used') entry.rank++;
      this.rank(key, entry);
    }
    return entry?.value;
  }

  set(key: string, value: Buffer | undefined): void {
    const former = this.byKey.get(key);
    if (former) {
      this.unrank(key, former);
      this.byKey.delete(key);
      this.bytes -= key.length + former.value.length;
    }
    if (value === undefined) return;
    const entry = { value, rank: 0 };
    this.byKey.set(key, entry);
    this.rank(key, entry);
    this.bytes += key.length + value.length;
  }

  /** Evicts what is beyond `capacity`, and returns those keys. `newest` is spared, or none could ever earn a rank. */
  trim(capacity: number, newest?: string): string[] {
    const evicted: string[] = [];
    if (this.byKey.size <= capacity) return evicted;
    for (const key of this.keys()) {
      if (key === newest) continue;
      this.set(key, undefined);
      evicted.push(key);
      if (this.byKey.size <= capacity) break;
    }
    return evicted;
  }

  *[Symbol.iterator](): Generator<[string, Buffer], void> {
    for (const key of this.keys()) yield [key, this.peek(key)!];
  }

  private *keys(): Generator<string, void> {
    for (const [, keys] of [...this.byRank].sort(([a], [b]) => a - b)) yield* keys;
  }

  private rank(key: string, { rank }: Entry): void {
    const keys = this.byRank.get(rank);
    if (keys) keys.add(key);
    else this.byRank.set(rank, new Set([key]));
  }

  private unrank(key: string, { rank }: Entry): void {
    const keys = this.byRank.get(rank)!;
    keys.delete(key);
    if (keys.size === 0) this.byRank.delete(rank);
  }
}
