import { utf8 } from '@headrace/java-compat';
import {
  Column,
  Decimal,
  excerpt,
  RecordBatch,
  types,
  type DataType,
  type Schema,
  type Value,
} from '@headrace/records';
import { DataLossError } from '@headrace/sdk';
import type { SqlValue } from '@headrace/sdk/pool';
import type { ResultColumn, Rows } from '../drivers/connection.ts';
import { familyOf } from '../sql/families.ts';
import { parseSqlTime } from '../sql/times.ts';

export interface Typing {
  /** Without it, decimals, dates and times are text. */
  readonly logicalTypes: boolean;
  /** For decimals that declare none. */
  readonly precision: number;
  readonly scale: number;
  /** The values go straight into Avro, which holds decimals at one scale. */
  readonly isAvro?: boolean;
  /** Times that are declared as text reach the writer as moments, so that a schema of its own can still type them. */
  readonly keepsMoments?: boolean;
}

/** How the values of a column become those of a field. */
export interface ResultField {
  readonly name: string;
  readonly type: DataType;
  /** Undefined for a value that does not fit the type. */
  readonly convert: (value: NonNullable<SqlValue>) => Value | undefined;
  /** The type of the values, if the writer has yet to convert them to `type`. */
  readonly valueType?: DataType;
  /** What the database spells is already the value. */
  readonly isVerbatim?: boolean;
}

const OFFSET = /:\d\d(?:\.\d+)?[+-]/;

export const textOf = (value: NonNullable<SqlValue>): string =>
  value instanceof Uint8Array ? utf8.decode(value) : String(value);

/** As JDBC prints it, on the clock of the process, with at least one digit of a fraction. */
function timestampText(text: string): string {
  if (OFFSET.test(text)) return parseSqlTime('timestamp', text)?.toString() ?? text;
  if (text.length === 19) return `${text}.0`;
  return text.endsWith('0') ? text.replace(/(\.\d+?)0+$/, '$1') : text;
}

/** As Java prints a wall-clock time: with a T, and without the parts that are zero. */
const localTimeText = (text: string): string =>
  text.replace(' ', 'T').replace(/(?::00)?\.0+$|:00$|(?<=\.\d{3})000$/, '');

function decimalField({ name, precision, scale }: ResultColumn, typing: Typing): ResultField {
  const digits = precision > 0 || scale > 0 ? scale : typing.scale;
  const convert = (value: NonNullable<SqlValue>): Value | undefined => {
    const decimal = Decimal.parse(textOf(value));
    if (decimal === undefined || !typing.isAvro) return decimal;
    const scaled = decimal.withScale(digits);
    if (digits > 0 || scaled.compare(decimal) === 0) return scaled;
    throw new DataLossError(`Column "${name}" holds ${textOf(value)}, but has no scale. Set Default Decimal Scale.`);
  };
  return { name, type: types.decimal(Math.max(precision || typing.precision, digits), digits), convert };
}

export function resultField(column: ResultColumn, typing: Typing): ResultField {
  const { name, isUnsigned } = column;
  const family = familyOf(column.type);
  const verbatim = (type: DataType, convert: ResultField['convert']): ResultField => ({
    name,
    type,
    convert,
    isVerbatim: true,
  });
  switch (family) {
    case 'boolean':
      return verbatim(types.boolean, (value) => (Number(value) === 1 ? true : Number(value) === 0 ? false : undefined));
    case 'integer': {
      if (column.type === 'BIGINT' && isUnsigned) break;
      const isLong = column.type === 'BIGINT' || (column.type === 'INTEGER' && isUnsigned);
      return verbatim(isLong ? types.long : types.int, (value) =>
        typeof value === 'bigint' || Number.isSafeInteger(value) ? value : undefined,
      );
    }
    case 'floating':
      return verbatim(column.type === 'DOUBLE' ? types.double : types.float, (value) =>
        typeof value === 'number' ? value : undefined,
      );
    case 'decimal':
      if (typing.logicalTypes) return decimalField(column, typing);
      break;
    case 'date':
    case 'time':
    case 'timestamp': {
      if (typing.logicalTypes) {
        const type: DataType = family === 'date' || column.scale <= 3 ? types[family] : { kind: family, micros: true };
        return { name, type, convert: (value) => parseSqlTime(family, value as string) };
      }
      if (typing.keepsMoments && !column.isLocalTime) {
        const convert = (value: SqlValue): Value => parseSqlTime(family, value as string) ?? (value as string);
        return { name, type: types.string, valueType: types.any, convert };
      }
      if (family !== 'timestamp') break;
      const spell = column.isLocalTime && !typing.isAvro ? localTimeText : timestampText;
      return { name, type: types.string, convert: (value) => spell(value as string) };
    }
    case 'binary':
      return {
        name,
        type: types.bytes,
        convert: (value) => (value instanceof Uint8Array ? value : Buffer.from(textOf(value))),
      };
    case 'array': {
      const item = resultField({ ...column, type: column.element! }, { ...typing, keepsMoments: false });
      const convert = (items: SqlValue): Value | undefined =>
        (items as SqlValue[]).some(Array.isArray)
          ? undefined
          : (items as SqlValue[]).map((each) => valueOf(item, each));
      return { name, type: types.array(item.type, true), convert };
    }
    case 'text':
  }
  return verbatim(types.string, textOf);
}

export function valueOf({ name, type, convert }: ResultField, value: SqlValue): Value {
  const converted = value === null ? null : convert(value);
  if (converted !== undefined) return converted;
  throw new DataLossError(
    `Column "${name}" holds ${excerpt(String(value))}, which does not fit type ${type.kind}. Cast it in the query.`,
  );
}

/** The batch is readable only for as long as the rows are. */
export function batchOf(rows: Rows, fields: readonly ResultField[], schema: Schema): RecordBatch {
  const columns = fields.map(
    (field, index) =>
      (field.isVerbatim ? rows.slices?.(index, field.type) : undefined) ??
      Column.of(
        field.valueType ?? field.type,
        rows.values(index).map((value) => valueOf(field, value)),
      ),
  );
  return new RecordBatch(schema, columns, rows.length);
}
