import { hash } from 'node:crypto';
import { includeEmptyProperty, recordProperties, recordStep, type RecordBatch } from '@headrace/records';
import { defineProcessor, MapCache, property, type FlowFile } from '@headrace/sdk';
import { divide, outputAttributes } from '../outputs.ts';
import { pathProperties, pathsFor } from '../paths.ts';
import { KeySet } from './key-set.ts';
import { recordKeys } from './record-keys.ts';

const acrossFiles = { strategy: ['multiple'] };
const EXACT = 'Every key is kept, so that no record is taken for a duplicate by chance.';
/** In memory, a key no longer than this is kept as it is: its hash would save little. */
const SHORT_KEY = 100;
const PRESENT = Buffer.alloc(0);

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.DeduplicateRecord',
  summary: 'Separates the records that were seen before, in this FlowFile or in a cache, from the others.',
  details:
    'Without added properties, whole records are compared. Memory grows by up to about 150 bytes for each distinct record of a FlowFile.',
  differences: [
    'The Bloom filter is exact. In NiFi it takes a share of the unique records for duplicates.',
    'Values that hold `~` are told apart, and a whole record may have nulls. NiFi confuses the former and fails on the latter.',
    'The cache gets the keys of a FlowFile only if all of it was read, and when the transaction commits. In NiFi the records of a failed FlowFile are duplicates the next time.',
  ],
  properties: {
    strategy: property.oneOf(
      'Deduplication Strategy',
      { single: 'Single File', multiple: 'Multiple Files' },
      {
        description: 'Within each FlowFile, or against a cache.',
        formerly: 'deduplication-strategy',
        default: 'single',
      },
    ),
    cache: property.service('Distributed Map Cache Client', MapCache, {
      description: 'Holds the keys that were seen.',
      formerly: ['distributed-map-cache', 'Distributed Map Cache client'],
      required: true,
      when: acrossFiles,
    }),
    cacheKey: property.text('Cache Identifier', {
      description: "The key in the cache, which can read the record's as `record.hash.value`.",
      formerly: 'cache-identifier',
      expressions: 'flowfile',
      when: acrossFiles,
    }),
    remembers: property.boolean('Cache Entry Identifier', {
      description: 'Whether new keys are put into the cache. Otherwise a later step must do that.',
      formerly: ['put-cache-identifier', 'Cache the Entry Identifier'],
      default: 'false',
      when: acrossFiles,
    }),
    ...recordProperties,
    includeEmpty: includeEmptyProperty,
    algorithm: property.oneOf(
      'Record Hashing Algorithm',
      { none: 'None', 'SHA-256': 'SHA-256', 'SHA-512': 'SHA-512' },
      {
        description: 'Makes the keys of long records short.',
        formerly: 'record-hashing-algorithm',
        default: 'SHA-256',
      },
    ),
    filterType: property.tuning('Filter Type', { description: EXACT, formerly: 'filter-type' }),
    capacity: property.tuning('Filter Capacity Hint', { description: EXACT, formerly: 'filter-capacity-hint' }),
    certainty: property.tuning('Bloom Filter Certainty', { description: EXACT, formerly: 'bloom-filter-certainty' }),
  },
  dynamic: pathProperties('Any name', 'The RecordPath of a value that is part of the key.'),
  relationships: ['non-duplicate', 'duplicate', 'original', 'failure'],
  writes: outputAttributes,
  create({ reader, writer, cache, cacheKey, remembers, includeEmpty, algorithm, dynamic }, context) {
    const names = [...dynamic.keys()];
    const digest = (key: string, encoding: 'hex' | 'base64'): string =>
      algorithm === 'none' ? key : hash(algorithm.replace('-', ''), key, encoding);
    const keyInCache = (key: string, flowFile: FlowFile): string => {
      const hashed = digest(key, 'hex');
      return (
        cacheKey?.(flowFile, { variable: (name) => (name === 'record.hash.value' ? hashed : undefined) }) ?? hashed
      );
    };

    return recordStep<'non-duplicate' | 'duplicate' | 'original'>(context, {
      reader,
      writer,
      repeatable: cache === undefined,
      transient: true,
      begin(pass) {
        const paths = pathsFor(dynamic, pass.flowFile);
        const [fresh, duplicates] = [pass.output(), pass.output()];
        const seen = new KeySet();
        const unsaved: string[] = [];
        const isNew = (key: string): boolean => seen.add(key) && unsaved.push(key) > 0;
        const write = (batch: RecordBatch, isFresh: (row: number) => boolean): void => {
          const [first, again] = divide(batch, isFresh);
          fresh.write(first);
          duplicates.write(again);
        };
        async function askCache(batch: RecordBatch, keys: readonly string[]): Promise<void> {
          const cached = await Promise.all(keys.map((key) => cache!.get(context.transaction, key)));
          write(batch, (row) => cached[row] === undefined && (!remembers || isNew(keys[row]!)));
        }
        async function remember(): Promise<void> {
          fresh.finish();
          duplicates.finish();
          for (const key of unsaved) await cache!.put(context.transaction, key, PRESENT);
        }
        return {
          batch(batch) {
            const keys = recordKeys(batch, names, paths);
            if (cache)
              return askCache(
                batch,
                keys.map((key) => keyInCache(key, pass.flowFile)),
              );
            return write(batch, (row) =>
              seen.add(keys[row]!.length > SHORT_KEY ? digest(keys[row]!, 'base64') : keys[row]!),
            );
          },
          end: () => cache && remember(),
          route(flowFile, to) {
            context.count('Records Processed', fresh.count + duplicates.count);
            if (includeEmpty || duplicates.count > 0) to.duplicate(duplicates.attachTo(flowFile.child()));
            if (includeEmpty || fresh.count > 0) to['non-duplicate'](fresh.attachTo(flowFile.child()));
            to.original(flowFile);
          },
        };
      },
    });
  },
});
