import { MapCache, property, type FlowFile, type PerFlowFile, type Transaction } from '@headrace/sdk';
import type { Stored } from '../store.ts';

export const cacheProperty = property.service('Distributed Cache Service', MapCache, {
  description: 'The cache.',
  required: true,
});

export const UNREACHABLE =
  'A cache that cannot be reached rolls the transaction back. NiFi routes to `failure`, which many flows drop.';

/** Throws if it is blank. */
export function keyFor(key: PerFlowFile<string>, flowFile: FlowFile, name = 'Cache Entry Identifier'): string {
  const text = key(flowFile);
  if (text.trim() === '') throw new Error(`"${name}" is empty for this FlowFile.`);
  return text;
}

/** What `prepare` makes of each FlowFile, without those for which it throws. */
export function prepareEach<T>(
  flowFiles: readonly FlowFile[],
  prepare: (flowFile: FlowFile) => T,
  fail: (flowFile: FlowFile, cause: unknown) => void,
): T[] {
  const prepared: T[] = [];
  for (const flowFile of flowFiles) {
    try {
      prepared.push(prepare(flowFile));
    } catch (error) {
      fail(flowFile, error);
    }
  }
  return prepared;
}

export const getAll = (cache: MapCache, transaction: Transaction, keys: readonly string[]): Promise<Stored[]> =>
  cache.getAll?.(transaction, keys) ?? Promise.all(keys.map((key) => cache.get(transaction, key)));

export const putAll = (cache: MapCache, transaction: Transaction, entries: Map<string, Buffer>): Promise<unknown> =>
  cache.putAll?.(transaction, entries) ?? Promise.all([...entries].map((entry) => cache.put(transaction, ...entry)));
