import {
  isJsonContainer,
  jsonDouble,
  jsonNumber,
  jsonObject,
  members,
  parseJson,
  quoteJson,
  stringifyJson,
  type JsonValue,
} from '@headrace/expression/json';
import { Decimal, fromJs, integerValue, recordOf, type RecordValue, type Value } from '@headrace/records';
import type { Binary, Document, Double, Int32, Long, ObjectId } from 'mongodb';
import { driver } from './driver.ts';
import { entriesOf, isDocument } from './to-bson.ts';

/** For cursors: values keep their BSON types, so that `1.0` stays a double and a long keeps its digits. */
export const EXACT_VALUES = { promoteValues: false, bsonRegExp: true } as const;

/** How to write what JSON has no form for. What is left out is written as Extended JSON. */
export interface Notation {
  readonly isPlain?: boolean;
  readonly date?: (epochMillis: number) => JsonValue;
}

const kindOf = (value: object): unknown => (value as { _bsontype?: unknown })._bsontype;

const textOf = (value: object): string => (value as Long).toString();

const extended = (value: object): string => driver().BSON.EJSON.stringify(value, { relaxed: true });

export function toJson(value: unknown, notation: Notation = {}): JsonValue {
  if (typeof value === 'bigint') return jsonNumber(String(value));
  if (typeof value !== 'object' || value === null) return (value ?? null) as JsonValue;
  if (Array.isArray(value)) return value.map((item) => toJson(item, notation));
  if (isDocument(value)) return jsonObject(entriesOf(value).map(([name, item]) => [name, toJson(item, notation)]));
  if (value instanceof Date && notation.date) return notation.date(value.getTime());
  const kind = kindOf(value);
  if (kind === 'Int32') return (value as Int32).value;
  if (kind === 'Long') return jsonNumber(textOf(value));
  if (kind === 'Double' && Number.isFinite((value as Double).value)) return jsonDouble((value as Double).value);
  if (kind === 'ObjectId') return notation.isPlain ? textOf(value) : { $oid: textOf(value) };
  if (notation.isPlain && kind === 'Decimal128' && Decimal.parse(textOf(value))) return jsonNumber(textOf(value));
  if (notation.isPlain && kind === 'Binary')
    return { type: (value as Binary).sub_type, data: (value as Binary).toString('base64') };
  return parseJson(extended(value));
}

/** As MongoDB's Java driver lays it out: a space after each colon and comma, or with `margin` a line for each value. */
export function spacedJson(value: JsonValue, margin?: string): string {
  if (!isJsonContainer(value)) return stringifyJson(value);
  const inner = margin === undefined ? undefined : `${margin}  `;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Array.isArray(value)
    ? value.map((item) => spacedJson(item, inner))
    : members(value).map(([name, item]) => `${quoteJson(name)}: ${spacedJson(item, inner)}`);
  if (inner === undefined || parts.length === 0) return `${open}${parts.join(', ')}${close}`;
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${margin}${close}`;
}

export const toRecord = (document: Document): RecordValue =>
  recordOf(entriesOf(document).map(([name, item]) => [name, toValue(item)]));

export function toValue(value: unknown): Value {
  if (typeof value !== 'object' || value === null || value instanceof Date) return fromJs(value);
  if (Array.isArray(value)) return value.map(toValue);
  if (isDocument(value)) return toRecord(value);
  switch (kindOf(value)) {
    case 'Int32':
    case 'Double':
      return (value as Double).value;
    case 'Long':
      return integerValue((value as Long).toBigInt());
    case 'Decimal128':
      return Decimal.parse(textOf(value)) ?? Number(textOf(value));
    case 'ObjectId':
      return (value as ObjectId).toHexString();
    case 'Binary':
      return (value as Binary).value();
    default:
      return extended(value);
  }
}
