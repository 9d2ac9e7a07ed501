import type { AtomicMapCache, Transaction } from '@headrace/sdk';
import { Derivation, type Changes, type Store, type Stored } from './store.ts';

/** A cache that keeps each transaction's writes aside until it commits. Clients of one store see each other's. */
export function stagedCache(storeOf: () => Store): Required<AtomicMapCache> {
  function changesIn(transaction: Transaction): Changes {
    const store = storeOf();
    return transaction.local(store, () => {
      const changes: Changes = { written: new Map(), derived: new Map() };
      const commit = (): Promise<void> | undefined =>
        changes.written.size + changes.derived.size > 0 ? store.commit(changes) : undefined;
      transaction.enlist({ phase: 'record', commit });
      return changes;
    });
  }

  async function getAll(transaction: Transaction, keys: readonly string[]): Promise<Stored[]> {
    const { written, derived } = changesIn(transaction);
    const values: Stored[] = [];
    const unknown: number[] = [];
    for (const key of keys) {
      const value = written.get(key);
      if (value === undefined && !written.has(key)) unknown.push(values.length);
      values.push(value);
    }
    if (unknown.length === 0) return values;
    const stored = await storeOf().read(unknown.map((at) => keys[at]!));
    unknown.forEach((at, index) => {
      const derivation = derived.get(keys[at]!);
      values[at] = derivation ? derivation.from(stored[index]) : stored[index];
    });
    return values;
  }

  async function write(transaction: Transaction, entries: Iterable<readonly [string, Stored]>): Promise<void> {
    const { written, derived } = changesIn(transaction);
    for (const [key, value] of entries) {
      written.set(key, value);
      derived.delete(key);
    }
  }

  return {
    getAll,
    putAll: write,
    get: async (transaction, key) => (await getAll(transaction, [key]))[0],
    put: (transaction, key, value) => write(transaction, [[key, value]]),
    remove: (transaction, key) => write(transaction, [[key, undefined]]),
    async update(transaction, updates) {
      const { written, derived } = changesIn(transaction);
      const unread = [...updates.keys()].filter((key) => !written.has(key) && !derived.has(key));
      const stored = unread.length > 0 ? await storeOf().read(unread) : [];
      unread.forEach((key, index) => derived.has(key) || derived.set(key, new Derivation(stored[index])));
      for (const [key, update] of updates) {
        if (written.has(key)) written.set(key, update(written.get(key)));
        else derived.get(key)!.add(update);
      }
    },
  };
}
