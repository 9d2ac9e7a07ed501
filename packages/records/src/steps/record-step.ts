import {
  describeError,
  property,
  type ContentWriter,
  type FlowFile,
  type ProcessorContext,
  type Routes,
  type Step,
} from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import {
  RecordReaderFactory,
  RecordSetWriterFactory,
  type RecordFormat,
  type WriteOptions,
} from '../services/records.ts';
import { runTask, settled, type Awaitable, type Task } from './awaitable.ts';
import { RecordOutput } from './record-output.ts';

/** Spread these into a processor's properties. */
export const recordProperties = {
  reader: property.service('Record Reader', RecordReaderFactory, {
    description: 'Reads the incoming records.',
    formerly: 'record-reader',
    required: true,
  }),
  writer: property.service('Record Writer', RecordSetWriterFactory, {
    description: 'Writes the outgoing records.',
    formerly: 'record-writer',
    required: true,
  }),
};

/** One reading of one FlowFile. */
export interface RecordPass {
  /** For its attributes. */
  readonly flowFile: FlowFile;
  /** The schema of the batches that will come. */
  readonly schema: Schema;
  /** A new output through the job's writer. `emptySchema` is for one that gets no record; by default `schema`. */
  output(emptySchema?: Schema, options?: WriteOptions): RecordOutput;
}

export interface RecordConsumer<Relationship extends string> {
  /** `offset` is the number of records before this batch. */
  batch(batch: RecordBatch, offset: number): Awaitable<void>;
  /** After the last batch. Long work, such as writing sorted records, is a generator that yields now and then. */
  end?(): Awaitable<void> | Generator<void, void>;
  /** Once all went well and the outputs are finished. Route this FlowFile and its children, not the pass's. */
  route(flowFile: FlowFile, to: Routes<Relationship>): void;
}

export interface RecordJob<Relationship extends string> {
  readonly reader: RecordReaderFactory;
  readonly writer?: RecordSetWriterFactory | undefined;
  /**
   * Nothing outside a pass changes before `route`, so a pass may be dropped and begun again, or be run ahead by the
   * step before. It makes schema inference nearly free, and lets later batches widen an output's schema.
   */
  readonly repeatable?: boolean;
  /** It keeps no batch or column, only decoded values, after `batch` is done. Then readers reuse their memory. */
  readonly transient?: boolean;
  /** As in `ReadOptions`. */
  readonly lenient?: boolean;
  /** The attribute that gets the message when a FlowFile fails, if NiFi's processor writes one. */
  readonly errorAttribute?: string;
  /** Keep all state of a pass in the consumer. Whatever throws before `route` sends the FlowFile to `failure`. */
  begin(pass: RecordPass): RecordConsumer<Relationship>;
}

const BATCHES_PER_YIELD = 32;

/**
 * A processor's `create`: it reads each FlowFile's records, hands them to the job batch by batch, lets the engine run
 * now and then, and routes the FlowFile unchanged to `failure`, with the cause, if anything throws.
 */
export function recordStep<Relationship extends string>(
  context: ProcessorContext,
  job: RecordJob<Relationship | 'failure'>,
): Step<Relationship | 'failure'> {
  const newContent = (): ContentWriter => context.newContent();

  function* transform(flowFile: FlowFile, to: Routes<Relationship | 'failure'>): Task {
    let consumer;
    try {
      consumer = yield* consume(job, flowFile, newContent);
    } catch (error) {
      const { errorAttribute } = job;
      return to.failure(
        errorAttribute ? flowFile.withAttributes({ [errorAttribute]: describeError(error) }) : flowFile,
        error,
      );
    }
    consumer.route(flowFile, to);
  }

  return { transform: (flowFile, to) => runTask(transform(flowFile, to)) };
}

function* consume<Relationship extends string>(
  job: RecordJob<Relationship>,
  flowFile: FlowFile,
  newContent: () => ContentWriter,
): Task<RecordConsumer<Relationship>> {
  const { repeatable, transient, lenient } = job;
  const format = yield* settled(job.writer?.prepare(flowFile));
  const widened: Schema[] = [];
  for (let provisional = repeatable; ;) {
    const reader = yield* settled(job.reader.open(flowFile, { newContent, provisional, transient, lenient }));
    const pass = new Pass(flowFile, reader.schema, format, newContent, repeatable ? widened : undefined);
    try {
      const consumer = job.begin(pass);
      let offset = 0;
      for (let batch, count = 1; (batch = reader.read()); offset += batch.length, count++) {
        const done = consumer.batch(batch, offset);
        if (done !== undefined || count % BATCHES_PER_YIELD === 0) yield done;
      }
      const ending = consumer.end?.();
      if (ending instanceof Promise) yield ending;
      else if (ending) yield* ending;
      if (pass.finish()) return consumer;
    } catch (error) {
      if (!reader.isProvisional) throw error;
      provisional = false;
      widened.length = 0;
    }
  }
}

class Pass implements RecordPass {
  readonly flowFile: FlowFile;
  readonly schema: Schema;
  private readonly format: RecordFormat | undefined;
  private readonly newContent: () => ContentWriter;
  /** By output, the schemas that earlier passes found them to need. */
  private readonly widened: Schema[] | undefined;
  private readonly outputs: RecordOutput[] = [];
  private outgrown = false;

  constructor(
    flowFile: FlowFile,
    schema: Schema,
    format: RecordFormat | undefined,
    newContent: () => ContentWriter,
    widened: Schema[] | undefined,
  ) {
    this.flowFile = flowFile;
    this.schema = schema;
    this.format = format;
    this.newContent = newContent;
    this.widened = widened;
  }

  output(emptySchema = this.schema, options?: WriteOptions): RecordOutput {
    if (this.format === undefined) throw new Error('A job without a writer has no outputs.');
    const { widened } = this;
    const index = this.outputs.length;
    const onWidened = (schema: Schema): void => {
      widened![index] = schema;
      this.outgrown = true;
    };
    const settings = {
      single: options?.single,
      raw: options?.raw,
      schema: widened?.[index],
      onWidened: widened && onWidened,
    };
    return (this.outputs[index] = new RecordOutput(this.format, this.newContent, emptySchema, settings));
  }

  /** False if it must be done again, with wider schemas. */
  finish(): boolean {
    if (!this.outgrown) for (const output of this.outputs) output.finish();
    return !this.outgrown;
  }
}
