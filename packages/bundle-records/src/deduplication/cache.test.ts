import { defineService, MapCache } from '@headrace/sdk';
import { expect, test } from 'vitest';
import { runRecords, schemaOf, step } from '../../test/runs.ts';

/** A user's own cache service, over this map. */
const cacheOver = (entries: Map<string, Buffer>) => ({
  components: [
    defineService({
      type: 'org.example.Cache',
      summary: 'A map.',
      provides: [MapCache],
      properties: {},
      create: () => ({
        get: async (_, key) => entries.get(key),
        put: async (_, key, value) => void entries.set(key, value),
        remove: async (_, key) => void entries.delete(key),
      }),
    }),
  ],
});

const cache = { type: 'org.example.Cache' };

test('records are remembered across FlowFiles, but not those of one that fails', async () => {
  const entries = new Map();
  const deduplicate = step('DeduplicateRecord', {
    'Deduplication Strategy': 'multiple',
    'Distributed Map Cache Client': 'cache',
    'Cache Entry Identifier': 'true',
    'Cache Identifier': 'seen:${record.hash.value}',
    'Record Hashing Algorithm': 'none',
    id: '/id',
  });
  const inputs = [[{ id: 1 }, { id: 1 }], `${'{"id":2}'.repeat(20_000)}{`, [{ id: 1 }, { id: 2 }]];
  const reader = { type: 'JsonTreeReader', properties: schemaOf({ id: 'int' }) };
  const { at } = await runRecords(deduplicate, inputs, { cache, reader }, cacheOver(entries));
  expect(at('1.non-duplicate')).toEqual([[{ id: 1 }], [{ id: 2 }]]);
  expect([...entries.keys()]).toEqual(['seen:id~1', 'seen:id~2']);
});

test('a cache serves as a lookup table', async () => {
  const lookup = step('LookupRecord', { 'Lookup Service': 'table', key: '/k', 'Result RecordPath': '/r' });
  const table = { type: 'DistributedMapCacheLookupService', properties: { 'Distributed Cache Service': 'cache' } };
  const entries = new Map([['2', Buffer.from('café')]]);
  const { at } = await runRecords(lookup, [[{ k: 1 }, { k: 2 }]], { cache, table }, cacheOver(entries));
  expect(at('1.success')).toEqual([
    [
      { k: 1, r: null },
      { k: 2, r: 'café' },
    ],
  ]);
});
