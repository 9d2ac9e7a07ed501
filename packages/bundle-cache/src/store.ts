import type { CacheUpdate } from '@headrace/sdk';

export type Stored = Buffer | undefined;

const isSame = (a: Stored, b: Stored): boolean => a === b || (a !== undefined && b?.equals(a) === true);

/** Updates to one key, and what they make of the value that it was last seen to have. */
export class Derivation {
  value: Stored;
  private base: Stored;
  private readonly updates: CacheUpdate[] = [];

  constructor(base: Stored) {
    this.base = this.value = base;
  }

  add(update: CacheUpdate): void {
    this.value = update(this.value);
    this.updates.push(update);
  }

  /** The result, now that the store holds `current`. */
  from(current: Stored): Stored {
    if (!isSame(current, this.base)) {
      this.value = this.updates.reduce((value, update) => update(value), current);
      this.base = current;
    }
    return this.value;
  }
}

/** What one transaction does to a store. A key is in at most one of the two. */
export interface Changes {
  /** Undefined removes the key. */
  readonly written: Map<string, Stored>;
  readonly derived: Map<string, Derivation>;
}

/** Where a cache's committed entries are. */
export interface Store {
  read(keys: readonly string[]): Stored[] | Promise<Stored[]>;
  commit(changes: Changes): Promise<void>;
}

const MOST_IN_FLIGHT = 2000;
const MOST_ATTEMPTS = 100;

/** Sends a request for each item without waiting for the one before, and gives the answers in order. */
export async function pipelined<T, R>(items: Iterable<T>, send: (item: T) => Promise<R>): Promise<R[]> {
  const answers: R[] = [];
  let pending: Promise<R>[] = [];
  for (const item of items) {
    if (pending.push(send(item)) < MOST_IN_FLIGHT) continue;
    answers.push(...(await Promise.all(pending)));
    pending = [];
  }
  return answers.concat(await Promise.all(pending));
}

/** Repeats a compare-and-set until no other writer gets in between. */
export async function untilSwapped(key: string, swap: () => Promise<boolean>): Promise<void> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) if (await swap()) return;
  throw new Error(`Others changed the cache entry "${key}" during each of ${MOST_ATTEMPTS} attempts to update it.`);
}
