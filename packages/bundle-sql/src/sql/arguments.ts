import { compileDatePattern, dayMillis, parseDouble, type DatePattern } from '@headrace/java-compat';
import { Decimal, excerpt, integerValue, Moment, type MomentKind } from '@headrace/records';
import { JdbcType, type JdbcTypeName, type SqlDialectName } from '@headrace/sdk/pool';
import { LRUCache } from 'lru-cache';
import type { Parameter, Statement } from '../drivers/connection.ts';
import { familyOf } from './families.ts';
import { parseBinary, parseBoolean } from './scalars.ts';
import { countPlaceholders } from './statements.ts';
import { parseSqlTime } from './times.ts';

const TYPES_BY_CODE = new Map(Object.entries(JdbcType).map(([name, code]) => [String(code), name as JdbcTypeName]));
const NAMED_PATTERNS: Record<string, string> = { BASIC_ISO_DATE: 'yyyyMMdd', ISO_ORDINAL_DATE: 'yyyy-DDD' };

const patterns = new LRUCache<string, DatePattern>({ max: 100, memoMethod: (text) => compileDatePattern(text) });
const attributeNames: (readonly [type: string, value: string, format: string])[] = [];
let counted = { sql: '', dialect: '', count: 0 };

/** The statement with a value for each `?`, from `sql.args.N.type`, `.value` and `.format`. */
export function withArguments(
  sql: string,
  dialect: SqlDialectName,
  attribute: (name: string) => string | undefined,
): Statement {
  if (counted.sql !== sql || counted.dialect !== dialect) {
    counted = { sql, dialect, count: countPlaceholders(sql, dialect) };
  }
  const parameters: Parameter[] = [];
  const types: (JdbcTypeName | undefined)[] = [];
  for (let number = 1; number <= counted.count; number++) {
    const prefix = `sql.args.${number}`;
    const names = (attributeNames[number] ??= [`${prefix}.type`, `${prefix}.value`, `${prefix}.format`]);
    const code = attribute(names[0]);
    if (code === undefined) throw new Error(`The statement needs ${counted.count} values, but ${names[0]} is not set.`);
    const type = TYPES_BY_CODE.get(code);
    if (type === undefined && !/^-?\d+$/.test(code)) {
      throw new Error(`${names[0]} is ${excerpt(code)}. Give the number of a JDBC type, such as 12 for VARCHAR.`);
    }
    const text = attribute(names[1]);
    const value = text === undefined ? null : parseArgument(text, type, attribute(names[2]) ?? '');
    if (value === undefined) throw new Error(`${names[1]} is ${excerpt(text!)}, which is not a value of type ${type}.`);
    parameters.push(value);
    types.push(type);
  }
  return { sql, parameters, types };
}

function parseArgument(text: string, type: JdbcTypeName | undefined, format: string): Parameter | undefined {
  const family = familyOf(type);
  switch (family) {
    case 'boolean':
      return parseBoolean(text);
    case 'integer':
      if (!/^[+-]?\d+$/.test(text)) return undefined;
      return text.length < 16 ? Number(text) : integerValue(BigInt(text));
    case 'floating':
      return parseDouble(text);
    case 'decimal':
      return Decimal.parse(text)?.toPlainString();
    case 'date':
    case 'time':
    case 'timestamp':
      return parseTime(family, text, format);
    case 'binary':
      if (format === 'hex' || format === 'base64') return parseBinary(text, format);
      if (format === '' || format === 'ascii') return Buffer.from(text);
      throw new Error(`"${format}" is no format of binary data. Use ascii, hex or base64.`);
    default:
      return text;
  }
}

function parseTime(kind: MomentKind, text: string, format: string): Moment | undefined {
  if (format === '' && /^-?\d{1,15}$/.test(text)) return new Moment('timestamp', Number(text)).as(kind);
  if (format === 'RFC_1123_DATE_TIME') {
    return Number.isNaN(Date.parse(text)) ? undefined : new Moment('timestamp', Date.parse(text)).as(kind);
  }
  if (format === 'ISO_WEEK_DATE') return parseWeekDate(text)?.as(kind);
  const pattern = NAMED_PATTERNS[format] ?? (format === '' || format.startsWith('ISO_') ? undefined : format);
  if (pattern !== undefined) return Moment.parse(kind, text, patterns.memo(pattern));
  return parseSqlTime(kind, text.replace(/\[.*\]$|(?<=^\d+-\d\d-\d\d)(?:Z|[+-]\d\d:\d\d)$/, ''));
}

/** The first week is the one with 4 January. */
function parseWeekDate(text: string): Moment | undefined {
  const [, year, week, day] = /^(\d{4})-W([0-5]\d)-([1-7])/.exec(text)?.map(Number) ?? [];
  if (year === undefined) return undefined;
  const anchor = new Date(Date.UTC(year, 0, 4));
  const days = (week! - 1) * 7 + day! - (anchor.getUTCDay() || 7);
  return Moment.fromLocal('date', anchor.getTime() + days * dayMillis);
}
