import type { FlowFile, Routes } from '@headrace/sdk';
import type { ConnectionPool } from '@headrace/sdk/pool';
import { databaseOf, type PooledDatabase } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { detailsOf, rethrowIfLost } from '../sql/sql-error.ts';

export type WriteRoutes = Routes<'success' | 'failure' | 'retry'>;

export type Reject = (flowFile: FlowFile, error: unknown) => void;

/** Sends a FlowFile to `retry` if another attempt may work and else to `failure`, or rolls the flow back. */
export function rejecter(
  to: WriteRoutes,
  rollsBack: boolean,
  describe: (flowFile: FlowFile, error: unknown) => FlowFile,
): Reject {
  return (flowFile, error) => {
    rethrowIfLost(error);
    if (rollsBack) throw error;
    (detailsOf(error).isTransient ? to.retry.penalized : to.failure)(describe(flowFile, error), error);
  };
}

/** The FlowFiles for each database, in order. */
export function byDatabase(
  pool: ConnectionPool,
  flowFiles: Iterable<FlowFile>,
  reject: Reject,
): Map<PooledDatabase, FlowFile[]> {
  const groups = new Map<PooledDatabase, FlowFile[]>();
  for (const flowFile of flowFiles) {
    try {
      const database = databaseOf(pool, flowFile);
      (groups.get(database) ?? groups.set(database, []).get(database)!).push(flowFile);
    } catch (error) {
      reject(flowFile, error);
    }
  }
  return groups;
}

export interface Attempts<Item> {
  /** It writes all of them or, if it throws, none. */
  write(items: readonly Item[], isRetry: boolean): Promise<void>;
  reject(item: Item, error: unknown): void;
  /** The first attempt takes a shortcut, so even a single item deserves another. */
  readonly isHopeful?: boolean;
}

/** Tries the items together, and on an error one by one, so that only those at fault are rejected. Gives the others. */
export async function writeTogether<Item>(
  session: Session,
  items: readonly Item[],
  attempts: Attempts<Item>,
): Promise<readonly Item[]> {
  try {
    if (items.length > 0) await attempts.write(items, false);
    return items;
  } catch (error) {
    rethrowIfLost(error);
    const isFinal = items.length === 1 && (!attempts.isHopeful || detailsOf(error).isTransient);
    // What could not be undone would be written twice.
    if (isFinal || session.isPartlyUndone) {
      for (const item of items) attempts.reject(item, error);
      return [];
    }
  }
  const written: Item[] = [];
  for (const item of items) {
    await attempts.write([item], true).then(
      () => written.push(item),
      (error: unknown) => attempts.reject(item, error),
    );
  }
  return written;
}
