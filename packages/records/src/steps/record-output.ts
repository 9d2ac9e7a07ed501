import { DataLossError, type AttributeValue, type Content, type ContentWriter, type FlowFile } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import { mergeSchemas } from '../schema/merge.ts';
import type { Schema } from '../schema/schema.ts';
import type { RecordFormat, RecordSetWriter, WriteOptions } from '../services/records.ts';

export interface OutputOptions extends WriteOptions {
  /** The schema of the records, where their first batch does not tell all. */
  readonly schema?: Schema | undefined;
  /** Called, in place of an error, when a later batch has more than the inherited schema. Nothing more is written. */
  readonly onWidened?: ((schema: Schema) => void) | undefined;
}

const COMMON_NAMES = ['record.count', 'mime.type'];

/** One set of records on its way into a FlowFile. One that is abandoned needs no clean-up. */
export class RecordOutput {
  count = 0;
  readonly format: RecordFormat;
  private readonly newContent: () => ContentWriter;
  private readonly emptySchema: Schema;
  private readonly options: OutputOptions | undefined;
  private schema: Schema | undefined;
  private writer: RecordSetWriter | undefined = undefined;
  private out: ContentWriter | undefined = undefined;
  private content: Content | undefined = undefined;
  private outgrown = false;

  /** A format that inherits its schema takes that of the first batch, or `emptySchema` if none comes. */
  constructor(format: RecordFormat, newContent: () => ContentWriter, emptySchema: Schema, options?: OutputOptions) {
    this.format = format;
    this.newContent = newContent;
    this.emptySchema = emptySchema;
    this.options = options;
    this.schema = format.schema ?? options?.schema;
  }

  /** Roughly how many bytes are written so far. */
  get size(): number {
    return this.out?.size ?? 0;
  }

  write(batch: RecordBatch): void {
    if (batch.length === 0) return;
    this.schema ??= batch.schema;
    if (this.format.schema === undefined && batch.schema !== this.schema) this.admit(batch.schema);
    if (!this.outgrown) this.opened().write(this.options?.raw ? batch : batch.alignedTo(this.schema));
    this.count += batch.length;
  }

  /** The content; nothing may be written after it. */
  finish(): Content {
    return (this.content ??= this.opened().finish());
  }

  /** The FlowFile with this content, `record.count`, `mime.type` and the schema's attributes. */
  attachTo(flowFile: FlowFile): FlowFile {
    return describeRecords(flowFile.withContent(this.finish()), this.format, this.schema!, this.count);
  }

  private opened(): RecordSetWriter {
    this.schema ??= this.emptySchema;
    // A schema that cannot be described must fail before anything is routed.
    if (this.writer === undefined) this.format.attributes(this.schema);
    return (this.writer ??= this.format.open(this.schema, (this.out = this.newContent()), this.options));
  }

  private admit(schema: Schema): void {
    const merged = mergeSchemas(this.schema!, schema);
    if (merged === this.schema) return;
    if (this.options?.onWidened === undefined) {
      throw new DataLossError(
        `Record ${this.count + 1} or a later one does not fit the schema of those before it. Give the writer a schema.`,
      );
    }
    this.outgrown = true;
    this.options.onWidened((this.schema = merged));
  }
}

export function describeRecords(
  flowFile: FlowFile,
  format: RecordFormat,
  schema: Schema,
  count: AttributeValue,
): FlowFile {
  const described = flowFile.withValues(COMMON_NAMES, [count, format.mimeType]);
  const attributes = format.attributes(schema);
  return Object.keys(attributes).length === 0 ? described : described.withAttributes(attributes);
}
