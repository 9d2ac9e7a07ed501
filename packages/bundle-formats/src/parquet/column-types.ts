import {
  coerce,
  Decimal,
  field,
  integerValue,
  type Moment,
  RecordValue,
  Schema,
  types,
  valueText,
  type DataType,
  type Value,
} from '@headrace/records';
import { shortestFloat } from '@headrace/java-compat';
import { decimalFromBytes, momentFromCount } from '@headrace/records/avro';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { asBuffer } from './codecs.ts';

/** The record type of a Parquet column, and how to get its values from stored ones that are not null. */
export interface Reading {
  readonly type: DataType;
  readonly convert: (stored: never) => Value;
}

export interface ReadingOptions {
  /** The file was written from an Avro schema, which stores a union as a group. */
  readonly fromAvro: boolean;
  /** The repeated group of a list is the item, even where it only holds one. */
  readonly wrapsItems: boolean;
}

type Group = Readonly<Record<string, never>>;

const UNITS_PER_MILLI: Readonly<Record<string, number>> = { MILLIS: 1, MICROS: 1000, NANOS: 1_000_000 };

const whole = (stored: number | bigint): number | bigint =>
  typeof stored === 'bigint' ? integerValue(stored) : stored;
const same = (stored: Value): Value => stored;

export const converted = ({ convert }: Reading, stored: unknown): Value =>
  stored === null || stored === undefined ? null : convert(stored as never);

export const isText = ({ converted_type, logical_type }: SchemaElement): boolean =>
  /^(?:UTF8|STRING|ENUM|JSON)$/.test(logical_type?.type ?? converted_type ?? '');

function temporal(kind: Moment['kind'], unit: string): Reading {
  const perMilli = UNITS_PER_MILLI[unit] ?? 1;
  const type = kind === 'date' ? types.date : { kind, micros: perMilli > 1 };
  return { type, convert: (count: number | bigint) => momentFromCount(kind, whole(count), perMilli) };
}

function leaf(element: SchemaElement): Reading {
  const { type, converted_type: legacy = '', logical_type: logical } = element;
  if (isText(element)) return { type: types.string, convert: same };
  if (type === 'INT96') return temporal('timestamp', 'NANOS');
  const [name, unit = ''] =
    logical && 'unit' in logical ? [logical.type, logical.unit] : logical ? [logical.type] : legacy.split('_');
  if (name === 'DATE' || name === 'TIME' || name === 'TIMESTAMP')
    return temporal(name.toLowerCase() as Moment['kind'], unit);
  if (name === 'UUID') return { type: types.uuid, convert: (bytes: Uint8Array) => coerce(bytes, types.uuid) };
  if (name === 'FLOAT16')
    return { type: types.float, convert: (bytes: Uint8Array) => shortestFloat(parseFloat16(bytes)!) };
  if (name === 'DECIMAL') {
    const { precision = 38, scale = 0 } = logical?.type === 'DECIMAL' ? logical : element;
    const convert = (stored: Uint8Array | number | bigint): Value =>
      stored instanceof Uint8Array ? decimalFromBytes(asBuffer(stored), scale) : new Decimal(BigInt(stored), scale);
    return { type: types.decimal(precision, scale), convert };
  }
  const isUnsigned = name === 'UINT' || (logical?.type === 'INTEGER' && !logical.isSigned);
  switch (type) {
    case 'BOOLEAN':
      return { type: types.boolean, convert: Boolean };
    case 'INT32':
      return isUnsigned
        ? { type: types.long, convert: (stored: number) => stored >>> 0 }
        : { type: types.int, convert: same };
    case 'INT64':
      return isUnsigned
        ? { type: types.bigint, convert: (stored: bigint) => whole(BigInt.asUintN(64, stored)) }
        : { type: types.long, convert: whole };
    case 'FLOAT':
      return { type: types.float, convert: shortestFloat };
    case 'DOUBLE':
      return { type: types.double, convert: same };
    default:
      return { type: types.bytes, convert: same };
  }
}

const listOf = (item: Reading, nullable: boolean): Reading => ({
  type: types.array(item.type, nullable),
  convert: (items: unknown[]) => items.map((each) => converted(item, each)),
});

const within = (name: string, reading: Reading): Reading => ({
  type: reading.type,
  convert: (group: Group) => converted(reading, group[name]),
});

const isOptional = ({ element }: SchemaTree): boolean => element.repetition_type === 'OPTIONAL';

export function readingOf(node: SchemaTree, options: ReadingOptions): Reading {
  return node.element.repetition_type === 'REPEATED' ? listOf(single(node, options), false) : single(node, options);
}

export const fieldsOf = ({ children, element }: SchemaTree, readings: readonly Reading[]): Schema =>
  new Schema(
    children.map((child, index) => field(child.element.name, readings[index]!.type, { nullable: isOptional(child) })),
    { name: element.name },
  );

function single(node: SchemaTree, options: ReadingOptions): Reading {
  const { element, children } = node;
  const [first] = children;
  if (first === undefined) return leaf(element);
  const kind =
    children.length === 1 &&
    first.element.repetition_type === 'REPEATED' &&
    (element.logical_type?.type ?? element.converted_type);
  if (kind === 'LIST') return within(first.element.name, list(first, options));
  if ((kind === 'MAP' || kind === 'MAP_KEY_VALUE') && first.children.length === 2)
    return within(first.element.name, map(first, options));
  const readings = children.map((child) => readingOf(child, options));
  const names = children.map((child) => child.element.name);
  const valuesOf = (group: Group): Value[] =>
    readings.map((reading, index) => converted(reading, group[names[index]!]));
  if (
    options.fromAvro &&
    names.length > 1 &&
    children.every((child, index) => isOptional(child) && names[index] === `member${index}`)
  ) {
    return {
      type: types.choice(readings.map(({ type }) => type)),
      convert: (group: Group) => valuesOf(group).find((value) => value !== null) ?? null,
    };
  }
  const schema = fieldsOf(node, readings);
  return { type: types.record(schema), convert: (group: Group) => new RecordValue(schema, valuesOf(group)) };
}

/** Old files repeat the item itself, and new ones a group around it. */
function list(repeated: SchemaTree, options: ReadingOptions): Reading {
  const [item, ...others] = repeated.children;
  if (!item || others.length > 0 || options.wrapsItems || /^array$|_tuple$/.test(repeated.element.name))
    return readingOf(repeated, options);
  return listOf(within(item.element.name, readingOf(item, options)), isOptional(item));
}

function map({ children }: SchemaTree, options: ReadingOptions): Reading {
  const [key, value] = children.map((child) => within(child.element.name, readingOf(child, options))) as [
    Reading,
    Reading,
  ];
  return {
    type: types.map(value.type, isOptional(children[1]!)),
    convert: (entries: Group[]) =>
      new Map(entries.map((entry) => [valueText(converted(key, entry), key.type), converted(value, entry)])),
  };
}
