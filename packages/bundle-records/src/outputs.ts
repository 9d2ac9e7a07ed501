import { recordAttributes, type RecordBatch } from '@headrace/records';

/** For `writes`, where a failure has no attribute of its own. */
export const outputAttributes = {
  'record.count': recordAttributes['record.count'],
  'mime.type': recordAttributes['mime.type'],
};

/** The records for which `test` holds, and the others. It is asked once for each, in order. */
export function divide(batch: RecordBatch, test: (row: number) => boolean): [RecordBatch, RecordBatch] {
  const chosen: number[] = [];
  const others: number[] = [];
  for (let row = 0; row < batch.length; row++) (test(row) ? chosen : others).push(row);
  return [pick(batch, chosen), pick(batch, others)];
}

/** `rows` rise. */
export const pick = (batch: RecordBatch, rows: readonly number[]): RecordBatch =>
  rows.length === batch.length ? batch : batch.select(rows);
