import { setImmediate } from 'node:timers/promises';
import { integerValue, Moment } from '@headrace/records';
import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite';
import type { JdbcTypeName, SqlValue } from '@headrace/sdk/pool';
import { LRUCache } from 'lru-cache';
import { sqliteColumn } from '../dialects/sqlite.ts';
import { SqlError } from '../sql/sql-error.ts';
import { sqlTimeText } from '../sql/times.ts';
import { decodedRows, ROWS_AT_ONCE, type Connection, type Parameter, type ResultColumn } from './connection.ts';
import type { JdbcUrl } from './jdbc-url.ts';

const PRAGMAS = [
  'busy_timeout',
  'journal_mode',
  'synchronous',
  'foreign_keys',
  'case_sensitive_like',
  'recursive_triggers',
];
const BUSY_CODES = [5, 6];

/** A number is bound as a REAL, which a TEXT column would store as `7.0`. */
function bindable(value: Parameter): unknown {
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return BigInt(value as number);
  if (value instanceof Moment) return sqlTimeText(value);
  return Array.isArray(value) ? JSON.stringify(value) : value;
}

const decode = (value: unknown): SqlValue => (typeof value === 'bigint' ? integerValue(value) : (value as SqlValue));

/** A column may hold any type, so its first values overrule what it declares. */
function typeOfValues(declared: JdbcTypeName | undefined, values: readonly unknown[]): JdbcTypeName {
  const has = (type: string): boolean => values.some((value) => value !== null && typeof value === type);
  if (has('object')) return 'BLOB';
  if (has('string')) return 'VARCHAR';
  if (declared === 'NUMERIC' || declared === 'BOOLEAN') return declared;
  if (has('number')) return 'DOUBLE';
  if (has('bigint')) return 'BIGINT';
  return declared === 'BIGINT' || declared === 'DOUBLE' || declared === 'BLOB' ? declared : 'VARCHAR';
}

function describe(statement: StatementSyncInstance, firstRows: readonly unknown[][]): ResultColumn[] {
  return statement.columns().map(({ name, table, type }, index) => {
    const column = sqliteColumn(name, type ?? '');
    const values = firstRows.map((row) => row[index]);
    return { ...column, type: typeOfValues(type ? column.type : undefined, values), table: table ?? undefined };
  });
}

async function translatingErrors<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { errcode, message } = error as { errcode?: number; message: string };
    if (errcode === undefined) throw error;
    throw new SqlError(message, { vendorCode: errcode & 0xff, isTransient: BUSY_CODES.includes(errcode & 0xff) });
  }
}

export function connect({ database: file, options }: JdbcUrl): Promise<Connection> {
  const database = new DatabaseSync(file, { readOnly: options.get('mode') === 'ro' });
  const settings = new Map([['busy_timeout', '3000'], ['foreign_keys', 'off'], ...options]);
  for (const name of PRAGMAS) if (settings.has(name)) database.exec(`PRAGMA ${name} = ${settings.get(name)}`);
  const prepared = new LRUCache<string, StatementSyncInstance>({
    max: 100,
    memoMethod(sql) {
      const statement = database.prepare(sql);
      statement.setReadBigInts(true);
      statement.setReturnArrays(true);
      return statement;
    },
  });
  let isCancelled = false;

  return Promise.resolve({
    control: (sql) => translatingErrors(() => database.exec(sql)),
    run: ({ sql, parameters = [] }, receiver) =>
      translatingErrors(async () => {
        const statement = prepared.memo(sql);
        if (statement.columns().length === 0) {
          const { changes, lastInsertRowid } = statement.run(...parameters.map(bindable));
          const isInsert = changes > 0 && /^\s*(?:insert|replace)\b/i.test(sql);
          return { updateCount: Number(changes), generatedKey: isInsert ? decode(lastInsertRowid) : undefined };
        }
        isCancelled = false;
        let columns: ResultColumn[] | undefined;
        const pass = (rows: unknown[][]): void => {
          if (columns === undefined) receiver?.columns((columns = describe(statement, rows)));
          if (rows.length > 0)
            receiver?.rows(
              decodedRows(
                rows,
                columns!.map(() => decode),
              ),
            );
        };
        const rows: unknown[][] = [];
        for (const row of statement.iterate(...parameters.map(bindable))) {
          if (rows.push(row as unknown[]) < ROWS_AT_ONCE) continue;
          pass(rows.splice(0));
          await setImmediate();
          if (isCancelled) throw new SqlError('The statement was cancelled.', { isTransient: true });
        }
        pass(rows);
        return { updateCount: 0 };
      }),
    runAll: (statements) =>
      translatingErrors(async () => {
        for (const { sql, parameters = [] } of statements) prepared.memo(sql).run(...parameters.map(bindable));
        if (statements.length > 1) await setImmediate();
      }),
    cancel() {
      isCancelled = true;
      return Promise.resolve();
    },
    close: () => database.close(),
  });
}
