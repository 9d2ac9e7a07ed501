import type { JdbcTypeName } from '@headrace/sdk/pool';

/** The types that take and give the same kind of value. */
export type Family =
  'boolean' | 'integer' | 'floating' | 'decimal' | 'date' | 'time' | 'timestamp' | 'binary' | 'array' | 'text';

const FAMILIES: Partial<Record<JdbcTypeName, Family>> = {
  BIT: 'boolean',
  BOOLEAN: 'boolean',
  TINYINT: 'integer',
  SMALLINT: 'integer',
  INTEGER: 'integer',
  BIGINT: 'integer',
  REAL: 'floating',
  FLOAT: 'floating',
  DOUBLE: 'floating',
  NUMERIC: 'decimal',
  DECIMAL: 'decimal',
  DATE: 'date',
  TIME: 'time',
  TIMESTAMP: 'timestamp',
  TIMESTAMP_WITH_TIMEZONE: 'timestamp',
  BINARY: 'binary',
  VARBINARY: 'binary',
  LONGVARBINARY: 'binary',
  BLOB: 'binary',
  ARRAY: 'array',
};

export const familyOf = (type: JdbcTypeName | undefined): Family => (type && FAMILIES[type]) ?? 'text';

export const isNumeric = (family: Family): boolean =>
  family === 'integer' || family === 'floating' || family === 'decimal';
