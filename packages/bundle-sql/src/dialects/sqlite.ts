import type { JdbcTypeName, SqlColumn } from '@headrace/sdk/pool';
import { tableFromRows } from './catalog-rows.ts';
import type { Dialect } from './dialect.ts';
import { listedTables, standard, standardType } from './standard.ts';

/** SQLite takes any word for a type, and goes by what it contains. */
const TYPES: readonly (readonly [RegExp, JdbcTypeName])[] = [
  [/int/, 'BIGINT'],
  [/char|clob|text/, 'VARCHAR'],
  [/blob|binary/, 'BLOB'],
  [/real|floa|doub/, 'DOUBLE'],
  [/bool/, 'BOOLEAN'],
  [/numeric|decimal/, 'NUMERIC'],
  [/datetime|timestamp/, 'TIMESTAMP'],
  [/date/, 'DATE'],
  [/time/, 'TIME'],
];

const typeOf = (typeName: string): JdbcTypeName => TYPES.find(([word]) => word.test(typeName))?.[1] ?? 'OTHER';

export function sqliteColumn(name: string, declared: string): SqlColumn {
  const typeName = declared.toLowerCase();
  const [precision = 0, scale = 0] = (/\(.*/.exec(typeName)?.[0].match(/\d+/g) ?? []).map(Number);
  return { name, type: typeOf(typeName), typeName, precision, scale };
}

const DESCRIBE = `
  SELECT name, type, 0, NOT "notnull", dflt_value IS NOT NULL OR (pk > 0 AND upper(type) = 'INTEGER'), pk > 0
  FROM pragma_table_info(?, ?)`;

const LIST = String.raw`
  SELECT NULL, NULL, name, iif(name LIKE 'sqlite\_%' ESCAPE '\', 'SYSTEM ', '') || upper(type), NULL
  FROM sqlite_schema WHERE type IN ('table', 'view') ORDER BY 4, 3`;

export const sqlite: Dialect = {
  ...standard,
  name: 'sqlite',
  transactions: { ...standard.transactions, standsAlone: /^(?:vacuum|attach|detach|pragma\b[^=]*(?==))/i },
  // A DECIMAL column would round to a double.
  columnType: (type) => standardType(type, { decimal: 'TEXT', bigint: 'TEXT' }) ?? 'TEXT',
  async describeTable(session, { schema, table }) {
    const { rows } = await session.execute(DESCRIBE, [table, schema ?? null]);
    return tableFromRows(standard.qualify({ schema, table }), rows, typeOf);
  },
  listTables: (session) => listedTables(session, LIST),
};
