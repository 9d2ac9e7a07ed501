import { isJsonObject, prettyJson, stringifyJson } from '@headrace/expression/json';
import { DataLossError, type FlowFile, property, type ProcessorContext, type Routes, type Values } from '@headrace/sdk';
import { AddedProperties } from './added-properties.ts';
import { connectionProperty, type BulkItem, type RequestOptions } from './connection.ts';
import { parseAction } from './operation.ts';
import { routeError } from './route-error.ts';

const expressions = 'flowfile';

export const putProperties = {
  connection: connectionProperty,
  action: property.parsed('Index Operation', parseAction, {
    description: '`index`, `create`, `update`, `upsert` or `delete`.',
    formerly: ['put-es-record-index-op', 'put-es-index-op'],
    default: 'index',
    expressions,
  }),
  index: property.text('Index', {
    description: 'The index.',
    formerly: ['el-rest-fetch-index', 'put-es-index', 'put-es-record-index'],
    required: true,
    expressions,
  }),
  type: property.text('Type', {
    description: 'The mapping type, for servers before version 7.',
    formerly: ['el-rest-type', 'put-es-type', 'put-es-record-type'],
    expressions,
  }),
  longestString: property.tuning('Max JSON Field String Length'),
  logsErrors: property.boolean('Log Error Responses', {
    description: 'Logs the answer for every rejected document.',
    formerly: ['put-es-record-log-error-responses', 'put-es-record-log-all-errors'],
    default: 'false',
  }),
  outputsErrors: property.boolean('Output Error Responses', {
    description: 'Sends those answers to `error_responses`.',
    formerly: 'put-es-output-error-responses',
    default: 'false',
  }),
  allowsNotFound: property.boolean('Treat Not Found as Success', {
    description: 'Whether deleting a document that is not there succeeds.',
    formerly: ['put-es-not_found-is-error', 'put-es-json-not_found-is-error', 'put-es-record-not_found-is-error'],
    default: 'true',
  }),
  rejectsTo: property.oneOf('Route Rejected Documents To', ['errors', 'failure'], {
    description: 'With `failure`, as in the retired HTTP processors, `original` gets only what was indexed.',
    default: 'errors',
  }),
};

export const putDynamic = property.text('A URL parameter, `HEADER:name` or `BULK:name`', {
  description:
    "A parameter or a header of the request, or a member of each operation's metadata, such as `BULK:routing`.",
  expressions,
});

export const putDifferences = [
  'A host that does not answer, or answers 429, 502 or 504, means `retry`. If that is auto-terminated, the transaction rolls back.',
  'A document that is rejected because the server is busy is parked if `errors` is auto-terminated.',
];

export type PutSettings = Values<typeof putProperties, typeof putDynamic>;

export type PutRelationship = 'original' | 'successful' | 'errors' | 'failure' | 'retry' | 'error_responses';

export const putRelationships = ({ outputsErrors }: { outputsErrors: boolean }): PutRelationship[] => [
  'original',
  'successful',
  'errors',
  'failure',
  'retry',
  ...(outputsErrors ? (['error_responses'] as const) : []),
];

/** What both processors do around a bulk request. */
export class Indexer extends AddedProperties {
  private readonly settings: PutSettings;
  private readonly context: ProcessorContext;

  constructor(settings: PutSettings, context: ProcessorContext) {
    super(settings.dynamic);
    this.settings = settings;
    this.context = context;
  }

  /** Gives the answers for the operations that were rejected, by position. */
  async send(
    operations: readonly string[],
    options: RequestOptions,
    parent: FlowFile,
    to: Routes<PutRelationship>,
  ): Promise<Map<number, BulkItem>> {
    const { connection, allowsNotFound, logsErrors, outputsErrors } = this.settings;
    const { signal } = this.context.transaction;
    const answer = await connection.request({
      ...options,
      method: 'POST',
      path: '_bulk',
      body: operations.join(''),
      signal,
    });
    const items = [answer.items].flat().map((item) => (isJsonObject(item) ? Object.values(item)[0] : null));
    if (items.length !== operations.length || !items.every(isJsonObject)) {
      throw new Error('The answer does not tell what became of each document.');
    }
    const isRejected = ({ error, result }: BulkItem): boolean =>
      error != null || (!allowsNotFound && result === 'not_found');
    const rejected = new Map([...items.entries()].filter(([, item]) => isRejected(item)));
    this.context.progress();
    if (rejected.size > 0 && (logsErrors || outputsErrors)) {
      const text = prettyJson([...rejected.values()]);
      if (logsErrors) this.context.log.error(`Elasticsearch rejected documents: ${text}`);
      if (outputsErrors) to.error_responses(parent.child(text, ['elasticsearch.put.error.count'], [rejected.size]));
    }
    return rejected;
  }

  /** For a FlowFile that could not be read, or whose request failed as a whole. */
  fail(flowFile: FlowFile, error: unknown, to: Routes<PutRelationship>): void {
    routeError(flowFile, error, 'elasticsearch.put.error', this.context, to);
  }
}

/** The cause for rejected documents. Those that only came at a bad time must not be dropped with the faulty ones. */
export function rejection(items: readonly BulkItem[]): Error {
  const passing = items.find(({ status }) => status === 429 || Number(status) >= 500);
  const message = `Elasticsearch rejected a document: ${stringifyJson(passing ?? items[0]!)}`;
  return passing ? new DataLossError(message) : new Error(message);
}
