// What the two lookup services share.
import { isBlank } from '@headrace/java-compat';
import { valueText, type LookupScope, type LookupService, type Value } from '@headrace/records';
import { property, type FlowFile, type Values } from '@headrace/sdk';
import { LRUCache } from 'lru-cache';
import type { Dialect } from '../dialects/dialect.ts';
import type { ResultColumn, Rows } from '../drivers/connection.ts';
import { databaseOf, dialectOf, type PooledDatabase } from '../pools/pooled-database.ts';
import type { Session } from '../pools/session.ts';
import { poolProperty } from '../properties.ts';
import { nameFrom } from '../sql/names.ts';

export const lookupProperties = {
  pool: { ...poolProperty, formerly: 'dbrecord-lookup-dbcp-service' },
  table: property.text('Table Name', {
    required: true,
    formerly: 'dbrecord-lookup-table-name',
    expressions: 'flowfile',
    description: 'The table to look in.',
  }),
  keyColumn: property.text('Lookup Key Column', {
    required: true,
    formerly: 'dbrecord-lookup-key-column',
    expressions: 'environment',
    description: 'The column that must equal the key.',
  }),
  cacheSize: property.integer('Cache Size', {
    default: '0',
    min: 0,
    formerly: 'dbrecord-lookup-cache-size',
    expressions: 'environment',
    description: 'How many answers to remember. A key that is not found is always asked again.',
  }),
  expiry: property.duration('Cache Expiration', {
    expressions: 'environment',
    description: 'How long an answer is remembered. By default there is no limit.',
  }),
  clearsCache: property.tuning('Clear Cache on Enabled', {
    formerly: 'dbrecord-lookup-clear-cache-on-enabled',
    description: 'The cache always starts empty.',
  }),
};

export interface Selection {
  /** What follows SELECT. */
  columns(flowFile: FlowFile, dialect: Dialect): string;
  /** From the first row. */
  answer(columns: readonly ResultColumn[], rows: Rows, flowFile: FlowFile): Value | undefined;
}

/** A caller may have several lookups under way, and a session runs one statement at a time. */
const turns = new WeakMap<Session, Promise<unknown>>();

export function tableLookup(
  values: Omit<Values<typeof lookupProperties>, 'dynamic'>,
  selection: Selection,
): LookupService {
  const { cacheSize, expiry = 0 } = values;
  const cache =
    cacheSize > 0
      ? new LRUCache<string, NonNullable<Value>>({
          maxSize: cacheSize,
          sizeCalculation: () => 1,
          ttl: Math.ceil(expiry),
        })
      : undefined;

  async function ask(
    database: PooledDatabase,
    sql: string,
    key: Value,
    { flowFile, transaction }: LookupScope,
  ): Promise<Value | undefined> {
    const session = await database.session(transaction);
    // An answer may come from a write that is then undone.
    if (cache && session.hasWritten) {
      transaction.local(cache, () => {
        transaction.enlist({ phase: 'acknowledge', rollback: () => cache.clear() });
        return true;
      });
    }
    // As text, a key takes the type of the column. A number would make MySQL compare text columns as numbers.
    const isNative =
      key instanceof Uint8Array ||
      typeof key === 'boolean' ||
      (typeof key === 'number' && database.dialect === 'sqlite');
    let columns: readonly ResultColumn[] = [];
    let answer: Value | undefined;
    const run = (): Promise<unknown> =>
      session.atomically(() =>
        session.run(
          { sql, parameters: [isNative ? key : valueText(key)] },
          {
            columns: (given) => (columns = given),
            rows: (rows) => (answer = selection.answer(columns, rows, flowFile)),
          },
        ),
      );
    const turn = turns.get(session)?.then(run, run) ?? run();
    turns.set(session, turn);
    await turn;
    return answer;
  }

  let last: { flowFile: FlowFile; database: PooledDatabase; sql: string } | undefined;

  function queryFor(flowFile: FlowFile): NonNullable<typeof last> {
    if (last?.flowFile === flowFile) return last;
    const database = databaseOf(values.pool, flowFile);
    const dialect = dialectOf(database);
    const from = nameFrom(values.table, flowFile, dialect);
    const sql = `SELECT ${selection.columns(flowFile, dialect)} FROM ${from} WHERE ${values.keyColumn} = ?`;
    return (last = { flowFile, database, sql: sql + dialect.page(1, 0, false) });
  }

  return {
    requiredKeys: ['key'],
    lookup({ key = null }, scope) {
      if (key === null || (typeof key === 'string' && isBlank(key))) return undefined;
      const { database, sql } = queryFor(scope.flowFile);
      if (cache === undefined) return ask(database, sql, key, scope);
      const entry = `${database.place}\0${sql}\0${key instanceof Uint8Array ? key.join() : valueText(key)}`;
      return (
        cache.get(entry) ??
        ask(database, sql, key, scope).then((answer) => {
          cache.set(entry, answer ?? undefined);
          return answer;
        })
      );
    },
  };
}
