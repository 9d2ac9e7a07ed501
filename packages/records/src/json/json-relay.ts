import type { Column } from '../batch/column.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import { sameType } from '../schema/types.ts';
import type { RecordFormat, Relay } from '../services/records.ts';
import type { JsonReaderSettings } from './json-scanner.ts';

/** JSON objects with a member for every field. */
export const JSON_NOTATION = 'json';

const USUAL_LONGEST_STRING = 20 * 1024 * 1024;
const EXACT_KINDS = new Set(['string', 'boolean', 'int', 'long', 'bigint', 'float', 'double']);

/** What reading with `schema` makes of records that were `written` as JSON, where every value comes back as it was. */
export function relayJson(
  format: RecordFormat,
  written: Schema,
  schema: Schema,
  settings: JsonReaderSettings,
): Relay | undefined {
  const { startingField, longestString = Infinity } = settings;
  const isSame =
    written.fields.length === schema.fields.length &&
    schema.fields.every(({ name, type }, index) => {
      const other = written.fields[index]!;
      return other.name === name && sameType(other.type, type) && EXACT_KINDS.has(type.kind);
    });
  if (
    format.notation !== JSON_NOTATION ||
    !isSame ||
    startingField !== undefined ||
    longestString < USUAL_LONGEST_STRING
  )
    return undefined;
  return {
    schema,
    pass(batch) {
      const originals = batch.provenance.originals?.();
      for (let row = 0; originals && row < batch.length; row++) {
        if (!originals.isNull(row)) throw new Error('A record would be written as it was read.');
      }
      const { columns } = new RecordBatch(schema, batch.columns, batch.length).coerced();
      return new RecordBatch(schema, columns.map(withNulls), batch.length).withDefaults();
    },
  };
}

/** A field that a record lacks is written as null. */
function withNulls(column: Column): Column {
  for (let row = column.firstNull(); row >= 0 && row < column.length; row++) {
    if (column.isNull(row) && column.find(row) === undefined) return column.map(column.type, (value) => value ?? null);
  }
  return column;
}
