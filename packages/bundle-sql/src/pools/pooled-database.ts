import { resolve } from 'node:path';
import type { FlowFile, Transaction } from '@headrace/sdk';
import type { ConnectionPool, Database, JdbcSettings, SqlDialectName } from '@headrace/sdk/pool';
import type { Dialect } from '../dialects/dialect.ts';
import { mysql } from '../dialects/mysql.ts';
import { postgres } from '../dialects/postgres.ts';
import { sqlite } from '../dialects/sqlite.ts';
import { sqlServer } from '../dialects/sqlserver.ts';
import { connect } from '../drivers/connect.ts';
import type { Connection } from '../drivers/connection.ts';
import type { JdbcUrl } from '../drivers/jdbc-url.ts';
import { isOn } from '../drivers/options.ts';
import { SessionLostError } from '../sql/sql-error.ts';
import { Session } from './session.ts';

const DIALECTS: Record<SqlDialectName, Dialect> = { postgresql: postgres, mysql, sqlite, sqlserver: sqlServer };

export interface PoolSettings {
  /** Its options include the user and password. */
  readonly url: JdbcUrl;
  readonly jdbc: JdbcSettings;
  readonly maxConnections: number;
  readonly validationQuery: string | undefined;
}

/** Services with the same URL and login share one of these, and so one connection in each transaction. */
const shared = new Map<string, PooledDatabase>();
/** The key under which a transaction keeps its sessions. */
const SESSIONS = {};

export class PooledDatabase implements Database {
  readonly dialect: SqlDialectName;
  readonly jdbc: JdbcSettings;
  /** The server and database, without any secret. */
  readonly place: string;
  private readonly key: string;
  private readonly settings: PoolSettings;
  private readonly idle: Connection[] = [];
  private readonly waiting = new Set<() => void>();
  private vacancies: number;
  private services = 0;

  private constructor(key: string, place: string, settings: PoolSettings) {
    this.key = key;
    this.place = place;
    this.settings = settings;
    this.dialect = settings.url.dialect;
    this.jdbc = settings.jdbc;
    // A second connection to SQLite would wait for the first without letting it run.
    this.vacancies = this.dialect === 'sqlite' ? 1 : settings.maxConnections;
  }

  /** Call `close` once for each call. */
  static open(settings: PoolSettings): PooledDatabase {
    const { dialect, addresses, database, options } = settings.url;
    const servers = addresses.map(({ host, port }) => (port === undefined ? host : `${host}:${port}`)).join();
    const place = dialect === 'sqlite' ? resolve(database) : `${dialect}://${servers}/${database}`;
    const key = JSON.stringify([place, ...[...options].map((option) => option.join('=')).sort()]);
    const opened = shared.get(key) ?? new PooledDatabase(key, place, settings);
    shared.set(key, opened);
    opened.services++;
    return opened;
  }

  close(): void {
    if (--this.services > 0) return;
    shared.delete(this.key);
    for (const connection of this.idle.splice(0)) connection.close();
  }

  async session(transaction: Transaction): Promise<Session> {
    const sessions = transaction.local(SESSIONS, () => new Map<PooledDatabase, Promise<Session>>());
    for (const [other, opening] of sessions) {
      if (other === this || other.place !== this.place) continue;
      // Another login would not see those writes, and might wait for their locks for ever.
      const session = await opening;
      if (session.hasWritten && session.isAtRest) await session.commit();
    }
    if (!sessions.has(this)) sessions.set(this, this.join(transaction));
    return sessions.get(this)!.catch((error: unknown) => {
      sessions.delete(this);
      throw error;
    });
  }

  private async join(transaction: Transaction): Promise<Session> {
    await this.takeVacancy(transaction.signal);
    const connection = await this.begin().catch((error: unknown) => {
      this.giveBack();
      throw error instanceof SessionLostError ? error : new SessionLostError(error, 'Cannot begin a transaction');
    });
    const { dialect, options } = this.settings.url;
    const splitsScripts = dialect === 'mysql' ? isOn(options.get('allowmultiqueries')) : dialect !== 'sqlserver';
    const session = new Session(connection, DIALECTS[dialect], splitsScripts);
    const rollback = async (): Promise<void> => {
      const isClean =
        !(await session.interrupt()) &&
        (await session.end(false).then(
          () => true,
          () => false,
        ));
      // Closing a connection also rolls it back.
      if (!isClean) connection.close();
      this.giveBack(isClean ? connection : undefined);
    };
    if (transaction.signal.aborted) {
      await rollback();
      throw transaction.signal.reason;
    }
    const commit = (): Promise<void> => session.end(true).then(() => this.giveBack(connection));
    transaction.enlist({ phase: 'deliver', commit, rollback });
    return session;
  }

  /** An idle connection may have been dropped, which its first statement shows. */
  private async begin(): Promise<Connection> {
    const { url, validationQuery } = this.settings;
    for (;;) {
      const reused = this.idle.pop();
      const connection = reused ?? (await connect(url));
      try {
        if (validationQuery) await connection.run({ sql: validationQuery });
        await connection.run({ sql: DIALECTS[url.dialect].transactions.begin });
        return connection;
      } catch (error) {
        connection.close();
        if (reused === undefined) throw error;
      }
    }
  }

  private async takeVacancy(signal: AbortSignal): Promise<void> {
    while (this.vacancies === 0) {
      await new Promise<void>((wake) => this.waiting.add(wake));
      signal.throwIfAborted();
    }
    this.vacancies--;
  }

  private giveBack(connection?: Connection): void {
    if (this.services === 0) connection?.close();
    else if (connection) this.idle.push(connection);
    this.vacancies++;
    for (const wake of this.waiting) wake();
    this.waiting.clear();
  }
}

export function databaseOf(pool: ConnectionPool, flowFile?: FlowFile): PooledDatabase {
  const database = pool.database(flowFile);
  if (database instanceof PooledDatabase) return database;
  throw new Error('This component needs a DBCPConnectionPool, a HikariCPConnectionPool or a lookup of those.');
}

export const dialectOf = ({ dialect }: Database): Dialect => DIALECTS[dialect];
