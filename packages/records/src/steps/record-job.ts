import type { FlowFile, Routes } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import type { RecordFormat, RecordReaderFactory, RecordSetWriterFactory, WriteOptions } from '../services/records.ts';
import type { Awaitable } from './awaitable.ts';
import type { RecordOutput } from './record-output.ts';

/** One reading of one FlowFile. */
export interface RecordPass {
  /** For its attributes. */
  readonly flowFile: FlowFile;
  /** The schema of the batches that will come. */
  readonly schema: Schema;
  /** The job's writer, for outputs that are too many to keep until the pass ends. */
  readonly format: RecordFormat | undefined;
  /** A new output through the job's writer. `emptySchema` is for one that gets no record; by default `schema`. */
  output(emptySchema?: Schema, options?: WriteOptions): RecordOutput;
}

export interface RecordConsumer<Relationship extends string> {
  /** `offset` is the number of records before this batch. */
  batch(batch: RecordBatch, offset: number): Awaitable<void>;
  /** After the last batch. Long work, such as writing sorted records, is a generator that yields now and then. */
  end?(): Awaitable<void> | Generator<void, void>;
  /** Once all went well and the outputs are finished. Route this FlowFile and its children, not the pass's. */
  route(flowFile: FlowFile, to: Routes<Relationship>): void | Generator<void, void>;
}

export interface RecordJob<Relationship extends string> {
  readonly reader: RecordReaderFactory;
  readonly writer?: RecordSetWriterFactory | undefined;
  /**
   * Nothing outside a pass changes before `route`, so a pass may be dropped and begun again, or be run ahead by the
   * step before. It makes schema inference nearly free, and lets later batches widen an output's schema.
   */
  readonly repeatable?: boolean;
  /**
   * It keeps no batch or column, only decoded values, after `batch` is done. Then readers reuse their memory, and
   * a repeatable job can share a pass with the step before it.
   */
  readonly transient?: boolean;
  /** As in `ReadOptions`. */
  readonly lenient?: boolean;
  /** The attribute that gets the message when a FlowFile fails, if NiFi's processor writes one. */
  readonly errorAttribute?: string;
  /** Keep all state of a pass in the consumer. Whatever throws before `route` sends the FlowFile to `failure`. */
  begin(pass: RecordPass): RecordConsumer<Relationship>;
}
