import type { Content } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import type { ReadOptions, RecordReader } from '../services/records.ts';
import { WINDOW_SIZE } from './input-window.ts';
import type { Scanner } from './scanner.ts';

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
