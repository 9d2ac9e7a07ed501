import {
  isJsonObject,
  JsonNumber,
  members,
  slotOf,
  stringifyJson,
  type JsonObject,
  type JsonValue,
} from '@headrace/expression/json';
import {
  Decimal,
  doubleHolds,
  elementOf,
  isArrayValue,
  isFraction,
  isMapValue,
  Moment,
  optionFor,
  RecordValue,
  types,
  type DataType,
  type Value,
} from '@headrace/records';
import { DataLossError } from '@headrace/sdk';
import type { Document } from 'mongodb';
import { driver } from './driver.ts';

const WRAPPER =
  /^\$(oid|date|number(Int|Long|Double|Decimal)|binary|uuid|timestamp|regularExpression|minKey|maxKey|symbol|code|undefined)$/;

/** A Map where a plain object would reorder or swallow a name, or the driver would take it for one of its own. */
export function documentOf(entries: readonly (readonly [string, unknown])[]): Document {
  const document: Document = {};
  for (const [name, value] of entries) {
    if (slotOf(name) !== name || name === '_bsontype') return new Map(entries);
    document[name] = value;
  }
  return document;
}

export const isDocument = (value: unknown): value is Document =>
  value instanceof Map || (typeof value === 'object' && value?.constructor === Object);

export const entriesOf = (document: Document): [string, unknown][] =>
  document instanceof Map ? [...(document as Map<string, unknown>)] : Object.entries(document);

export const fieldOf = (document: Document, name: string): unknown =>
  entriesOf(document).find(([other]) => other === name)?.[1];

/** The value at a path with dots. */
export const valueAt = (document: Document, path: string): unknown =>
  path.split('.').reduce<unknown>((value, name) => (isDocument(value) ? fieldOf(value, name) : undefined), document);

function decimal(text: string): unknown {
  try {
    return driver().Decimal128.fromString(text);
  } catch {
    throw new DataLossError(`The number ${text} has more digits than MongoDB can hold.`);
  }
}

const long = (value: bigint): unknown => (BigInt.asIntN(64, value) === value ? value : decimal(String(value)));

const integer = (value: number): unknown => ((value | 0) === value ? value : BigInt(value));

function fromJson(value: JsonValue): unknown {
  if (typeof value === 'number') return Number.isInteger(value) ? integer(value) : value;
  if (value instanceof JsonNumber) {
    if (value.isInteger) return long(BigInt(value.text));
    return doubleHolds(value.text) ? new (driver().Double)(Number(value.text)) : decimal(value.text);
  }
  if (Array.isArray(value)) return value.map(fromJson);
  if (!isJsonObject(value)) return value;
  const entries = members(value);
  if (entries.length > 0 && WRAPPER.test(entries[0]![0])) return unwrap(value);
  return documentOf(entries.map(([name, member]) => [name, fromJson(member)]));
}

function unwrap(wrapper: JsonObject): unknown {
  const { $date, $numberInt, $numberLong } = wrapper;
  const refuse = (): never => {
    throw new Error(`${stringifyJson(wrapper)} is not valid Extended JSON.`);
  };
  if (Object.keys(wrapper).length > ('$type' in wrapper || '$scope' in wrapper ? 2 : 1)) refuse();
  // The driver would wrap numbers that are too large, and read a time without a zone as local.
  const whole = $numberInt ?? $numberLong;
  if (whole !== undefined) {
    const text = typeof whole === 'string' ? whole : stringifyJson(whole);
    if (!/^-?\d+$/.test(text) || BigInt.asIntN($numberInt ? 32 : 64, BigInt(text)) !== BigInt(text)) refuse();
    return $numberInt ? Number(text) : BigInt(text);
  }
  if ($date !== undefined) {
    const isIso = typeof $date === 'string' && /^\d{4}-\d\d-\d\d/.test($date);
    const date = new Date(isIso ? $date.replace(/(:\d\d(\.\d+)?)(?<![+-]\d\d:\d\d)$/, '$1Z') : Number(fromJson($date)));
    return Number.isNaN(date.getTime()) ? refuse() : date;
  }
  if (typeof wrapper.$binary === 'string')
    return unwrap({ $binary: { base64: wrapper.$binary, subType: wrapper.$type ?? '0' } });
  return driver().BSON.EJSON.parse(stringifyJson(wrapper), { relaxed: false });
}

export function documentFromJson(value: JsonValue): Document {
  const document = fromJson(value);
  if (!isDocument(document)) throw new Error('Expected one JSON object.');
  return document;
}

/** Every field of the schema, with the BSON type that suits its own. */
export const documentFromRecord = (record: RecordValue): Document =>
  documentOf(record.schema.fields.map(({ name, type }, index) => [name, fromValue(record.at(index), type)]));

export function fromValue(value: Value, declared: DataType): unknown {
  if (typeof value === 'number') {
    const type = declared.kind === 'choice' ? (optionFor(value, declared) ?? types.any) : declared;
    if (isFraction(value, type)) return new (driver().Double)(value);
    return type.kind === 'long' ? BigInt(value) : integer(value);
  }
  if (typeof value === 'bigint') return long(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Decimal) return decimal(value.toString());
  if (value instanceof Moment) return new Date(value.epochMillis);
  if (value instanceof RecordValue) return documentFromRecord(value);
  if (isArrayValue(value)) return value.map((item) => fromValue(item, elementOf(declared, 'array')));
  if (!isMapValue(value)) return value;
  return documentOf([...value].map(([name, item]) => [name, fromValue(item, elementOf(declared, 'map'))]));
}
