import { shortestFloat, offsetId, type TimeZone } from '@headrace/java-compat';
import { integerValue } from '@headrace/records';
import { DataLossError } from '@headrace/sdk';
import type { SqlValue } from '@headrace/sdk/pool';
import type { FieldPacket } from 'mysql2';
import { MYSQL_TYPES } from '../dialects/mysql.ts';
import { parseSqlTime } from '../sql/times.ts';
import type { ResultColumn } from './connection.ts';
import type { JdbcUrl } from './jdbc-url.ts';
import { isOff } from './options.ts';

const UNSIGNED_FLAG = 32;
const BINARY_CHARSET = 63;
/** By the protocol's number for each type. Any other is text or bytes. */
const TYPE_NAMES: Record<number, string> = {
  0: 'decimal',
  1: 'tinyint',
  2: 'smallint',
  3: 'int',
  4: 'float',
  5: 'double',
  6: 'varchar',
  7: 'timestamp',
  8: 'bigint',
  9: 'mediumint',
  10: 'date',
  11: 'time',
  12: 'datetime',
  13: 'year',
  16: 'bit',
  245: 'json',
  246: 'decimal',
};

const [VECTOR, BLOB, GEOMETRY] = [242, 252, 255];

/** The driver would make objects of these, and drop a geometry's reference system. Call it before the first row. */
export function keepAsBytes(field: FieldPacket): void {
  if (field.columnType === GEOMETRY || field.columnType === VECTOR) field.columnType = BLOB;
}

export function describeField(field: FieldPacket, { options, subprotocol }: JdbcUrl): ResultColumn {
  const typeName = TYPE_NAMES[field.columnType!] ?? (field.characterSet === BINARY_CHARSET ? 'varbinary' : 'varchar');
  const isUnsigned = ((field.flags as number) & UNSIGNED_FLAG) !== 0;
  const length = field.columnLength!;
  let type = MYSQL_TYPES[typeName] ?? 'VARCHAR';
  if (typeName === 'tinyint' && length === 1 && !isOff(options.get('tinyint1isbit'))) type = 'BOOLEAN';
  if (typeName === 'bit' && length > 1) type = 'VARBINARY';
  if (typeName === 'year' && !isOff(options.get('yearisdatetype'))) type = 'DATE';
  return {
    name: field.name,
    type,
    typeName,
    // The length of a decimal counts its sign and point.
    precision: type === 'DECIMAL' ? length - Number(!isUnsigned) - Number(field.decimals > 0) : 0,
    scale: field.decimals > 30 ? 0 : field.decimals,
    isUnsigned: isUnsigned && typeName !== 'mediumint',
    isLocalTime: typeName === 'datetime' && subprotocol === 'mysql',
    table: field.orgTable,
  };
}

/** `zone` is the one whose clock the server's timestamps show, if the URL names it. */
export function decoderFor(column: ResultColumn, url: JdbcUrl, zone?: TimeZone): (value: unknown) => SqlValue {
  const zeroIsNull = /null/i.test(url.options.get('zerodatetimebehavior') ?? '') || url.subprotocol === 'mariadb';
  switch (column.type) {
    case 'BIGINT':
      return (value) => (typeof value === 'string' ? integerValue(BigInt(value)) : (value as number));
    case 'REAL':
      return (value) => shortestFloat(value as number);
    case 'BIT':
      return (value) => (value as Buffer)[0] === 1;
    case 'BOOLEAN':
      return (value) => {
        if (value === 0 || value === 1) return value === 1;
        throw new DataLossError(
          `Column "${column.name}" holds ${value as number}, which is no boolean. Add tinyInt1isBit=false to the URL.`,
        );
      };
    case 'DATE':
    case 'TIMESTAMP':
      return (value) => {
        const text = typeof value === 'number' ? `${String(value).padStart(4, '0')}-01-01` : (value as string);
        if (text.startsWith('0000-')) return zeroIsNull ? null : text;
        if (zone === undefined || column.type === 'DATE' || column.isLocalTime) return text;
        const local = parseSqlTime('timestamp', `${text}Z`)?.epochMillis;
        return local === undefined ? text : text + offsetId(local - zone.toEpochMillis(local));
      };
    default:
      return (value) => value as SqlValue;
  }
}
