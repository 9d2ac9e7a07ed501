import type { Content } from '@headrace/sdk';
import { ByteColumn } from '../batch/byte-column.ts';
import { CellSource } from '../batch/cells.ts';
import * as Form from '../batch/form.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import type { DataType } from '../schema/types.ts';
import type { ReadOptions, RecordReader } from '../services/records.ts';
import type { Value } from '../values/value.ts';
import { InputWindow, WINDOW_SIZE } from './input-window.ts';

/** What the cells of one batch are read from. */
export interface ScannedRows {
  readonly length: number;
  readonly source: CellSource;
  /** The cells at `index` of each row. */
  column(index: number, type: DataType): ByteColumn;
}

/** Finds and checks the cells of a text format, a window at a time. */
export abstract class Scanner {
  protected readonly window: InputWindow;
  /** The start of the next row. */
  protected position: number;
  protected source!: CellSource;
  private readonly transient: boolean;
  private exhausted = false;
  private done = false;

  constructor(content: Content, transient: boolean) {
    this.window = new InputWindow(content, transient);
    this.position = this.window.origin;
    this.transient = transient;
  }

  /** The next rows, of `width` cells each; undefined at the end. */
  next(width: number): ScannedRows | undefined {
    const { window } = this;
    const stride = width * 2;
    while (!this.done && stride > 0) {
      // A row that was cut off may have been changed in place, so it is read afresh.
      if (this.exhausted && window.isLast) break;
      if (this.exhausted) this.advance();
      if (window.cells.length < stride) window.cells = new Int32Array(stride);
      const source = (this.source = new CellSource(window.bytes, window.view, this.position, window.end));
      const limit = Math.floor(window.cells.length / stride);
      const length = this.scan(limit);
      this.exhausted = length < limit;
      if (length > 0) {
        const cells = this.transient ? window.cells : window.cells.slice(0, length * stride);
        return {
          length,
          source,
          column: (index, type) => new ByteColumn(type, length, source, cells, index * 2, stride),
        };
      }
    }
    this.close();
    return undefined;
  }

  close(): void {
    this.done = true;
    this.window.release();
  }

  /** Fills in the cells of up to `limit` rows that lie whole in the window, moves past them, and counts them. */
  protected abstract scan(limit: number): number;

  protected advance(): void {
    this.window.advance(this.position);
    this.position = 0;
  }

  protected store(cell: number, value: Value | undefined): void {
    const { cells } = this.window;
    if (value === undefined || value === null) {
      cells[cell + 1] = value === null ? Form.nil : Form.missing;
    } else {
      cells[cell] = this.source.values.push(value) - 1;
      cells[cell + 1] = Form.value;
    }
  }
}

/** A format's side of inference. Values that plainly fit the schema so far are skipped, which makes a survey fast. */
export interface SchemaSurvey {
  schema(): Schema;
  /** Widens the schema by the first batch or by all of them, and counts the records. */
  survey(all: boolean): number;
  /** With `watch`, `read` throws on a value that would widen the schema. */
  reader(schema: Schema, watch: boolean): () => RecordBatch | undefined;
}

export const schemaWidened = (): Error => new Error('A later record widens the inferred schema.');

export function inferringReader(
  content: Content,
  options: ReadOptions | undefined,
  format: SchemaSurvey,
): RecordReader {
  const isProvisional = options?.provisional === true;
  // A value that was skipped may not fit a later, wider type exactly, so a survey that widens anything is repeated.
  const settle = (all: boolean): Schema => {
    for (let schema = format.schema(); ;) {
      const before = schema;
      const count = format.survey(all);
      schema = format.schema();
      if (count <= 1 || schema.equals(before)) return schema;
    }
  };
  if (isProvisional || content.size > WINDOW_SIZE) {
    const sampled = settle(false);
    if (isProvisional) return { schema: sampled, isProvisional, read: format.reader(sampled, true) };
  }
  const schema = settle(true);
  return { schema, read: format.reader(schema, false) };
}

export function countRows(scanner: Scanner, width: number, all: boolean): number {
  let count = 0;
  for (let rows = scanner.next(width); rows; rows = all ? scanner.next(width) : undefined) count += rows.length;
  scanner.close();
  return count;
}
