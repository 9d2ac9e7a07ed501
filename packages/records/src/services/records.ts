import { serviceType, type Content, type ContentWriter, type FlowFile } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import type { Awaitable } from '../steps/awaitable.ts';

export interface ReadOptions {
  /** Room for a reader that must first transcode or unpack its input. A processor's context has it. */
  readonly newContent?: () => ContentWriter;
  /**
   * The caller can start over. So a reader may infer its schema from the first records alone, if it says so in
   * `isProvisional`.
   */
  readonly provisional?: boolean;
  /** The caller is done with each batch before it asks for the next, so the reader may reuse its memory. */
  readonly transient?: boolean;
  /** For validation: a value that does not suit its field is passed on as it is, in a column of type `any`, and unknown fields are kept as extras. */
  readonly lenient?: boolean;
}

/** The records of one FlowFile, to be read once. It holds nothing that needs closing. */
export interface RecordReader {
  readonly schema: Schema;
  /** `read` will throw if a later record widens the schema. After any error, open it again without `provisional`. */
  readonly isProvisional?: boolean;
  /**
   * The next batch, of `schema`, never empty and of bounded size (a thousand records or so); undefined at the end.
   * Every field in it has been checked, and defaults are filled in. Throws a `MalformedRecordError` that gives the line.
   */
  read(): RecordBatch | undefined;
}

export interface RecordReaderFactory {
  /** Makes a promise only if it must, for a remote schema or a first import. Use `andThen`. */
  open(flowFile: FlowFile, options?: ReadOptions): Awaitable<RecordReader>;
  /**
   * For running adjacent steps as one pass. What this reader would make of records written in `format` under
   * `schema`, without the bytes; undefined unless that is known exactly and writing them cannot fail.
   */
  relay?(flowFile: FlowFile, format: RecordFormat, schema: Schema): Relay | undefined;
}

export interface Relay {
  readonly schema: Schema;
  /** Throws if these records would not come through the bytes unchanged. */
  pass(batch: RecordBatch): RecordBatch;
}

export interface WriteOptions {
  /** One record that stands alone, such as a message: JSON has no array around it. */
  readonly single?: boolean;
  /** For invalid records: values are written as they are, with their extras, whatever the schema says. */
  readonly raw?: boolean;
}

/** Writes one set of records. Processors use it through `RecordOutput`. */
export interface RecordSetWriter {
  /**
   * The batch is aligned to the writer's schema, but its columns may be of other types: call `coerced`. It may be
   * gone once this returns, so keep only decoded values.
   */
  write(batch: RecordBatch): void;
  finish(): Content;
}

/** A writer's settings, as they are for one FlowFile. */
export interface RecordFormat {
  readonly mimeType: string;
  /** The schema that it is set to write. Undefined if it inherits that of the records. */
  readonly schema: Schema | undefined;
  /** Set where the bytes are in a common notation with nothing around them, so that a reader can `relay`. */
  readonly notation?: string | undefined;
  /** Whether it can follow `WriteOptions.raw`. */
  readonly writesRaw?: boolean | undefined;
  open(schema: Schema, out: ContentWriter, options?: WriteOptions): RecordSetWriter;
  /** What the Schema Write Strategy adds to the FlowFile. */
  attributes(schema: Schema): Readonly<Record<string, string>>;
}

export interface RecordSetWriterFactory {
  /** Makes a promise only if it must. A source has no FlowFile to give. */
  prepare(flowFile?: FlowFile): Awaitable<RecordFormat>;
}

export const RecordReaderFactory = serviceType<RecordReaderFactory>(
  'org.apache.nifi.serialization.RecordReaderFactory',
);

export const RecordSetWriterFactory = serviceType<RecordSetWriterFactory>(
  'org.apache.nifi.serialization.RecordSetWriterFactory',
);

/** A reader over batches that a generator makes, for formats with plain values. */
export function readerOf(schema: Schema, batches: Iterable<RecordBatch>): RecordReader {
  const iterator = batches[Symbol.iterator]();
  return { schema, read: () => (iterator.next().value as RecordBatch | undefined)?.withDefaults() };
}

export function* batchesOf(reader: RecordReader): Generator<RecordBatch, void> {
  for (let batch = reader.read(); batch !== undefined; batch = reader.read()) yield batch;
}
