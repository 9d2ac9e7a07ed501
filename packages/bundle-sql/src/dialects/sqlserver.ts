import type { JdbcTypeName } from '@headrace/sdk/pool';
import { tableFromRows } from './catalog-rows.ts';
import type { Dialect } from './dialect.ts';
import { changedBy, joinNames, listedTables, quotedBy, standard, standardType } from './standard.ts';

export const SQL_SERVER_TYPES: Readonly<Record<string, JdbcTypeName>> = {
  bit: 'BIT',
  tinyint: 'TINYINT',
  smallint: 'SMALLINT',
  int: 'INTEGER',
  bigint: 'BIGINT',
  real: 'REAL',
  float: 'DOUBLE',
  decimal: 'DECIMAL',
  numeric: 'DECIMAL',
  money: 'DECIMAL',
  smallmoney: 'DECIMAL',
  date: 'DATE',
  time: 'TIME',
  datetime: 'TIMESTAMP',
  datetime2: 'TIMESTAMP',
  smalldatetime: 'TIMESTAMP',
  datetimeoffset: 'TIMESTAMP',
  binary: 'BINARY',
  varbinary: 'VARBINARY',
  image: 'LONGVARBINARY',
  udt: 'VARBINARY',
};

const describeIn = (catalog: string): string => `
  SELECT c.name, TYPE_NAME(c.system_type_id), 0, c.is_nullable,
    IIF(c.default_object_id <> 0 OR c.is_identity = 1 OR c.is_computed = 1 OR TYPE_NAME(c.system_type_id) = 'timestamp', 1, 0),
    (SELECT COUNT(*) FROM ${catalog}sys.indexes i JOIN ${catalog}sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
      WHERE i.is_primary_key = 1 AND i.object_id = c.object_id AND k.column_id = c.column_id)
  FROM ${catalog}sys.columns c WHERE c.object_id = OBJECT_ID(?) AND TYPE_NAME(c.system_type_id) IS NOT NULL ORDER BY c.column_id`;

const LIST = `
  SELECT TABLE_CATALOG, TABLE_SCHEMA, TABLE_NAME, REPLACE(TABLE_TYPE, 'BASE ', ''), NULL
  FROM INFORMATION_SCHEMA.TABLES ORDER BY 4, 2, 3`;

const OWN_TYPES = { boolean: 'BIT', timestamp: 'DATETIME2', bytes: 'VARBINARY(MAX)' };
const quote = quotedBy('[', ']');

export const sqlServer: Dialect = {
  ...standard,
  name: 'sqlserver',
  maxParameters: 1000,
  mergesRepeatedKeys: false,
  transactions: {
    begin: 'BEGIN TRANSACTION',
    savepoint: (name) => `SAVE TRANSACTION ${name}`,
    rollBackTo: (name) => `ROLLBACK TRANSACTION ${name}`,
    standsAlone: /^(?:(?:create|alter|drop|backup|restore)\s+database)\b/i,
  },
  quote,
  literal: (text) => (/^\p{ASCII}*$/u.test(text) ? '' : 'N') + standard.literal(text),
  page: (limit, offset, isOrdered) =>
    `${isOrdered ? '' : ' ORDER BY (SELECT NULL)'} OFFSET ${offset} ROWS FETCH NEXT ${limit} ROWS ONLY`,
  merge(insertion, rows) {
    const { table, columns, keys } = insertion;
    const equal = (column: string): string => `t.${column} = s.${column}`;
    const changes = changedBy(insertion).map(equal).join(', ');
    return `MERGE ${table} WITH (HOLDLOCK) AS t USING (VALUES ${rows}) AS s (${columns.join(', ')})
      ON ${keys.map(equal).join(' AND ')} ${changes && `WHEN MATCHED THEN UPDATE SET ${changes}`}
      WHEN NOT MATCHED THEN INSERT (${columns.join(', ')}) VALUES (${columns.map((column) => `s.${column}`).join(', ')});`;
  },
  columnType: (type, isKey) => standardType(type, OWN_TYPES) ?? (isKey ? 'NVARCHAR(255)' : 'NVARCHAR(MAX)'),
  qualify: ({ catalog, schema, table }) =>
    catalog && !schema ? `${quote(catalog)}..${quote(table)}` : joinNames(quote, catalog, schema, table),
  async describeTable(session, name) {
    const sql = sqlServer.qualify(name);
    const { rows } = await session.execute(describeIn(name.catalog ? `${quote(name.catalog)}.` : ''), [sql]);
    return tableFromRows(sql, rows, (name) => SQL_SERVER_TYPES[name]);
  },
  listTables: (session) => listedTables(session, LIST),
};
