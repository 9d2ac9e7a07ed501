import type { Column } from '../batch/column.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import { optionsOf, types, type DataType } from '../schema/types.ts';
import { RecordValue, type Value } from '../values/value.ts';

/** One result of a RecordPath: a value, and where it stands. */
export interface Selected {
  readonly value: Value;
  /** The type of its field. As in NiFi, most functions keep that of their subject, whatever they make of the value. */
  readonly type: DataType;
  /** The name of its field; for an element, that of the array or map. */
  readonly name: string;
  readonly parent: Selected | undefined;
  /** Set for an element of an array or a map. */
  readonly key: number | string | undefined;
}

export const selected = (
  value: Value,
  type: DataType,
  name: string,
  parent?: Selected,
  key?: number | string,
): Selected => ({ value, type, name, parent, key });

export const rootOf = (record: RecordValue): Selected => selected(record, types.record(record.schema), 'root');

/** A record of a batch, of which only the fields that a path reads are decoded. */
export class RowRoot implements Selected {
  readonly batch: RecordBatch;
  readonly row: number;
  readonly name = 'root';
  readonly parent = undefined;
  readonly key = undefined;
  private lastColumn: Column | undefined = undefined;
  private lastValue: Value = null;

  constructor(batch: RecordBatch, row: number) {
    this.batch = batch;
    this.row = row;
  }

  /** Its value in a column. The last is remembered, because what a path goes through is often changed next. */
  read(column: Column): Value {
    if (column !== this.lastColumn) {
      this.lastValue = column.get(this.row);
      this.lastColumn = column;
    }
    return this.lastValue;
  }

  get value(): RecordValue {
    return this.batch.select([this.row]).records()[0]!;
  }

  get type(): DataType {
    return types.record(this.batch.schema);
  }
}

/** The schema of a selected record, or undefined for any other value. */
export function schemaOf(node: Selected): Schema | undefined {
  if (node instanceof RowRoot) return node.batch.schema;
  return node.value instanceof RecordValue ? node.value.schema : undefined;
}

/** The schema that a field of this type has if it holds a record. */
export function declaredSchema(type: DataType): Schema | undefined {
  for (const option of optionsOf(type)) if (option.kind === 'record') return option.schema;
  return undefined;
}

export function fieldOf(node: Selected, schema: Schema, index: number): Selected {
  const { name, type } = schema.fields[index]!;
  const value = node instanceof RowRoot ? node.read(node.batch.columns[index]!) : (node.value as RecordValue).at(index);
  return selected(value, type, name, node);
}

/** A field that is not there is selected all the same, as a null, so that it can be set. */
export function childOf(node: Selected, name: string): Selected {
  const schema = schemaOf(node);
  const index = schema?.indexOf(name) ?? -1;
  if (index >= 0) return fieldOf(node, schema!, index);
  return selected(null, (schema ? undefined : declaredSchema(node.type)?.field(name)?.type) ?? types.any, name, node);
}

/** The places from a field of the root record down to this one. */
export function routeTo(place: Selected): Selected[] {
  let depth = 0;
  for (let at = place; at.parent !== undefined; at = at.parent) depth++;
  const route = new Array<Selected>(depth);
  for (let at = place; depth > 0; at = at.parent!) route[--depth] = at;
  return route;
}
