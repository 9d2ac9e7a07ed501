import type { ContentWriter, FlowFile } from '@headrace/sdk';
import type { Schema } from '../schema/schema.ts';
import type { RecordFormat, WriteOptions } from '../services/records.ts';
import { settled, type Task } from './awaitable.ts';
import type { RecordConsumer, RecordJob, RecordPass } from './record-job.ts';
import { RecordOutput } from './record-output.ts';

const BATCHES_PER_YIELD = 64;

/** Reads a FlowFile into a job's consumer, as often as it takes. With `mayShare`, the next step may take part. */
export function* consume<Relationship extends string>(
  job: RecordJob<Relationship>,
  flowFile: FlowFile,
  newContent: () => ContentWriter,
  mayShare: boolean,
): Task<{ consumer: RecordConsumer<Relationship>; pass: Pass }> {
  const { repeatable, transient, lenient } = job;
  const format = yield* settled(job.writer?.prepare(flowFile));
  const widened: Schema[] = [];
  for (let hopeful = repeatable === true; ;) {
    const reader = yield* settled(job.reader.open(flowFile, { newContent, provisional: hopeful, transient, lenient }));
    const pass = new Pass(flowFile, reader.schema, format, newContent, repeatable ? widened : undefined);
    pass.mayShare = hopeful && mayShare;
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
      if (pass.finish()) return { consumer, pass };
    } catch (error) {
      if (!reader.isProvisional && !pass.isShared) throw error;
      hopeful = false;
      widened.length = 0;
    }
  }
}

export class Pass implements RecordPass {
  readonly flowFile: FlowFile;
  readonly schema: Schema;
  /** Whether the next step may run within this pass, and whether it does. An error may then be that step's. */
  mayShare = false;
  isShared = false;
  readonly format: RecordFormat | undefined;
  readonly newContent: () => ContentWriter;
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

  get firstOutput(): RecordOutput | undefined {
    return this.outputs[0];
  }

  /** False if it must be done again, with wider schemas. */
  finish(): boolean {
    if (!this.outgrown) for (const output of this.outputs) output.finish();
    return !this.outgrown;
  }
}
