import { prettyJson, stringifyJson } from '@headrace/expression/json';
import {
  DataLossError,
  describeError,
  type FlowFile,
  property,
  type PerFlowFile,
  type ProcessorContext,
  type Routes,
  type Values,
} from '@headrace/sdk';
import { ElasticsearchConnection, UnavailableError, type BulkItem, type RequestOptions } from './connection.ts';
import { parseAction } from './operation.ts';

const expressions = 'flowfile';
const HEADER = 'HEADER:';
const METADATA = 'BULK:';

export const putProperties = {
  connection: property.service('Client Service', ElasticsearchConnection, {
    description: 'The Elasticsearch to use.',
    formerly: 'el-rest-client-service',
    required: true,
  }),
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
export class Indexer {
  /** The properties that add to each operation's metadata, by the member's name. */
  readonly metadata: [string, PerFlowFile<string>][] = [];
  private readonly headers: [string, PerFlowFile<string>][] = [];
  private readonly parameters: [string, PerFlowFile<string>][] = [];
  private readonly settings: PutSettings;
  private readonly context: ProcessorContext;

  constructor(settings: PutSettings, context: ProcessorContext) {
    this.settings = settings;
    this.context = context;
    for (const [name, value] of settings.dynamic) {
      if (name.startsWith(METADATA)) this.metadata.push([name.slice(METADATA.length).trim(), value]);
      else if (name.startsWith(HEADER)) this.headers.push([name.slice(HEADER.length).trim().toLowerCase(), value]);
      else this.parameters.push([name, value]);
    }
  }

  optionsFor(flowFile: FlowFile): RequestOptions {
    const evaluate = (all: typeof this.headers): Record<string, string> =>
      Object.fromEntries(
        all.map(([name, value]) => [name, value(flowFile)] as const).filter(([, text]) => text.trim()),
      );
    return { headers: evaluate(this.headers), parameters: evaluate(this.parameters) };
  }

  /** Gives the answers for the operations that were rejected, by position. */
  async send(
    operations: readonly string[],
    options: RequestOptions,
    parent: FlowFile,
    to: Routes<PutRelationship>,
  ): Promise<Map<number, BulkItem>> {
    const { connection, allowsNotFound, logsErrors, outputsErrors } = this.settings;
    const items = await connection.bulk(operations, options, this.context.transaction.signal);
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
    const isPassing = error instanceof UnavailableError;
    if (isPassing && !this.context.isConnected('retry')) throw error;
    const failed = flowFile.withAttributes({ 'elasticsearch.put.error': describeError(error) });
    if (isPassing) to.retry.penalized(failed, error);
    else to.failure(failed, error);
  }
}

/** The cause for rejected documents. Those that only came at a bad time must not be dropped with the faulty ones. */
export function rejection(items: readonly BulkItem[]): Error {
  const passing = items.find(({ status }) => status === 429 || Number(status) >= 500);
  const message = `Elasticsearch rejected a document: ${stringifyJson(passing ?? items[0]!)}`;
  return passing ? new DataLossError(message) : new Error(message);
}
