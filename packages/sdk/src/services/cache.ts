import type { Transaction } from '../transaction.ts';
import { serviceType } from './service-type.ts';

/** A map whose writes are staged: visible within their transaction, and stored in its `record` phase. */
export interface MapCache {
  get(transaction: Transaction, key: string): Promise<Buffer | undefined>;
  put(transaction: Transaction, key: string, value: Buffer): Promise<void>;
  remove(transaction: Transaction, key: string): Promise<void>;
}

export const MapCache = serviceType<MapCache>('DistributedMapCacheClient');
