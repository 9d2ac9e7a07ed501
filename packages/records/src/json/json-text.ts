import { quoteJson } from '@headrace/expression/json';
import { doubleToString } from '@headrace/java-compat';
import { types, type DataType } from '../schema/types.ts';
import { optionFor } from '../values/coerce.ts';
import { Decimal } from '../values/decimal.ts';
import { Moment, type TimeFormats } from '../values/moment.ts';
import { elementOf, isFraction } from '../values/text.ts';
import { isArrayValue, isMapValue, RecordValue, type Value } from '../values/value.ts';

export interface JsonStyle {
  readonly formats: TimeFormats;
  readonly pretty?: boolean;
  /** Which nulls are left out: all, or those of fields that the record lacks. */
  readonly suppress?: 'nulls' | 'missing' | undefined;
  /** Very large and very small numbers are written out in full. */
  readonly plainNumbers?: boolean;
}

const EXPONENT = /\d[eE][-+]?\d/;
const DIGITS = /^[+-]?\d{1,18}$/;
const SURROGATE = /[\ud800-\udfff]/g;

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`;

/** As NiFi writes it, with characters beyond U+FFFF escaped. */
export const jsonString = (text: string): string => quoteJson(text).replace(SURROGATE, escapeUnit);

/** Whether NiFi would write a record as the JSON that it was read from. */
export const passesThrough = (original: string, style: JsonStyle): boolean =>
  !style.pretty && !(style.plainNumbers && EXPONENT.test(original));

export const isSuppressed = (value: Value | undefined, { suppress }: JsonStyle): boolean =>
  suppress === 'nulls' ? value === undefined || value === null : suppress === 'missing' && value === undefined;

/** A value of a type, as JSON. `newLine` is the line end and indentation of the place where it stands. */
export function jsonText(value: Value, type: DataType, style: JsonStyle, newLine = '\n'): string {
  if (typeof value === 'string') return jsonString(value);
  if (typeof value === 'number') return isFraction(value, type) ? fractionText(value, style) : String(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Decimal) return style.plainNumbers ? value.toPlainString() : value.toString();
  if (value instanceof Moment) {
    const pattern = style.formats[value.kind];
    const text = value.format(pattern);
    // NiFi takes any text of nothing but digits for epoch milliseconds.
    return pattern && !DIGITS.test(text) ? jsonString(text) : String(value.epochMillis);
  }
  if (value instanceof RecordValue) return recordText(value, style, newLine, type.kind === 'any');
  const option = optionFor(value, type) ?? type;
  if (isMapValue(value)) {
    const element = elementOf(option, 'map');
    return objectText(
      [...value].map(([name, item]) => [name, item, element]),
      style,
      newLine,
    );
  }
  const element = elementOf(option, 'array');
  const items = isArrayValue(value)
    ? value.map((item) => jsonText(item, element, style, newLine))
    : [...new Int8Array(value)];
  return style.pretty ? `[ ${items.join(', ')}${items.length > 0 ? ' ' : ''}]` : `[${items.join()}]`;
}

/** With `raw`, it has the members that the record has, and not those of its schema. */
export function recordText(record: RecordValue, style: JsonStyle, newLine: string, raw: boolean): string {
  if (record.original !== undefined && passesThrough(record.original, style)) return record.original;
  const { fields } = record.schema;
  const members: Member[] = raw
    ? record.entries().map(([name, value]) => [name, value, types.any])
    : fields.map(({ name, type, defaultValue }, index) => [
        name,
        record.values[index] ?? defaultValue ?? record.values[index],
        type,
      ]);
  return objectText(
    members.filter(([, value]) => !isSuppressed(value, style)),
    style,
    newLine,
  );
}

type Member = readonly [name: string, value: Value | undefined, type: DataType];

function objectText(members: readonly Member[], style: JsonStyle, newLine: string): string {
  const inner = style.pretty ? `${newLine}  ` : '';
  const colon = style.pretty ? ' : ' : ':';
  const body = members
    .map(([name, value, type]) => inner + jsonString(name) + colon + jsonText(value ?? null, type, style, inner))
    .join();
  return style.pretty ? `{${body}${body ? newLine : ' '}}` : `{${body}}`;
}

export function fractionText(value: number, { plainNumbers }: JsonStyle): string {
  const text = doubleToString(value);
  if (!Number.isFinite(value)) return `"${text}"`;
  return plainNumbers && text.includes('E') ? Decimal.parse(text)!.toPlainString() : text;
}
