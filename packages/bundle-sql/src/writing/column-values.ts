import { isBlank } from '@headrace/java-compat';
import {
  coerce,
  Decimal,
  excerpt,
  integerValue,
  isArrayValue,
  isMapValue,
  MalformedRecordError,
  Moment,
  RecordValue,
  standardFormats,
  types,
  valueText,
  type DataType,
  type MomentKind,
  type Value,
} from '@headrace/records';
import { jsonText } from '@headrace/records/json';
import { DataLossError } from '@headrace/sdk';
import type { SqlDialectName, SqlValue } from '@headrace/sdk/pool';
import type { TableColumn } from '../dialects/dialect.ts';
import type { Parameter } from '../drivers/connection.ts';
import { familyOf } from '../sql/families.ts';
import { parseBinary, parseBoolean, type BinaryFormat } from '../sql/scalars.ts';
import { parseSqlTime, sqlTimeText } from '../sql/times.ts';

type Present = NonNullable<Value>;

/** Makes a field's value into what its column takes. `from` is the field's type. */
export type ToParameter = (value: Value, from: DataType) => Parameter;

/** Times that are no moment: PostgreSQL's infinity, and MySQL's zero dates and durations. */
const SPECIAL_TIME = /^(?:-?infinity$|0000-00-00|-?\d+:\d\d:\d\d(?:\.\d+)?$)/i;
const ZONED = /:\d\d(?:\.\d+)? ?(?:Z|[+-]\d)/;

function toText(value: Present, from: DataType): string {
  if (value instanceof RecordValue || isMapValue(value) || isArrayValue(value)) {
    return jsonText(value, from, { formats: standardFormats() });
  }
  return value instanceof Moment && value.kind === 'time' ? sqlTimeText(value) : valueText(value, from);
}

function toDecimal(value: Present): Decimal | undefined {
  if (typeof value === 'string') return Decimal.parse(value.trim());
  if (typeof value === 'boolean') return Decimal.from(Number(value));
  if (value instanceof Moment) return Decimal.from(value.epochMillis);
  const isNumber = value instanceof Decimal || typeof value === 'bigint' || Number.isFinite(value);
  return isNumber ? Decimal.from(value as number | bigint | Decimal) : undefined;
}

function toInteger(value: Present): Parameter | undefined {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return value as number | bigint;
  if (typeof value === 'string' && /^-?\d{1,15}$/.test(value)) return Number(value);
  // MySQL's BOOLEAN is an integer.
  if (typeof value === 'string' && /^(?:true|false)$/i.test(value)) return Number(parseBoolean(value));
  const decimal = toDecimal(value);
  if (decimal === undefined) return undefined;
  const whole = decimal.withScale(0);
  if (whole.compare(decimal) !== 0) throw new DataLossError(`${decimal.toString()} is not a whole number.`);
  return integerValue(whole.unscaled);
}

function toTime(value: Present, kind: MomentKind): Parameter | undefined {
  if (typeof value !== 'string') return coerce(value, types[kind]) as Moment;
  const text = value.trim();
  if (/^-?\d+$/.test(text)) return coerce(text, types[kind]) as Moment;
  const moment = parseSqlTime(kind, text);
  if (moment === undefined) return SPECIAL_TIME.test(text) ? text : undefined;
  // A wall-clock time stays as it is, even in the hour that the process's zone skips.
  return kind === 'timestamp' && !ZONED.test(text) ? text : moment;
}

function toItem(value: Value): SqlValue {
  if (value === null || value instanceof Uint8Array) return value;
  return isArrayValue(value) ? value.map(toItem) : toText(value, types.any);
}

function converterFor(
  column: TableColumn,
  dialect: SqlDialectName,
  binaryFormat: BinaryFormat,
): (value: Present, from: DataType) => Parameter | undefined {
  const family = familyOf(column.type);
  switch (family) {
    case 'boolean':
      return (value) => {
        if (typeof value === 'boolean') return value;
        const flag = parseBoolean(valueText(value));
        // MySQL's BIT may be several bits wide.
        return flag ?? (dialect !== 'mysql' ? undefined : value instanceof Uint8Array ? value : toInteger(value));
      };
    case 'integer':
      return column.typeName === 'year'
        ? (value) => (value instanceof Moment ? sqlTimeText(value).slice(0, 4) : toInteger(value))
        : toInteger;
    case 'floating':
      return (value) => coerce(typeof value === 'string' ? value.trim() : value, types.double) as number;
    case 'decimal':
      return (value) => toDecimal(value)?.toPlainString();
    case 'date':
    case 'time':
    case 'timestamp':
      return (value) => (dialect === 'sqlite' && typeof value === 'string' ? value : toTime(value, family));
    case 'binary':
      return (value) =>
        typeof value === 'string' ? parseBinary(value, binaryFormat) : (coerce(value, types.bytes) as Uint8Array);
    case 'array':
      return toItem;
    case 'text':
      // A column of SQLite that declares no type keeps the value's own.
      if (column.typeName !== '') return toText;
      return (value, from) => (typeof value !== 'object' || value instanceof Uint8Array ? value : toText(value, from));
  }
}

export function toParameter(column: TableColumn, dialect: SqlDialectName, binaryFormat: BinaryFormat): ToParameter {
  const convert = converterFor(column, dialect, binaryFormat);
  const keepsBlank = ['text', 'binary'].includes(familyOf(column.type));
  return (value, from) => {
    if (value === null || (!keepsBlank && typeof value === 'string' && isBlank(value))) return null;
    const parameter = convert(value, from);
    if (parameter !== undefined) return parameter;
    const shown = value instanceof Uint8Array ? 'Binary data' : excerpt(valueText(value, from));
    throw new MalformedRecordError(`${shown} is not a value of type ${column.typeName}.`);
  };
}
