import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import type { Collection, Document } from 'mongodb';
import { BulkWriter } from './bulk-writer.ts';
import { collectionFor, collectionProperties, migrateConnection, OUTAGE, UPDATE_METHODS } from './connection.ts';
import { documentIn, parseObject } from './queries.ts';
import { updater } from './updater.ts';

const when = { mode: ['update'] };

export default defineProcessor({
  type: 'org.apache.nifi.processors.mongodb.PutMongo',
  summary: 'Inserts the content as a document, or updates documents with it.',
  differences: [
    'An insert that meets a duplicate key succeeds if the stored document has the same values, so that a replay goes through.',
    'A document without a value for its Update Query Key fails. NiFi overwrites any document that lacks the key.',
    'A number that a double would round is stored as a Decimal128.',
    'Content with more than one document fails. NiFi stores the first and drops the rest.',
    OUTAGE,
  ],
  effect: 'writes',
  properties: {
    ...collectionProperties,
    mode: property.oneOf('Mode', ['insert', 'update'], { description: 'What to do.', default: 'insert' }),
    upsert: property.boolean('Upsert', { description: 'Inserts if nothing matches.', default: 'false', when }),
    keys: property.list('Update Query Key', {
      description: 'The fields of the content by which to find the document.',
      expressions: 'flowfile',
      when,
    }),
    query: property.parsed('Update Query', parseObject, {
      description: 'A query that finds the document, in place of a key.',
      formerly: 'putmongo-update-query',
      expressions: 'flowfile',
      when,
    }),
    style: property.oneOf(
      'Update Mode',
      { doc: 'With whole document', operators: 'With operators enabled' },
      {
        description: 'Whether the content replaces the document, or holds operators such as `$set`.',
        formerly: 'put-mongo-update-mode',
        default: 'doc',
        when,
      },
    ),
    method: property.oneOf('Update Method', UPDATE_METHODS, {
      description: 'Whether operators apply to the first match or to all.',
      default: 'one',
      when: { style: ['operators'] },
    }),
    charset: property.charset('Character Set', {
      description: 'Of the content.',
      formerly: 'mongo-charset',
      default: 'UTF-8',
    }),
  },
  migrate: migrateConnection,
  validate({ mode, keys, query }, { error }) {
    if (mode === 'update' && !keys && !query) error('An update needs "Update Query Key" or "Update Query".');
  },
  relationships: ['success', 'failure'],
  writes: {
    'mongo.put.update.match.count': 'How many documents an update found.',
    'mongo.put.update.modify.count': 'How many it changed.',
    'mongo.put.upsert.id': 'The `_id` of a document that it inserted.',
  },
  create(settings) {
    const collectionOf = collectionFor(settings);
    const read = (flowFile: FlowFile): Document => documentIn(flowFile, settings.charset);
    if (settings.mode === 'update') return { batch: updater(settings, collectionOf, read) };
    return {
      async batch(flowFiles, to) {
        const writer = new BulkWriter({ stopsAtFailure: false });
        for (const flowFile of flowFiles) {
          const job = writer.begin(flowFile);
          let collection: Collection, document: Document;
          try {
            [collection, document] = [collectionOf(flowFile), read(flowFile)];
          } catch (error) {
            job.failure = error;
            continue;
          }
          const sending = writer.add(job, collection, [{ insertOne: { document } }]);
          if (sending) await sending;
        }
        await writer.finish(to);
      },
    };
  },
});
