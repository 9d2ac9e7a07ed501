import pg from 'pg';
import type { Database, Sql, SqlValue } from './database.ts';

const WRITE_LOCK = 18_080;
/** A replica that freezes while it writes loses the lock after a minute. */
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 60000;
  SELECT pg_advisory_xact_lock(${WRITE_LOCK})`;

function sqlOn(client: pg.Pool | pg.PoolClient): Sql {
  return {
    async query<Row>(statement: string, ...values: SqlValue[]): Promise<Row[]> {
      let count = 0;
      const numbered = statement.replaceAll('?', () => `$${++count}`);
      return (await client.query(numbered, values)).rows as Row[];
    },
  };
}

export function openPostgres(connectionString: string): Database {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, types, connectionTimeoutMillis: 10_000, keepAlive: true });
  // A lost connection fails the query that uses it, and the pool replaces it. Unheard, its event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    ...sqlOn(pool),
    types: { bytes: 'BYTEA', serialKey: 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY' },
    async exclusively(work) {
      const client = await pool.connect();
      let broken = false;
      try {
        await client.query(BEGIN);
        const result = await work(sqlOn(client));
        await client.query('COMMIT');
        return result;
      } catch (error) {
        await client.query('ROLLBACK').catch(() => (broken = true));
        throw error;
      } finally {
        client.release(broken);
      }
    },
    close: () => pool.end(),
  };
}
