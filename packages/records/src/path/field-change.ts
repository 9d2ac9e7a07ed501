import { packedMap } from '../batch/packed-map.ts';
import { RecordBatch } from '../batch/record-batch.ts';
import { perSchema, type Schema } from '../schema/schema.ts';
import { TextCache } from '../schema/text-cache.ts';
import { types, type DataType } from '../schema/types.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';

const changes = new TextCache<FieldChange>();

/** Renames a field in every record that has it, or without a new name removes it. `names` pass through arrays and maps. */
export function changeField(batch: RecordBatch, names: readonly string[], newName: string | undefined): RecordBatch {
  const change = changes.get(JSON.stringify([newName, ...names]), () => new FieldChange(names, newName));
  const schema = change.schema(batch.schema);
  if (schema === batch.schema) return batch;
  const columns = change.members(batch.schema, batch.columns, (column, inner) =>
    column.map(inner.type(column.type), (value) => value && inner.value(value)),
  );
  return new RecordBatch(schema, columns, batch.length);
}

class FieldChange {
  private readonly name: string;
  private readonly newName: string | undefined;
  private readonly inner: FieldChange | undefined;

  constructor([name, ...rest]: readonly string[], newName: string | undefined) {
    this.name = name!;
    this.newName = newName;
    this.inner = rest.length > 0 ? new FieldChange(rest, newName) : undefined;
  }

  readonly schema = perSchema((schema: Schema): Schema => {
    const { name, newName, inner } = this;
    const index = schema.indexOf(name);
    const field = schema.fields[index];
    if (field === undefined || (inner === undefined && newName === field.name)) return schema;
    if (inner === undefined && newName === undefined) return schema.withFields(schema.fields.toSpliced(index, 1));
    if (inner === undefined && ![-1, index].includes(schema.indexOf(newName!))) throw nameTaken(name, newName!);
    const changed = inner ? { ...field, type: inner.type(field.type) } : { ...field, name: newName! };
    const result = schema.withFields(schema.fields.with(index, changed));
    return result.equals(schema) ? schema : result;
  });

  /** The columns of a batch, or the values of a record, to go with the changed schema. */
  members<T>(schema: Schema, members: readonly T[], within: (member: T, inner: FieldChange) => T): readonly T[] {
    const index = schema.indexOf(this.name);
    if (this.inner) return members.with(index, within(members[index]!, this.inner));
    if (this.newName !== undefined) return members;
    // Several times as fast as toSpliced.
    const kept: T[] = [];
    for (let at = 0; at < members.length; at++) if (at !== index) kept.push(members[at]!);
    return kept;
  }

  type(type: DataType): DataType {
    if (type.kind === 'record') return types.record(this.schema(type.schema));
    if (type.kind === 'choice') return types.choice(type.options.map((option) => this.type(option)));
    return type.kind === 'array' || type.kind === 'map' ? { ...type, element: this.type(type.element) } : type;
  }

  value(value: Value): Value {
    if (isArrayValue(value)) return packedMap(value, (item) => this.value(item));
    if (isMapValue(value)) return new Map([...value].map(([key, item]) => [key, this.value(item)]));
    if (!(value instanceof RecordValue)) return value;
    const schema = this.schema(value.schema);
    if (schema === value.schema) return value;
    return new RecordValue(schema, this.members(value.schema, value.values, changeMember));
  }
}

const changeMember = (member: Value | undefined, change: FieldChange): Value | undefined =>
  member && change.value(member);

export const nameTaken = (name: string, newName: string): Error =>
  new Error(`The field "${name}" cannot be renamed: there is a field "${newName}" already.`);
