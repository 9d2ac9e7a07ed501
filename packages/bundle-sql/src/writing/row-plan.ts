import { failedAt, type Column, type RecordBatch } from '@headrace/records';
import type { Dialect, Table } from '../dialects/dialect.ts';
import { insertInto } from '../dialects/standard.ts';
import type { Parameter, Statement } from '../drivers/connection.ts';
import { familyOf } from '../sql/families.ts';
import type { BinaryFormat } from '../sql/scalars.ts';
import { toParameter, type ToParameter } from './column-values.ts';
import type { Pairing, TargetTable } from './target-table.ts';

export const OPERATIONS = ['INSERT', 'UPDATE', 'UPSERT', 'INSERT_IGNORE', 'DELETE'] as const;

export type Operation = (typeof OPERATIONS)[number];

/** A statement should stay far below the smallest packet that servers allow by default. */
const STATEMENT_WEIGHT = 500_000;
const ROWS_PER_STATEMENT = 500;

export interface RowSettings {
  readonly updateKeys?: readonly string[] | undefined;
  readonly deleteKeys?: readonly string[] | undefined;
  readonly binaryFormat: BinaryFormat;
}

export interface Binding extends Pairing {
  readonly convert: ToParameter;
}

/** How records of one schema change one table. */
export interface RowPlan {
  readonly operation: Operation;
  /** In the order of a row's values. */
  readonly bindings: readonly Binding[];
  /** The COPY statement that does the same, if there is one. */
  readonly copy: string | undefined;
  statements(rows: readonly (readonly Parameter[])[]): Statement[];
}

export function planRows(
  operation: Operation,
  fields: readonly string[],
  { target, table, dialect }: { target: TargetTable; table: Table; dialect: Dialect },
  settings: RowSettings,
): RowPlan {
  const pairs = target.pair(fields, table);
  const quoted = (some: readonly Pairing[]): string[] => some.map(({ column }) => dialect.quote(column.name));
  const planOf = (
    used: readonly Pairing[],
    sqlFor: (rows: readonly (readonly Parameter[])[]) => string,
    most: number,
  ): RowPlan => {
    // SQL Server wants to know that a null is binary.
    const hasBinary = used.some(({ column }) => familyOf(column.type) === 'binary');
    const types = used.map(({ column }) => (familyOf(column.type) === 'binary' ? 'VARBINARY' : undefined));
    const statementFor = (rows: readonly (readonly Parameter[])[]): Statement => {
      const parameters = rows.length === 1 ? rows[0]! : ([] as Parameter[]).concat(...rows);
      const kept = operation === 'DELETE' ? (_: unknown, index: number) => parameters[index] !== null : undefined;
      const all = hasBinary ? rows.flatMap(() => types) : undefined;
      return {
        sql: sqlFor(rows),
        parameters: kept ? parameters.filter(kept) : parameters,
        types: kept ? all?.filter(kept) : all,
      };
    };
    return {
      operation,
      bindings: used.map((pair) => ({
        ...pair,
        convert: toParameter(pair.column, dialect.name, settings.binaryFormat),
      })),
      copy:
        operation === 'INSERT' && table.takesCopy
          ? `COPY ${table.sql} (${quoted(used).join(', ')}) FROM STDIN`
          : undefined,
      statements: (rows) => Array.from(groupsOf(rows, most), statementFor),
    };
  };

  if (operation === 'UPDATE') {
    const [changed, keys] = target.splitForUpdate(pairs, table, settings.updateKeys);
    const sql = updateSql(table.sql, quoted(changed), quoted(keys));
    return planOf([...changed, ...keys], () => sql, 1);
  }
  if (operation === 'DELETE') {
    if (!settings.deleteKeys?.length) target.checkRequired(pairs, table);
    const keys = settings.deleteKeys?.length ? target.keysOf(pairs, table, settings.deleteKeys) : pairs;
    const names = quoted(keys);
    return planOf(keys, ([row]) => deleteSql(table.sql, names, row!), 1);
  }

  target.checkRequired(pairs, table);
  const columns = quoted(pairs);
  const tuple = `(${columns.map(() => '?').join(', ')})`;
  const tuples = ({ length }: readonly unknown[]): string => tuple + `, ${tuple}`.repeat(length - 1);
  const most = Math.max(Math.min(Math.floor(dialect.maxParameters / columns.length), ROWS_PER_STATEMENT), 1);
  if (operation === 'INSERT') return planOf(pairs, (rows) => insertInto(table.sql, columns, tuples(rows)), most);
  const keys = quoted(target.keysOf(pairs, table, settings.updateKeys));
  const insertion = {
    table: table.sql,
    columns,
    keys,
    onConflict: operation === 'UPSERT' ? 'update' : 'ignore',
  } as const;
  const single = dialect.merge(insertion, tuple);
  if (!dialect.mergesRepeatedKeys) return planOf(pairs, () => single, 1);
  return planOf(pairs, (rows) => dialect.merge(insertion, tuples(rows)), most);
}

export function updateSql(table: string, changed: readonly string[], keys: readonly string[]): string {
  const equal = (name: string): string => `${name} = ?`;
  return `UPDATE ${table} SET ${changed.map(equal).join(', ')} WHERE ${keys.map(equal).join(' AND ')}`;
}

/** A null takes no `?`. */
export function deleteSql(table: string, names: readonly string[], values: readonly unknown[]): string {
  const conditions = names.map((name, index) => `${name} ${values[index] === null ? 'IS NULL' : '= ?'}`);
  return `DELETE FROM ${table} WHERE ${conditions.join(' AND ')}`;
}

function* groupsOf<Row extends readonly Parameter[]>(rows: readonly Row[], most: number): Generator<Row[], void> {
  let group: Row[] = [];
  let weight = 0;
  for (const row of rows) {
    if (most > 1)
      for (const value of row) if (typeof value === 'string' || value instanceof Uint8Array) weight += value.length;
    if (group.push(row) < most && weight < STATEMENT_WEIGHT) continue;
    yield group;
    [group, weight] = [[], 0];
  }
  if (group.length > 0) yield group;
}

/** `offset` is the number of records before the column's first. */
export function parameterAt({ column, convert }: Binding, values: Column, row: number, offset: number): Parameter {
  try {
    return convert(values.get(row), values.type);
  } catch (cause) {
    throw failedAt(`Record ${offset + row + 1}, column "${column.name}"`, cause);
  }
}

export const rowOf = ({ bindings }: RowPlan, batch: RecordBatch, row: number, offset: number): Parameter[] =>
  bindings.map((binding) => parameterAt(binding, batch.columns[binding.index]!, row, offset));
