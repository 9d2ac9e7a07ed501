import {
  Column,
  field,
  isIntegerType,
  mergeTypes,
  RecordBatch,
  sameType,
  Schema,
  typeOfValue,
  typeOfValues,
  types,
  type DataType,
  type Value,
} from '@headrace/records';
import { property, type FlowFile, type PerFlowFile } from '@headrace/sdk';
import { QueryError } from './errors.ts';
import type { Chunk } from './operators/chunk.ts';
import type { Output, Plan } from './planning/scope.ts';

export const decimalProperties = {
  precision: property.integer('Default Decimal Precision', {
    description: 'The digits that the schema gives a computed decimal. It gets more if a value needs them.',
    formerly: 'dbf-default-precision',
    default: '10',
    min: 0,
    expressions: 'flowfile',
  }),
  scale: property.integer('Default Decimal Scale', {
    description:
      'The digits after the point that the schema gives a computed decimal. It gets more if a value needs them.',
    formerly: 'dbf-default-scale',
    default: '0',
    min: 0,
    expressions: 'flowfile',
  }),
};

export const defaultDecimal = (
  { precision, scale }: { readonly precision: PerFlowFile<number>; readonly scale: PerFlowFile<number> },
  flowFile: FlowFile,
): DataType => types.decimal(Math.max(precision(flowFile), scale(flowFile), 1), scale(flowFile));

const schemas = new WeakMap<Plan, Schema>();

/** Turns a plan's chunks into records. A computed field's type widens as far as its values need, so that none is changed. */
export class Result {
  schema: Schema;
  private readonly outputs: readonly Output[];
  /** The fields of which nothing is known until a value comes. */
  private readonly open: boolean[];

  constructor(plan: Plan, decimal: DataType) {
    const { outputs } = plan;
    const isUnsized = ({ type }: Output): boolean => type.kind === 'decimal' && type.precision === 0;
    const typeOf = (output: Output): DataType => {
      const { type, isCopy } = output;
      if (type.kind === 'float' && !isCopy) return types.double;
      return isUnsized(output) ? decimal : type.kind === 'any' ? types.string : type;
    };
    this.outputs = outputs;
    this.open = outputs.map(({ type }) => type.kind === 'any');
    this.schema =
      schemas.get(plan) ??
      new Schema(outputs.map((each) => field(each.name, typeOf(each), { nullable: !each.required })));
    if (schemas.has(plan)) return;
    const twice = outputs.find(({ name }, index) => this.schema.indexOf(name) !== index);
    if (twice) throw new QueryError(`The result has two columns called "${twice.name}". Rename one with AS.`);
    if (!outputs.some(isUnsized)) schemas.set(plan, this.schema);
  }

  batchOf(chunk: Chunk): RecordBatch {
    const columns = this.outputs.map((output, index) => {
      const column = chunk.column(index);
      if (output.isCopy)
        return sameType(column.type, output.type) ? withNulls(column) : Column.of(output.type, column.values());
      const values = column.values();
      const type = this.widen(index, values);
      const isMixed = output.type.kind === 'any' || ['array', 'map', 'record', 'choice'].includes(type.kind);
      return Column.of(isMixed ? types.any : type, values);
    });
    return new RecordBatch(this.schema, columns, chunk.length);
  }

  private widen(index: number, values: readonly Value[]): DataType {
    const { fields } = this.schema;
    const { type } = fields[index]!;
    const isFirst = this.open[index] && values.some((value) => value !== null);
    if (isFirst) this.open[index] = false;
    const wider = isFirst
      ? typeOfValues(values)
      : this.outputs[index]!.type.kind === 'any'
        ? holding(type, values)
        : typeToHold(type, values);
    if (wider !== type) this.schema = new Schema(fields.with(index, { ...fields[index]!, type: wider }));
    return wider;
  }
}

function holding(type: DataType, values: readonly Value[]): DataType {
  let wider = type;
  for (const value of values) if (value !== null) wider = mergeTypes(wider, typeOfValue(value));
  return sameType(wider, type) ? type : wider;
}

/** For values that are of the sort of `type`, but may be beyond its range. */
function typeToHold(type: DataType, values: readonly Value[]): DataType {
  if (type.kind === 'byte' || type.kind === 'short') {
    const bound = type.kind === 'byte' ? 128 : 32_768;
    return values.every((value) => (value as number) >= -bound && (value as number) < bound)
      ? type
      : holding(type, values);
  }
  if (isIntegerType(type))
    return values.every(
      (value) => value === null || (typeof value === 'number' && (type.kind !== 'int' || (value | 0) === value)),
    )
      ? type
      : holding(type, values);
  return type.kind === 'decimal' || type.kind === 'array' ? holding(type, values) : type;
}

/** SQL does not tell a missing field from a null. */
function withNulls(column: Column): Column {
  for (let row = column.firstNull(); row >= 0 && row < column.length; row++)
    if (column.isNull(row) && column.find(row) === undefined) return Column.of(column.type, column.values());
  return column;
}
