import type { State, Transaction } from '@headrace/sdk';
import { stateKey, type StateRecord, type StateStore } from './state-store.ts';

type Owner = Omit<StateRecord, 'values'>;

interface Change {
  readonly record: () => StateRecord;
  readonly undo: () => void;
}

/** Gives components state that changes at once in memory, and in the store when their transaction commits. */
export class StagedStates {
  private readonly store: StateStore;
  private opened: Promise<readonly StateRecord[]> | undefined;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(store: StateStore) {
    this.store = store;
  }

  async open(owner: Owner, transaction: () => Transaction): Promise<State> {
    const records = await (this.opened ??= this.store.open());
    const stored = records.find((record) => stateKey(record) === stateKey(owner));
    let values = new Map(Object.entries(stored?.values ?? {}));
    const stage = (): true => {
      const before = values;
      values = new Map(before);
      this.changesIn(transaction()).push({
        record: () => ({ ...owner, values: Object.fromEntries(values) }),
        undo: () => (values = before),
      });
      return true;
    };
    const staged = (): Map<string, string> => {
      transaction().local(owner, stage);
      return values;
    };
    return {
      get: (key) => values.get(key),
      entries: () => values.entries(),
      set: (key, value) => void (values.get(key) === value || staged().set(key, value)),
      delete: (key) => void (values.has(key) && staged().delete(key)),
      clear: () => void (values.size > 0 && staged().clear()),
    };
  }

  async close(): Promise<void> {
    if (this.opened) await this.store.close();
  }

  private changesIn(transaction: Transaction): Change[] {
    return transaction.local(this, () => {
      const changes: Change[] = [];
      transaction.enlist({
        phase: 'record',
        commit: () => {
          const written = this.writing.then(() => this.store.write(changes.map((change) => change.record())));
          this.writing = written.catch(() => {});
          return written;
        },
        rollback: () => changes.forEach((change) => change.undo()),
      });
      return changes;
    });
  }
}
