import { batchesOf, RecordReaderFactory } from '@headrace/records';
import { defineProcessor, property } from '@headrace/sdk';
import type { AnyBulkWriteOperation, Collection, Document } from 'mongodb';
import { BulkWriter, type Job } from './bulk-writer.ts';
import {
  collectionFor,
  collectionProperties,
  meansMany,
  migrateConnection,
  OUTAGE,
  UPDATE_METHODS,
} from './connection.ts';
import { documentFromRecord, documentOf, valueAt } from './to-bson.ts';

function upsertOf(document: Document, keys: readonly string[], isMany: boolean): AnyBulkWriteOperation {
  const conditions = keys.map((key) => {
    const $eq = valueAt(document, key);
    if ($eq === undefined || $eq === null) throw new Error(`A record has no value for the key "${key}".`);
    return [key, { $eq }] as const;
  });
  const update = { filter: documentOf(conditions), update: { $set: document }, upsert: true };
  return isMany ? { updateMany: update } : { updateOne: update };
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.mongodb.PutMongoRecord',
  summary: 'Inserts each record as a document, or upserts it by key.',
  details: 'If a FlowFile goes to `failure`, some of its records may have been written.',
  differences: [
    'An insert that meets a duplicate key succeeds if the stored document has the same values, so that a replay goes through.',
    OUTAGE,
  ],
  effect: 'writes',
  properties: {
    ...collectionProperties,
    reader: property.service('Record Reader', RecordReaderFactory, {
      description: 'Reads the records.',
      formerly: 'record-reader',
      required: true,
    }),
    batchSize: property.tuning('Batch Size', { formerly: 'insert_count' }),
    ordered: property.boolean('Ordered', {
      description: 'Whether no record is written after one that fails.',
      formerly: 'ordered',
      default: 'false',
    }),
    bypass: property.boolean('Bypass Validation', {
      description: "Skips the collection's validation rules.",
      formerly: 'bypass-validation',
      default: 'false',
    }),
    keys: property.list('Update Key Fields', {
      description: 'Upserts by these fields, which may be paths with dots.',
      formerly: 'update-key-fields',
    }),
    method: property.oneOf('Update Mode', UPDATE_METHODS, {
      description: 'Whether the first match is updated, or all.',
      formerly: 'update-mode',
      default: 'one',
      when: { keys: [] },
    }),
  },
  migrate: migrateConnection,
  relationships: ['success', 'failure'],
  create(settings, context) {
    const { reader, ordered, bypass, keys, method } = settings;
    const collectionOf = collectionFor(settings);

    /** Ends early, with the job's failure set, if the FlowFile cannot be read. */
    async function* writesOf(job: Job): AsyncGenerator<[Collection, AnyBulkWriteOperation[]], void> {
      const { flowFile } = job;
      try {
        const collection = collectionOf(flowFile);
        const isMany = meansMany(method, flowFile);
        const write = (document: Document): AnyBulkWriteOperation =>
          keys?.length ? upsertOf(document, keys, isMany) : { insertOne: { document } };
        for (const batch of batchesOf(await reader.open(flowFile, { newContent: () => context.newContent() }))) {
          yield [collection, batch.records().map((record) => write(documentFromRecord(record)))];
          if (job.failure !== undefined) return;
        }
      } catch (error) {
        job.failure ??= error;
      }
    }

    return {
      async batch(flowFiles, to) {
        const writer = new BulkWriter({ stopsAtFailure: ordered, bypassDocumentValidation: bypass });
        for (const flowFile of flowFiles) {
          const job = writer.begin(flowFile);
          for await (const [collection, writes] of writesOf(job)) {
            context.transaction.signal.throwIfAborted();
            await writer.add(job, collection, writes);
            context.progress();
          }
        }
        await writer.finish(to);
      },
    };
  },
});
