import { RecordOutput, RecordSetWriterFactory, Schema } from '@headrace/records';
import { batchOfRecords } from '@headrace/records/path';
import { Content, defineProcessor, FlowFile, property } from '@headrace/sdk';
import { collectionFor, collectionProperties, migrateConnection, OUTAGE } from './connection.ts';
import { toRecord } from './from-bson.ts';
import { find, findAttributes, findProperties, inGroups, queryStep, resultOf } from './queries.ts';

const BATCH_SIZE = 1000;

export default defineProcessor({
  type: 'org.apache.nifi.processors.mongodb.GetMongoRecord',
  summary: 'Reads the documents that a query finds into one FlowFile of records.',
  differences: [
    'A writer without a schema gets that of the first 1,000 documents. NiFi needs a schema.',
    "`mime.type` is the writer's. In NiFi it is always that of JSON.",
    OUTAGE,
  ],
  input: 'allowed',
  effect: 'reads',
  properties: {
    ...collectionProperties,
    ...findProperties,
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      description: 'Writes the records.',
      formerly: 'get-mongo-record-writer-factory',
      required: true,
    }),
    schemaName: property.text('Schema Name', {
      description: 'As a source, what the writer gets as the attribute `schema.name`.',
      formerly: 'mongodb-schema-name',
      default: '${schema.name}',
      expressions: 'flowfile',
    }),
  },
  migrate: migrateConnection,
  relationships: ['success', 'original', 'failure'],
  writes: { ...findAttributes, 'record.count': 'The number of documents.' },
  create(settings, context) {
    const collectionOf = collectionFor(settings);
    return queryStep('success', async function* (input) {
      const format = await settings.writer.prepare(
        input ?? FlowFile.create('', { 'schema.name': settings.schemaName() }),
      );
      const output = new RecordOutput(format, () => context.newContent(), new Schema([]));
      const { cursor, attributes } = find(settings, collectionOf(input), input);
      for await (const group of inGroups(cursor, BATCH_SIZE)) {
        output.write(batchOfRecords(group.map(toRecord)));
        context.progress();
      }
      yield output.attachTo(resultOf(input, Content.empty, attributes));
    });
  },
});
