import { integerValue, Moment } from '@headrace/records';
import type { JdbcTypeName, SqlValue } from '@headrace/sdk/pool';
import { zonedTimeText } from '../../sql/times.ts';
import type { Parameter, ResultColumn } from '../connection.ts';

/** The name, the JDBC type, the OID, and the OID of its array. */
const TYPES: readonly (readonly [string, JdbcTypeName, number, number])[] = [
  ['bool', 'BIT', 16, 1000],
  ['bytea', 'BINARY', 17, 1001],
  ['name', 'VARCHAR', 19, 1003],
  ['int8', 'BIGINT', 20, 1016],
  ['int2', 'SMALLINT', 21, 1005],
  ['int4', 'INTEGER', 23, 1007],
  ['text', 'VARCHAR', 25, 1009],
  ['oid', 'BIGINT', 26, 1028],
  ['json', 'OTHER', 114, 199],
  ['xml', 'SQLXML', 142, 143],
  ['float4', 'REAL', 700, 1021],
  ['float8', 'DOUBLE', 701, 1022],
  ['bpchar', 'CHAR', 1042, 1014],
  ['varchar', 'VARCHAR', 1043, 1015],
  ['date', 'DATE', 1082, 1182],
  ['time', 'TIME', 1083, 1183],
  ['timestamp', 'TIMESTAMP', 1114, 1115],
  ['timestamptz', 'TIMESTAMP', 1184, 1185],
  ['timetz', 'TIME', 1266, 1270],
  ['numeric', 'NUMERIC', 1700, 1231],
  ['uuid', 'OTHER', 2950, 2951],
  ['jsonb', 'OTHER', 3802, 3807],
];

type Kind = Pick<ResultColumn, 'type' | 'typeName' | 'element'>;

const BY_OID = new Map<number, Kind>(
  TYPES.flatMap(([typeName, type, oid, arrayOid]) => [
    [oid, { type, typeName }],
    [arrayOid, { type: 'ARRAY', typeName: `_${typeName}`, element: type }],
  ]),
);

/** `modifier` is what the catalog holds for the numbers in `numeric(10, 2)`. */
export function describeColumn(name: string, oid: number, modifier: number): ResultColumn {
  const kind = BY_OID.get(oid) ?? { type: 'OTHER', typeName: 'other' };
  const base = kind.element ?? kind.type;
  if (base === 'TIME' || base === 'TIMESTAMP')
    return { name, ...kind, precision: 0, scale: modifier < 0 ? 6 : modifier };
  const size = Math.max(modifier - 4, 0);
  if (base !== 'NUMERIC') return { name, ...kind, precision: size, scale: 0 };
  return { name, ...kind, precision: size >> 16, scale: size & 0x400 ? 0 : size & 0x3ff };
}

const NUMBER_OIDS: Partial<Record<JdbcTypeName, number>> = {
  BIT: 16,
  BOOLEAN: 16,
  TINYINT: 21,
  SMALLINT: 21,
  INTEGER: 23,
  BIGINT: 20,
  REAL: 700,
  FLOAT: 701,
  DOUBLE: 701,
  NUMERIC: 1700,
  DECIMAL: 1700,
  BINARY: 17,
  VARBINARY: 17,
  LONGVARBINARY: 17,
};

/** The type that JDBC declares for a parameter. With 0, the server infers it. */
export function parameterOid(type: JdbcTypeName | undefined, typesText: boolean): number {
  if (type === undefined) return 0;
  return NUMBER_OIDS[type] ?? (typesText && type.endsWith('CHAR') ? 1043 : 0);
}

/** A value as PostgreSQL reads it from text. */
export function inputText(value: NonNullable<Parameter>): string {
  if (typeof value !== 'object') return String(value);
  if (value instanceof Moment) return zonedTimeText(value);
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString('hex')}`;
  const itemText = (item: SqlValue): string => {
    if (item === null) return 'NULL';
    return Array.isArray(item) ? inputText(item) : `"${inputText(item).replace(/["\\]/g, '\\$&')}"`;
  };
  return `{${value.map(itemText).join()}}`;
}

/** Reads what PostgreSQL writes for a type. */
export function decoderFor({ type, element }: Pick<Kind, 'type' | 'element'>): (text: string) => SqlValue {
  switch (type) {
    case 'BIT':
      return (text) => text === 't';
    case 'SMALLINT':
    case 'INTEGER':
    case 'REAL':
    case 'DOUBLE':
      return Number;
    case 'BIGINT':
      return (text) => (text.length < 16 ? Number(text) : integerValue(BigInt(text)));
    case 'BINARY':
      return (text) => Buffer.from(text.slice(2), 'hex');
    case 'ARRAY': {
      const decodeItem = decoderFor({ type: element! });
      return (text) => parseArray(text, decodeItem);
    }
    default:
      return (text) => text;
  }
}

function parseArray(text: string, decodeItem: (text: string) => SqlValue): SqlValue {
  const open: SqlValue[][] = [[]];
  for (const [token] of text.slice(text.indexOf('{')).matchAll(/[{}]|"[^"\\]*(?:\\[^][^"\\]*)*"|[^,{}]+/g)) {
    if (token === '{') open.push([]);
    else if (token === '}') open.at(-2)!.push(open.pop()!);
    else if (token === 'NULL') open.at(-1)!.push(null);
    else open.at(-1)!.push(decodeItem(token.startsWith('"') ? token.slice(1, -1).replace(/\\([^])/g, '$1') : token));
  }
  return open[0]![0]!;
}
