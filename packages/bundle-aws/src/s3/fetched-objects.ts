import type { Transaction } from '@headrace/sdk';
import { overlapOrFail } from '@headrace/sdk/overlap';

type Deletion = (etag: string | undefined) => Promise<void>;

/** The objects that a transaction has read. They are its source, so they are deleted only once all is delivered. */
export class FetchedObjects {
  private readonly transaction: Transaction;
  private readonly etags = new Map<string, string | undefined>();
  /** By object, then by version. */
  private deletions: Map<string, Map<string | undefined, Deletion>> | undefined;

  private constructor(transaction: Transaction) {
    this.transaction = transaction;
  }

  static of(transaction: Transaction): FetchedObjects {
    return transaction.local(FetchedObjects, () => new FetchedObjects(transaction));
  }

  has(id: string): boolean {
    return this.etags.has(id);
  }

  fetched(id: string, etag: string | undefined): void {
    this.etags.set(id, etag);
  }

  /** A deletion that was asked for earlier meant the object that is now replaced. */
  replaced(id: string, etag: string | undefined): void {
    if (this.has(id)) this.etags.set(id, etag);
    this.deletions?.get(id)?.delete(undefined);
  }

  deleteLast(id: string, version: string | undefined, deletion: Deletion): void {
    if (!this.deletions) this.transaction.enlist({ phase: 'acknowledge', commit: () => this.deleteAll() });
    this.deletions ??= new Map();
    this.deletions.set(id, (this.deletions.get(id) ?? new Map<string | undefined, Deletion>()).set(version, deletion));
  }

  private async deleteAll(): Promise<void> {
    const all = [...this.deletions!].flatMap(([id, versions]) =>
      [...versions.values()].map((run) => () => run(this.etags.get(id))),
    );
    for await (const _ of overlapOrFail(all, (run) => run()));
  }
}
