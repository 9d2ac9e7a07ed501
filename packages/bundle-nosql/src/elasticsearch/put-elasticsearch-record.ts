import { isJsonObject, jsonText, stringifyJson } from '@headrace/expression/json';
import {
  batchesOf,
  RecordOutput,
  RecordReaderFactory,
  RecordSetWriterFactory,
  type RecordBatch,
  type RecordFormat,
} from '@headrace/records';
import {
  defineProcessor,
  describeError,
  property,
  simpleName,
  type ContentWriter,
  type FlowFile,
  type Routes,
} from '@headrace/sdk';
import type { BulkItem } from './connection.ts';
import { migratePut } from './former-types.ts';
import {
  Indexer,
  putDifferences,
  putDynamic,
  putProperties,
  putRelationships,
  rejection,
  type PutRelationship,
} from './put.ts';
import { operationProperties, operationsFor, optionalPath } from './record-operations.ts';

/** The records of one request that fared alike. */
interface Result {
  readonly flowFile: FlowFile;
  /** Set if they were rejected. */
  readonly cause?: Error;
}

interface Outcome {
  readonly results: Result[];
  count: number;
  rejectedCount: number;
  cause?: Error;
}

const errorType = ({ error = null }: BulkItem): string =>
  isJsonObject(error) ? jsonText(error.type ?? null) : 'other';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.PutElasticsearchRecord',
  formerly: ['org.apache.nifi.processors.elasticsearch.PutElasticsearchHttpRecord'],
  summary: 'Indexes, updates or deletes a document in Elasticsearch for each record.',
  details:
    'A FlowFile that was sent goes to `original`, and its records to `successful` or `errors`. `BULK:` properties are RecordPaths.',
  differences: [
    ...putDifferences,
    'An id, index or type may be a number. NiFi fails unless the field is a string.',
    'Without a format, a time keeps its fraction of a second. Nested dates follow the formats too.',
  ],
  effect: 'writes',
  properties: {
    ...putProperties,
    reader: property.service('Record Reader', RecordReaderFactory, {
      description: 'Reads the records.',
      formerly: ['put-es-record-reader', 'put-es-record-record-reader'],
      required: true,
    }),
    writer: property.service('Result Record Writer', RecordSetWriterFactory, {
      description: 'Writes the records that were accepted, and those that were rejected.',
      formerly: ['put-es-record-error-writer', 'put-es-record-record-writer'],
    }),
    batchSize: property.integer('Batch Size', {
      description: 'The most records in one request, and so in one result.',
      formerly: 'put-es-record-batch-size',
      default: '100',
      min: 1,
      expressions: 'flowfile',
    }),
    groupsErrors: property.boolean('Group Results by Bulk Error Type', {
      description: 'Gives a FlowFile for each type of error, with an example in `elasticsearch.bulk.error`.',
      formerly: 'put-es-record-bulk-error-groups',
      default: 'false',
    }),
    ...operationProperties,
  },
  dynamic: putDynamic,
  migrate(settings) {
    const { properties } = settings;
    migratePut(settings);
    if (simpleName(settings.type) === 'PutElasticsearchHttpRecord') {
      // The content was decoded by the reader, whatever this said.
      properties.delete('Character Set');
      properties
        .set('Batch Size', '1000')
        .set('Retain Record Path ID Field', 'true')
        .set('Retain Record Timestamp', 'true');
    } else if (!properties.get('Result Record Writer')) {
      properties.set('Result Record Writer', settings.addService('org.apache.nifi.json.JsonRecordSetWriter', {}));
    }
  },
  validate({ dynamic }, { error }) {
    for (const [name, value] of dynamic) {
      try {
        if (name.startsWith('BULK:') && value.isConstant) optionalPath(value());
      } catch (cause) {
        error(`"${name}" is not a RecordPath: ${describeError(cause)}`);
      }
    }
  },
  relationships: putRelationships,
  writes: {
    'elasticsearch.put.error': 'Why a FlowFile went to `failure` or `retry`.',
    'elasticsearch.put.error.count': 'On `original`, how many records were rejected.',
    'elasticsearch.put.success.count': 'On `original`, how many were accepted.',
    'elasticsearch.bulk.error': "When errors are grouped, the server's answer for the first record.",
  },
  create(settings, context) {
    const { reader, writer, batchSize, groupsErrors, rejectsTo } = settings;
    const indexer = new Indexer(settings, context);
    const newContent = (): ContentWriter => context.newContent();
    const keepsAccepted = context.isConnected(rejectsTo === 'failure' ? 'original' : 'successful');

    function written(format: RecordFormat, parent: FlowFile, batch: RecordBatch): FlowFile {
      const output = new RecordOutput(format, newContent, batch.schema);
      output.write(batch);
      return output.attachTo(parent.child());
    }

    function* rejectedResults(
      format: RecordFormat,
      parent: FlowFile,
      batch: RecordBatch,
      rejected: Map<number, BulkItem>,
    ): Generator<Result, void> {
      const groups = new Map<string, number[]>();
      for (const [row, item] of rejected) {
        const group = groupsErrors ? errorType(item) : '';
        if (!groups.get(group)?.push(row)) groups.set(group, [row]);
      }
      for (const rows of groups.values()) {
        const items = rows.map((row) => rejected.get(row)!);
        const attributes = {
          ...(groupsErrors && { 'elasticsearch.bulk.error': stringifyJson(items[0]!) }),
          ...(rejectsTo === 'failure' && { 'failure.count': rows.length }),
        };
        yield {
          flowFile: written(format, parent, batch.select(rows)).withAttributes(attributes),
          cause: rejection(items),
        };
      }
    }

    async function index(flowFile: FlowFile, to: Routes<PutRelationship>): Promise<Outcome> {
      const outcome: Outcome = { results: [], count: 0, rejectedCount: 0 };
      const [size, options, format] = [
        batchSize(flowFile),
        indexer.optionsFor(flowFile),
        await writer?.prepare(flowFile),
      ];
      const metadata = indexer.metadata.map(([name, value]) => [name, optionalPath(value(flowFile))] as const);
      const operationsOf = operationsFor(settings, metadata, flowFile);
      for (const read of batchesOf(await reader.open(flowFile, { newContent }))) {
        for (let start = 0; start < read.length; start += size) {
          const batch = read.slice(start, Math.min(start + size, read.length));
          const { operations, sent } = operationsOf(batch);
          const rejected = await indexer.send(operations, options, flowFile, to);
          outcome.count += batch.length;
          outcome.rejectedCount += rejected.size;
          if (rejected.size > 0) outcome.cause ??= rejection([...rejected.values()]);
          if (!format) continue;
          const accepted = keepsAccepted ? [...operations.keys()].filter((row) => !rejected.has(row)) : [];
          if (accepted.length > 0) outcome.results.push({ flowFile: written(format, flowFile, sent.select(accepted)) });
          outcome.results.push(...rejectedResults(format, flowFile, batch, rejected));
        }
      }
      return outcome;
    }

    return async (flowFile, to) => {
      let outcome: Outcome;
      try {
        outcome = await index(flowFile, to);
      } catch (error) {
        return indexer.fail(flowFile, error, to);
      }
      const { results, count, rejectedCount, cause } = outcome;
      if (rejectsTo === 'errors') {
        for (const result of results) to[result.cause ? 'errors' : 'successful'](result.flowFile, result.cause);
        const counts = {
          'elasticsearch.put.error.count': rejectedCount,
          'elasticsearch.put.success.count': count - rejectedCount,
        };
        to.original(flowFile.withAttributes(counts));
      } else if (!cause) to.original(flowFile.withAttributes({ 'record.count': count }));
      else if (!writer) to.failure(flowFile.withAttributes({ 'failure.count': rejectedCount }), cause);
      else for (const result of results) to[result.cause ? 'failure' : 'original'](result.flowFile, result.cause);
    };
  },
});
