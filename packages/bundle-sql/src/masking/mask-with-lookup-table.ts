import { runTask, settled, type Task } from '@headrace/records';
import { defineProcessor, property, type FlowFile, type Routes } from '@headrace/sdk';
import type { PooledDatabase } from '../pools/pooled-database.ts';
import { poolProperty } from '../properties.ts';
import { byDatabase } from '../writing/units.ts';
import { LookupTable } from './lookup-table.ts';
import { MaskedText } from './masked-text.ts';
import type { Passage } from './value-trie.ts';

/** How many code units are searched at once. Each search reads a table that is not cached. */
const AT_ONCE = { cached: 256 * 1024, uncached: 8 * 1024 * 1024 };
const ATTRIBUTE_NAMES = ['headrace.mask.count'];

interface Job {
  readonly flowFile: FlowFile;
  text?: MaskedText;
  failure?: unknown;
}

export default defineProcessor({
  type: 'headrace.sql.MaskWithLookupTable',
  summary: 'Replaces each value of a database column with a tag, wherever it occurs in the text.',
  details:
    'Matching ignores case and takes the longest value; values that overlap get one tag. If the table cannot be read, the transaction rolls back, so no text goes on. `failure` gets content that is not text in the character set, unmasked.',
  effect: 'reads',
  properties: {
    pool: { ...poolProperty, formerly: 'dbConnectionPoolName' },
    table: property.text('Table Name', {
      required: true,
      formerly: 'lookupTable',
      expressions: 'environment',
      description: 'The table with the values.',
    }),
    column: property.text('Column Name', {
      required: true,
      formerly: 'lookupColumn',
      expressions: 'environment',
      description: 'Its column. Values are taken literally, without the white space around them.',
    }),
    tag: property.text('Tag', {
      required: true,
      formerly: 'tag',
      expressions: 'flowfile',
      description: 'What replaces a value, such as `<name>`.',
    }),
    wholeWords: property.boolean('Whole Words', {
      default: 'true',
      description: 'Masks a value only where it does not start or end within a word.',
    }),
    charset: property.charset('Character Set', {
      default: 'UTF-8',
      description: 'Of the content. With UTF-8, a byte order mark for UTF-16 is also understood.',
    }),
    cacheSize: property.integer('Cache Size', {
      default: '200000',
      min: 0,
      expressions: 'environment',
      description: 'How many values may stay in memory. A larger table is read again for each batch of text.',
    }),
    expiry: property.duration('Cache Expiration', {
      default: '1 min',
      expressions: 'environment',
      description: 'After this time the table is read again.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { 'headrace.mask.count': 'The number of tags that were written.' },
  create(values, context) {
    const tables = new Map<PooledDatabase, LookupTable>();

    /** Whatever goes wrong with the text itself fails only its FlowFile. */
    function* passagesOf(job: Job, lookahead: number): Generator<Passage, void> {
      try {
        job.text = new MaskedText(job.flowFile.content, values.charset, values.tag(job.flowFile), context.newContent());
        yield* job.text.passages(lookahead);
      } catch (error) {
        job.failure = error;
      }
    }

    function write(job: Job, passage: Passage): void {
      try {
        if (job.failure === undefined) job.text!.write(passage);
      } catch (error) {
        job.failure = error;
      }
    }

    function* mask(table: LookupTable, jobs: readonly Job[]): Task {
      yield* settled(table.refresh());
      const owners: Job[] = [];
      const passages: Passage[] = [];
      let size = 0;
      function* flush(): Task {
        yield* settled(table.search(passages));
        for (const [index, passage] of passages.entries()) write(owners[index]!, passage);
        owners.length = passages.length = size = 0;
      }
      for (const job of jobs) {
        for (const passage of passagesOf(job, table.lookahead)) {
          owners.push(job);
          passages.push(passage);
          size += passage.end;
          if (size < (table.isCached ? AT_ONCE.cached : AT_ONCE.uncached)) continue;
          yield* flush();
          context.progress();
          yield;
        }
      }
      if (passages.length > 0) yield* flush();
    }

    function* maskAll(flowFiles: readonly FlowFile[], to: Routes<'success' | 'failure'>): Task {
      const rollBack = (_: FlowFile, error: unknown): never => {
        throw error;
      };
      for (const [database, group] of byDatabase(values.pool, flowFiles, rollBack)) {
        if (!tables.has(database)) tables.set(database, new LookupTable(database, values, context));
        const jobs = group.map((flowFile): Job => ({ flowFile }));
        yield* mask(tables.get(database)!, jobs);
        for (const { flowFile, text, failure } of jobs) {
          if (failure !== undefined) to.failure(flowFile, failure);
          else to.success(flowFile.withContent(text!.finish()).withValues(ATTRIBUTE_NAMES, [text!.matchCount]));
        }
      }
    }

    return {
      batch: (flowFiles, to) => runTask(maskAll(flowFiles, to)),
      // The cache may have been read after writes that are now undone.
      reset: () => tables.forEach((table) => table.forget()),
    };
  },
});
