import type { DataType, TypeKind } from '@headrace/records';
import type { SqlSession } from '@headrace/sdk/pool';
import type { Dialect, Insertion, ListedTable } from './dialect.ts';

export const quotedBy =
  (opening: string, closing = opening) =>
  (text: string): string =>
    opening + text.replaceAll(closing, closing + closing) + closing;

export const joinNames = (quote: (name: string) => string, ...parts: (string | undefined)[]): string =>
  parts.flatMap((part) => (part ? quote(part) : [])).join('.');

const COLUMN_TYPES: Partial<Record<TypeKind, string>> = {
  boolean: 'BOOLEAN',
  byte: 'SMALLINT',
  short: 'SMALLINT',
  int: 'INTEGER',
  long: 'BIGINT',
  bigint: 'DECIMAL(38)',
  float: 'REAL',
  double: 'DOUBLE PRECISION',
  date: 'DATE',
  time: 'TIME',
  timestamp: 'TIMESTAMP',
  bytes: 'BLOB',
};

/** Undefined for what is stored as text. */
export function standardType(type: DataType, own?: Partial<Record<TypeKind, string>>): string | undefined {
  if (own?.[type.kind]) return own[type.kind];
  return type.kind === 'decimal' ? `DECIMAL(${type.precision}, ${type.scale})` : COLUMN_TYPES[type.kind];
}

export const insertInto = (table: string, columns: readonly string[], rows: string): string =>
  `INSERT INTO ${table} (${columns.join(', ')}) VALUES ${rows}`;

/** The columns that a conflict changes. */
export const changedBy = ({ columns, keys, onConflict }: Insertion): string[] =>
  onConflict === 'ignore' ? [] : columns.filter((column) => !keys.includes(column));

/** The query gives the catalog, schema, name, type and remarks. */
export async function listedTables(session: SqlSession, sql: string): Promise<ListedTable[]> {
  return (await session.execute(sql)).rows.map((row) => {
    const [catalog, schema, table, type, remarks] = row.map((value) => (value ?? undefined) as string | undefined);
    return { catalog, schema, table: table!, type: type!, remarks };
  });
}

/** What most databases agree on. */
export const standard = {
  maxParameters: 5000,
  mergesRepeatedKeys: true,
  transactions: {
    begin: 'BEGIN',
    savepoint: (name) => `SAVEPOINT ${name}`,
    rollBackTo: (name) => `ROLLBACK TO SAVEPOINT ${name}`,
    release: (name) => `RELEASE SAVEPOINT ${name}`,
  },
  quote: quotedBy('"'),
  qualify: ({ schema, table }) => joinNames(quotedBy('"'), schema, table),
  fold: (name) => name,
  literal: quotedBy("'"),
  page: (limit, offset) => ` LIMIT ${limit}${offset > 0 ? ` OFFSET ${offset}` : ''}`,
  merge(insertion, rows) {
    const changes = changedBy(insertion).map((column) => `${column} = excluded.${column}`);
    const action = changes.length === 0 ? 'NOTHING' : `UPDATE SET ${changes.join(', ')}`;
    return `${insertInto(insertion.table, insertion.columns, rows)} ON CONFLICT (${insertion.keys.join(', ')}) DO ${action}`;
  },
} satisfies Partial<Dialect>;
