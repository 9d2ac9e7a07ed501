import type { JdbcTypeName } from '@headrace/sdk/pool';
import { tableFromRows } from './catalog-rows.ts';
import type { Dialect } from './dialect.ts';
import { changedBy, insertInto, joinNames, listedTables, quotedBy, standard, standardType } from './standard.ts';

export const MYSQL_TYPES: Readonly<Record<string, JdbcTypeName>> = {
  bit: 'BIT',
  tinyint: 'TINYINT',
  smallint: 'SMALLINT',
  year: 'SMALLINT',
  mediumint: 'INTEGER',
  int: 'INTEGER',
  bigint: 'BIGINT',
  float: 'REAL',
  double: 'DOUBLE',
  decimal: 'DECIMAL',
  date: 'DATE',
  time: 'TIME',
  datetime: 'TIMESTAMP',
  timestamp: 'TIMESTAMP',
  char: 'CHAR',
  text: 'LONGVARCHAR',
  mediumtext: 'LONGVARCHAR',
  longtext: 'LONGVARCHAR',
  json: 'LONGVARCHAR',
  binary: 'BINARY',
  varbinary: 'VARBINARY',
  tinyblob: 'VARBINARY',
  blob: 'LONGVARBINARY',
  mediumblob: 'LONGVARBINARY',
  longblob: 'LONGVARBINARY',
};

/** Geometries and vectors are written as the bytes that reading them gives. */
const OPAQUE_TYPES = /^(?:geom.*|(?:multi)?(?:point|linestring|polygon)|vector)$/;

const DESCRIBE = `
  SELECT column_name, CAST(data_type AS CHAR), character_maximum_length, is_nullable = 'YES',
    column_default IS NOT NULL OR extra <> '', column_key = 'PRI'
  FROM information_schema.columns WHERE table_schema = COALESCE(?, DATABASE()) AND table_name = ? ORDER BY ordinal_position`;

const LIST = `
  SELECT table_schema, NULL, table_name,
    CASE WHEN table_type = 'SYSTEM VIEW' THEN 'SYSTEM VIEW' ELSE
      CONCAT(IF(table_schema IN ('mysql', 'performance_schema', 'sys'), 'SYSTEM ', ''), REPLACE(table_type, 'BASE ', '')) END,
    table_comment
  FROM information_schema.tables ORDER BY 4, 1, 3`;

const OWN_TYPES = { float: 'FLOAT', time: 'TIME(6)', timestamp: 'DATETIME(6)', bytes: 'LONGBLOB' };
const quote = quotedBy('`');

export const mysql: Dialect = {
  ...standard,
  name: 'mysql',
  transactions: {
    ...standard.transactions,
    commitsItself:
      /^(?:(?:create|drop)\b(?!\s+temporary\b)|(?:alter|truncate|rename|grant|revoke|analyze|optimize|repair|flush)\b)/i,
  },
  quote,
  qualify: ({ catalog, schema = catalog, table }) => joinNames(quote, schema, table),
  // What a backslash means depends on the server's mode; hexadecimal does not.
  literal: (text) =>
    text.includes('\\') ? `_utf8mb4 X'${Buffer.from(text).toString('hex')}'` : standard.literal(text),
  /** Not INSERT IGNORE, which also stores shortened and zeroed values. */
  merge(insertion, rows) {
    const [key] = insertion.keys;
    const changes = changedBy(insertion).map((column) => `${column} = VALUES(${column})`);
    return `${insertInto(insertion.table, insertion.columns, rows)} ON DUPLICATE KEY UPDATE ${changes.join(', ') || `${key} = ${key}`}`;
  },
  columnType: (type, isKey) => standardType(type, OWN_TYPES) ?? (isKey ? 'VARCHAR(255)' : 'TEXT'),
  async describeTable(session, { catalog, schema = catalog, table }) {
    const { rows } = await session.execute(DESCRIBE, [schema ?? null, table]);
    return tableFromRows(mysql.qualify({ schema, table }), rows, (name) =>
      OPAQUE_TYPES.test(name) ? 'LONGVARBINARY' : MYSQL_TYPES[name],
    );
  },
  listTables: (session) => listedTables(session, LIST),
};
