import { Column } from '../batch/column.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import { typeOfValue } from '../schema/inference.ts';
import { mergeSchemas } from '../schema/merge.ts';
import { field, perSchema, type Schema } from '../schema/schema.ts';
import { sameType, types, type DataType } from '../schema/types.ts';
import { coerce } from '../values/coerce.ts';
import type { RecordValue, Value } from '../values/value.ts';
import type { Vector } from './expression.ts';
import { afterSetting, isOfType, mergedType, typeToHold } from './fitting.ts';

const derived = perSchema(() => new WeakMap<DataType, Map<string, Schema>>());

/** The schema with a field added or retyped: the same object each time, and itself if nothing changes. */
export function withField(schema: Schema, name: string, wanted: DataType): Schema {
  const index = schema.indexOf(name);
  const former = schema.fields[index];
  const type = wanted.kind === 'any' ? (former?.type ?? types.string) : wanted;
  if (former?.type === type) return schema;
  let byName = derived(schema).get(type);
  if (byName === undefined) derived(schema).set(type, (byName = new Map()));
  let result = byName.get(name);
  if (result === undefined) {
    const fields = former ? schema.fields.with(index, { ...former, type }) : [...schema.fields, field(name, type)];
    byName.set(name, (result = former && sameType(former.type, type) ? schema : schema.withFields(fields)));
  }
  return result;
}

/** Replaces or adds a column. The writer converts it to `type`, or to what its own schema says. */
export function withColumn(batch: RecordBatch, name: string, column: Column, type: DataType): RecordBatch {
  const schema = withField(batch.schema, name, type);
  return batch.withColumn(schema.indexOf(name), column, schema);
}

const MIXED_KINDS = new Set(['choice', 'record', 'array', 'map']);

/** Like `withColumn`, with `declared` widened as far as the values need. `hint` is the type that most of them have. */
export function withValues(
  batch: RecordBatch,
  name: string,
  values: readonly (Value | undefined)[],
  declared: DataType,
  hint: DataType,
): RecordBatch {
  let type = declared;
  let actual = types.any;
  for (const value of values) {
    if (value === undefined || value === null || (actual === type && isOfType(value, type))) continue;
    type = typeToHold(value, type);
    actual = mergedType(actual, hint.kind !== 'choice' && isOfType(value, hint) ? hint : typeOfValue(value));
  }
  return withColumn(batch, name, Column.of(MIXED_KINDS.has(actual.kind) ? types.any : actual, values), type);
}

/** Sets a field of every record. A column that is only copied is not decoded. */
export function withVector(batch: RecordBatch, name: string, vector: Vector): RecordBatch {
  const type = afterSetting(batch.schema.field(name)?.type ?? types.any, vector.type);
  if (vector.column) return withColumn(batch, name, vector.column, type);
  const values: Value[] = [];
  for (let row = 0; row < batch.length; row++) values.push(vector.at(row) ?? null);
  return withValues(batch, name, values, type, vector.type);
}

/** At least one record, of any schemas, under a schema that has the fields of all. */
export function batchOfRecords(records: readonly RecordValue[]): RecordBatch {
  const schema = [...new Set(records.map((record) => record.schema))].reduce(mergeSchemas);
  const type = types.record(schema);
  return RecordBatch.fromRecords(
    schema,
    records.map((record) => coerce(record, type) as RecordValue),
  );
}
