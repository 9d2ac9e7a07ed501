import { describeColumn } from '../drivers/postgres/types.ts';
import type { Dialect } from './dialect.ts';
import { joinNames, listedTables, standard, standardType } from './standard.ts';

/** COPY skips rules and row security, overrides identities, and fires triggers at other moments. */
const DESCRIBE = `
  SELECT a.attname, CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END, a.atttypmod, NOT a.attnotnull,
    a.atthasdef OR a.attidentity <> '' OR t.typdefault IS NOT NULL,
    EXISTS (SELECT FROM pg_catalog.pg_index i WHERE i.indrelid = c.oid AND i.indisprimary AND a.attnum = ANY (i.indkey)),
    c.relkind IN ('r', 'p') AND NOT c.relhasrules AND NOT c.relrowsecurity AND a.attidentity <> 'a'
      AND NOT EXISTS (SELECT FROM pg_catalog.pg_trigger g WHERE g.tgrelid = c.oid AND NOT g.tgisinternal),
    t.typcategory = 'A'
  FROM pg_catalog.pg_class c, pg_catalog.pg_attribute a, pg_catalog.pg_type t
  WHERE c.oid = to_regclass(?) AND a.attrelid = c.oid AND t.oid = a.atttypid AND a.attnum > 0 AND NOT a.attisdropped
  ORDER BY a.attnum`;

const LIST = `
  SELECT current_database(), n.nspname, c.relname,
    CASE WHEN n.nspname ~ '^pg_temp' THEN 'TEMPORARY ' WHEN n.nspname ~ '^pg_|^information_schema$' THEN 'SYSTEM ' ELSE '' END ||
    CASE c.relkind WHEN 'r' THEN 'TABLE' WHEN 'p' THEN 'PARTITIONED TABLE' WHEN 'f' THEN 'FOREIGN TABLE' WHEN 'v' THEN 'VIEW'
      WHEN 'm' THEN 'MATERIALIZED VIEW' WHEN 'S' THEN 'SEQUENCE' ELSE 'INDEX' END,
    obj_description(c.oid, 'pg_class')
  FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm', 'S', 'i') ORDER BY 4, 2, 3`;

export const postgres: Dialect = {
  ...standard,
  name: 'postgresql',
  mergesRepeatedKeys: false,
  transactions: {
    ...standard.transactions,
    deferred: {
      find: 'SELECT 1 FROM pg_catalog.pg_constraint WHERE condeferred LIMIT 1',
      check: ['SET CONSTRAINTS ALL IMMEDIATE', 'SET CONSTRAINTS ALL DEFERRED'],
    },
    standsAlone:
      /^(?:vacuum|alter\s+system|(?:create|drop)\s+(?:database|tablespace|(?:unique\s+)?index\s+concurrently)|reindex\b.*\bconcurrently)\b/i,
  },
  qualify: ({ catalog, schema, table }) => joinNames(standard.quote, schema && catalog, schema, table),
  fold: (name) => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  literal: (text) =>
    text.includes('\\') ? `E${standard.literal(text.replaceAll('\\', '\\\\'))}` : standard.literal(text),
  columnType: (type) => standardType(type, { bytes: 'BYTEA', decimal: 'NUMERIC', bigint: 'NUMERIC' }) ?? 'TEXT',
  async describeTable(session, name) {
    const sql = postgres.qualify(name);
    const { rows } = await session.execute(DESCRIBE, [sql]);
    const columns = rows.map(([name, oid, modifier, isNullable, hasDefault, isKey, , isArray]) => ({
      ...describeColumn(name as string, oid as number, modifier as number),
      ...(isArray === true && { type: 'ARRAY' as const }),
      isNullable: isNullable === true,
      isRequired: !isNullable && !hasDefault,
      isKey: isKey === true,
    }));
    return rows.length === 0 ? undefined : { sql, columns, takesCopy: rows.every((row) => row[6]) };
  },
  listTables: (session) => listedTables(session, LIST),
};
