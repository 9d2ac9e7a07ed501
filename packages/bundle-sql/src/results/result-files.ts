import { randomUUID } from 'node:crypto';
import { RecordOutput, Schema, type RecordBatch } from '@headrace/records';
import {
  FlowFile,
  FlowFileSpool,
  type AttributeChanges,
  type ContentWriter,
  type ProcessorContext,
} from '@headrace/sdk';
import type { Receiver, ResultColumn, Rows } from '../drivers/connection.ts';
import { batchOf, resultField, type ResultField } from './result-fields.ts';
import type { ResultFormat } from './result-format.ts';

export interface ResultSettings {
  readonly format: ResultFormat;
  readonly parent: FlowFile | undefined;
  /** With 0, each result is one FlowFile. */
  readonly maxRows: number;
  /** Whether a result without rows still makes a FlowFile. */
  readonly keepsEmpty: boolean;
  /** Names the schema, where the database does not tell the table. */
  readonly tableName?: string;
  describe(rowCount: number, resultIndex: number): AttributeChanges;
}

/** Writes the results of a statement into FlowFiles as they arrive, and holds those in bounded memory. */
export class ResultFiles implements Receiver {
  readonly wantsTable: boolean;
  readonly flowFiles: FlowFileSpool;
  resultCount = 0;
  private readonly context: ProcessorContext;
  private readonly settings: ResultSettings;
  private readonly newContent: () => ContentWriter;
  private identifier: string | undefined;
  private fields: readonly ResultField[] = [];
  private schema = new Schema([]);
  private output: RecordOutput | undefined;

  constructor(context: ProcessorContext, settings: ResultSettings) {
    this.context = context;
    this.settings = settings;
    this.wantsTable = settings.format.typing.isAvro === true;
    this.newContent = () => context.newContent();
    this.flowFiles = new FlowFileSpool(this.newContent);
  }

  columns(columns: readonly ResultColumn[]): void {
    const { format, keepsEmpty } = this.settings;
    this.finish();
    this.resultCount++;
    this.fields = columns.map((column) => resultField(column, format.typing));
    this.schema = format.schemaOf(this.fields, columns[0]?.table || this.settings.tableName);
    if (keepsEmpty) this.opened();
  }

  rows(rows: Rows): void {
    this.write(batchOf(rows, this.fields, this.schema));
    this.context.progress();
  }

  /** Ends the FlowFile that is being written. */
  finish(): void {
    const { output, settings } = this;
    if (output === undefined) return;
    this.output = undefined;
    const flowFile = this.attach(output, settings.parent?.child() ?? FlowFile.create());
    const fragment = settings.maxRows > 0 && {
      'fragment.identifier': (this.identifier ??= randomUUID()),
      'fragment.index': this.flowFiles.length,
    };
    this.flowFiles.push(
      flowFile.withAttributes({ ...settings.describe(output.count, this.resultCount - 1), ...fragment }),
    );
  }

  /** The FlowFiles, with what is known only at the end. */
  *with(attributes: AttributeChanges): Generator<FlowFile, void> {
    for (const flowFile of this.flowFiles) yield flowFile.withAttributes(attributes);
  }

  /** The FlowFile with no rows and no columns as its content. */
  emptied(flowFile: FlowFile): FlowFile {
    this.schema = this.settings.format.schemaOf([], undefined);
    return this.attach(this.opened(), flowFile);
  }

  private write(batch: RecordBatch): void {
    const limit = this.settings.maxRows || Infinity;
    for (let start = 0; start < batch.length;) {
      const output = this.opened();
      const part = batch.slice(start, start + limit - output.count);
      output.write(part);
      start += part.length;
      if (output.count === limit) this.finish();
    }
  }

  private opened(): RecordOutput {
    return (this.output ??= new RecordOutput(this.settings.format.format, this.newContent, this.schema));
  }

  private attach(output: RecordOutput, flowFile: FlowFile): FlowFile {
    if (!this.settings.format.typing.isAvro && this.resultCount > 0) return output.attachTo(flowFile);
    return flowFile.withContent(output.finish()).withAttributes({ 'mime.type': output.format.mimeType });
  }
}
