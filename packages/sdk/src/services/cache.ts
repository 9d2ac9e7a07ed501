import type { Transaction } from '../transaction.ts';
import { serviceType } from './service-type.ts';

/** A map whose writes are staged: visible within their transaction, and stored in its `record` phase. */
export interface MapCache {
  get(transaction: Transaction, key: string): Promise<Buffer | undefined>;
  put(transaction: Transaction, key: string, value: Buffer): Promise<void>;
  remove(transaction: Transaction, key: string): Promise<void>;
  /** `get` for many keys, in their order. A cache has it, and `putAll`, if that is faster than one at a time. */
  getAll?(transaction: Transaction, keys: readonly string[]): Promise<(Buffer | undefined)[]>;
  putAll?(transaction: Transaction, entries: ReadonlyMap<string, Buffer>): Promise<void>;
}

/** Makes a key's next value from its current one. Undefined stands for no entry. */
export type CacheUpdate = (current: Buffer | undefined) => Buffer | undefined;

export interface AtomicMapCache extends MapCache {
  /**
   * Changes values without losing what others write meanwhile. An update must have no side effects: it is called
   * again if the stored value changes before the commit.
   */
  update(transaction: Transaction, updates: ReadonlyMap<string, CacheUpdate>): Promise<void>;
}

export const MapCache = serviceType<MapCache>('DistributedMapCacheClient');

export const AtomicMapCache = serviceType<AtomicMapCache>('AtomicDistributedMapCacheClient');
