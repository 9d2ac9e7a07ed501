import type { JdbcTypeName, SqlValue } from '@headrace/sdk/pool';
import type { Table } from './dialect.ts';

/** Each row has a column's name, type and length, and 1 or 0 for: takes null, has a default, is in the primary key. */
export function tableFromRows(
  sql: string,
  rows: readonly (readonly SqlValue[])[],
  typeOf: (typeName: string) => JdbcTypeName | undefined,
): Table | undefined {
  const columns = rows.map(([name, given, length, isNullable, hasDefault, isKey]) => {
    const typeName = (given as string).toLowerCase();
    return {
      name: name as string,
      type: typeOf(typeName) ?? 'VARCHAR',
      typeName,
      precision: Math.max(Number(length), 0),
      scale: 0,
      isNullable: Boolean(isNullable),
      isRequired: !isNullable && !hasDefault,
      isKey: Boolean(isKey),
    };
  });
  return columns.length === 0 ? undefined : { sql, columns };
}
