import { stringifyJson, type JsonObject } from '@headrace/expression/json';
import {
  property,
  type Content,
  type FlowFile,
  type ProcessorContext,
  type Routes,
  type Step,
  type Values,
} from '@headrace/sdk';
import type { BulkItem, RequestOptions } from './connection.ts';
import { fieldProperties, fieldReader, type DocumentFields } from './document-fields.ts';
import { documentsIn, INPUT_FORMATS, WITH_SEVERAL } from './json-documents.ts';
import { bulkLines, parseOptionalObject, withoutEmpty } from './operation.ts';
import { Indexer, rejection, type PutRelationship, type PutSettings } from './put.ts';

const expressions = 'flowfile';
const single = { format: ['Single JSON'] };

export const jsonProperties = {
  format: property.oneOf('Input Content Format', INPUT_FORMATS, {
    description: 'How the content holds its documents.',
    default: 'Single JSON',
  }),
  idAttribute: property.text('Identifier Attribute', {
    description: "The attribute that holds the document's id. Without one, the server makes it up.",
    formerly: ['put-es-json-id-attr', 'put-es-id-attr'],
    when: single,
  }),
  ...fieldProperties,
  suppression: property.oneOf(
    'Suppress Nulls',
    { 'never-suppress': 'Never Suppress', 'always-suppress': 'Always Suppress' },
    { description: 'Whether null and empty members are left out.', default: 'never-suppress', when: WITH_SEVERAL },
  ),
  script: property.parsed('Script', parseOptionalObject, {
    description: 'The script of an update or an upsert, as a JSON object.',
    formerly: ['el-rest-script', 'put-es-json-script'],
    expressions,
  }),
  scriptedUpsert: property.boolean('Scripted Upsert', {
    description: 'Whether the script also runs for a new document.',
    formerly: 'put-es-json-scripted-upsert',
    default: 'false',
    expressions,
  }),
  templates: property.parsed('Dynamic Templates', parseOptionalObject, {
    description: 'The dynamic template for each field, as a JSON object.',
    formerly: 'put-es-json-dynamic_templates',
    expressions,
  }),
  charset: property.charset('Character Set', {
    description: 'Of the content.',
    formerly: 'put-es-json-charset',
    default: 'UTF-8',
    expressions,
  }),
  mostFlowFiles: property.integer('Max FlowFiles Per Batch', {
    description: 'The most documents in one request.',
    formerly: ['Batch Size', 'put-es-record-batch-size', 'put-es-batch-size'],
    default: '100',
    min: 1,
    expressions: 'environment',
    when: single,
  }),
  mostBytes: property.dataSize('Max Batch Size', {
    description: 'A request is sent once it is about this large.',
    default: '10 MB',
    expressions: 'environment',
  }),
  outputsRequests: property.boolean('Output Bulk Request', {
    description: 'Sends the body of each request to `bulk_request`.',
    default: 'false',
  }),
};

type Settings = PutSettings & Omit<Values<typeof jsonProperties>, 'dynamic'>;
type To = Routes<PutRelationship | 'bulk_request'>;

interface Job {
  readonly flowFile: FlowFile;
  /** By the document's position in the FlowFile. */
  rejected?: Map<number, BulkItem>;
  failure?: unknown;
}

interface Request {
  readonly options: RequestOptions;
  /** The options as text, to compare. */
  readonly key: string;
  readonly entries: { readonly job: Job; readonly position: number; readonly lines: string }[];
  size: number;
}

export class JsonStep implements Step<keyof To> {
  private readonly settings: Settings;
  private readonly context: ProcessorContext;
  private readonly indexer: Indexer;
  private readonly fieldsOf: (document: JsonObject) => DocumentFields;

  constructor(settings: Settings, context: ProcessorContext) {
    this.settings = settings;
    this.context = context;
    this.indexer = new Indexer(settings, context);
    this.fieldsOf = fieldReader(settings);
  }

  async batch(flowFiles: readonly FlowFile[], to: To): Promise<void> {
    const jobs = flowFiles.map((flowFile): Job => ({ flowFile }));
    for (const request of this.requestsFor(jobs)) await this.send(request, to);
    for (const job of jobs) this.route(job, to);
  }

  private *requestsFor(jobs: readonly Job[]): Generator<Request, void> {
    const { format, mostFlowFiles, mostBytes } = this.settings;
    const mostEntries = format === 'Single JSON' ? mostFlowFiles : Infinity;
    let request: Request | undefined;
    for (const job of jobs) {
      try {
        const options = this.indexer.optionsFor(job.flowFile);
        const key = JSON.stringify(options);
        let position = 0;
        for (const lines of this.operationsOf(job.flowFile)) {
          if (request?.key !== key || request.size >= mostBytes || request.entries.length >= mostEntries) {
            if (request) yield request;
            request = { options, key, entries: [], size: 0 };
          }
          if (job.failure !== undefined) break;
          request.entries.push({ job, position: position++, lines });
          request.size += lines.length;
        }
      } catch (error) {
        job.failure ??= error;
      }
    }
    if (request) yield request;
  }

  private *operationsOf(flowFile: FlowFile): Generator<string, void> {
    const { settings } = this;
    const action = settings.action(flowFile);
    const common = {
      action,
      index: settings.index(flowFile),
      type: settings.type?.(flowFile),
      script: settings.script?.(flowFile),
      scriptedUpsert: settings.scriptedUpsert(flowFile),
      templates: settings.templates?.(flowFile),
      metadata: this.indexer.metadata.map(([name, value]) => [name, value(flowFile)] as const),
    };
    const isCopied = settings.format !== 'Single JSON' && (action === 'index' || action === 'create');
    const suppresses = isCopied ? settings.suppression === 'always-suppress' : settings.connection.suppressesEmpty;
    const givenId = settings.idAttribute ? flowFile.attribute(settings.idAttribute) : undefined;
    for (const read of this.documents(flowFile)) {
      const { id = givenId, index = common.index, document } = this.fieldsOf(read);
      yield bulkLines({ ...common, index, id, document: suppresses ? withoutEmpty(document) : document });
    }
  }

  private documents(flowFile: FlowFile): Iterable<JsonObject> {
    const { format, charset, action, indexField } = this.settings;
    if (format === 'Single JSON' && action(flowFile) === 'delete' && !indexField) return [{}];
    return documentsIn(flowFile.content, format, charset(flowFile));
  }

  private async send(request: Request, to: To): Promise<void> {
    const entries = request.entries.filter(({ job }) => job.failure === undefined);
    if (entries.length === 0) return;
    const operations = entries.map(({ lines }) => lines);
    const parent = entries[0]!.job.flowFile;
    if (this.settings.outputsRequests) {
      to.bulk_request(parent.child(operations.join(''), ['elasticsearch.bulk.operation.count'], [operations.length]));
    }
    try {
      for (const [at, item] of await this.indexer.send(operations, request.options, parent, to)) {
        const { job, position } = entries[at]!;
        (job.rejected ??= new Map()).set(position, item);
      }
    } catch (error) {
      for (const { job } of entries) job.failure = error;
    }
  }

  private route({ flowFile, rejected, failure }: Job, to: To): void {
    if (failure !== undefined) return this.indexer.fail(flowFile, failure, to);
    if (!rejected) {
      if (this.context.isConnected('successful')) to.successful(flowFile.child());
      return to.original(flowFile);
    }
    const items = [...rejected.values()];
    const marked = flowFile.withAttributes({
      'elasticsearch.bulk.error': stringifyJson(items.length > 1 ? items : items[0]!),
    });
    if (this.settings.rejectsTo === 'failure') return to.failure(marked, rejection(items));
    const isSingle = this.settings.format === 'Single JSON';
    const [accepted, refused] = isSingle ? [undefined, flowFile.content] : this.divide(flowFile, rejected);
    if (accepted?.size) to.successful(flowFile.child(accepted));
    to.errors(marked.child(refused), rejection(items));
    to.original(marked);
  }

  /** The documents that were accepted, and the others, each as lines. */
  private divide(flowFile: FlowFile, rejected: ReadonlyMap<number, unknown>): [Content, Content] {
    const [accepted, refused] = [this.context.newContent(), this.context.newContent()];
    let position = 0;
    for (const document of this.documents(flowFile)) {
      const out = rejected.has(position++) ? refused : accepted;
      out.writeText((out.size > 0 ? '\n' : '') + stringifyJson(document));
    }
    return [accepted.finish(), refused.finish()];
  }
}
