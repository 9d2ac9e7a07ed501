import { batchesOf, excerpt, RecordBatch, RecordValue, valueText, type RecordReader } from '@headrace/records';
import type { RecordPath } from '@headrace/records/path';
import { parseStatementList } from '../sql/statements.ts';
import { OPERATIONS, type Operation } from './row-plan.ts';
import type { Planner, TableWriter } from './table-writer.ts';

/** As Debezium's events name them: create, read, update, delete. */
const EVENT_CODES = new Map(Object.entries<Operation>({ C: 'INSERT', R: 'INSERT', U: 'UPDATE', D: 'DELETE' }));

export const operationNamed = (name: string): Operation | undefined =>
  OPERATIONS.find((each) => each === name.toUpperCase());

function operationAt(path: RecordPath, batch: RecordBatch, row: number, offset: number): Operation {
  const names = [...new Set(path.selectIn(batch, row).map(({ value }) => valueText(value).toUpperCase()))];
  const operation = names.length === 1 ? (operationNamed(names[0]!) ?? EVENT_CODES.get(names[0]!)) : undefined;
  if (operation) return operation;
  throw new Error(
    `Record ${offset + row + 1}: Statement Type Record Path gives ${excerpt(names.join(', '))}, not one of ${OPERATIONS.join(', ')}, c, r, u or d.`,
  );
}

/** Writes records that say themselves what is to be done, or whose data lies within them. */
export async function writeByPaths(
  writer: TableWriter,
  reader: RecordReader,
  planner: Planner,
  how: Operation | RecordPath,
  dataPath: RecordPath | undefined,
): Promise<void> {
  let offset = 0;
  for (const batch of batchesOf(reader)) {
    for (let row = 0; row < batch.length; row++) {
      const operation = typeof how === 'string' ? how : operationAt(how, batch, row, offset);
      const found = dataPath?.selectIn(batch, row).map(({ value }) => value);
      if (found === undefined) writer.addRow(planner(operation, batch.schema), batch, row, offset);
      else if (found.length === 0 || !found.every((value) => value instanceof RecordValue)) {
        throw new Error(`Record ${offset + row + 1}: Data Record Path must select one or more records.`);
      } else {
        for (const record of found) {
          const data = RecordBatch.fromRecords(record.schema, [record]).withDefaults();
          writer.addRow(planner(operation, record.schema), data, 0, offset + row);
        }
      }
    }
    offset += batch.length;
    await writer.flushIfFull();
  }
}

/** Runs the SQL that each record holds in a field. */
export async function writeStatements(
  writer: TableWriter,
  reader: RecordReader,
  field: string | undefined,
  isList: boolean,
): Promise<void> {
  if (!field) throw new Error('The statement type is SQL, so Field Containing SQL must be set.');
  let count = 0;
  for (const batch of batchesOf(reader)) {
    const column = batch.column(field);
    for (let row = 0; row < batch.length; row++) {
      const sql = column?.get(row);
      count++;
      if (typeof sql !== 'string' || sql === '') throw new Error(`Record ${count} has no SQL in the field "${field}".`);
      for (const statement of isList ? parseStatementList(sql) : [sql]) writer.addStatement(statement);
    }
    await writer.flushIfFull();
  }
}
