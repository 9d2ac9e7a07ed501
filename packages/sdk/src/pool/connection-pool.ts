import type { FlowFile } from '../flow-file.ts';
import type { Secret } from '../secret.ts';
import { serviceType } from '../services/service-type.ts';
import type { Transaction } from '../transaction.ts';
import type { JdbcTypeName } from './jdbc-types.ts';

/**
 * An integer is a number if it is safe, and a bigint beyond. Decimals, dates and times are exact text, as SQL spells
 * them: `12.50`, `2024-03-09`, `14:05:06`, `2024-03-09 14:05:06.123456`, with an offset if the column has one.
 */
export type SqlValue = null | boolean | number | bigint | string | Uint8Array | readonly SqlValue[];

export interface SqlColumn {
  /** Its label in the query. */
  readonly name: string;
  /** What the database's JDBC driver reports. */
  readonly type: JdbcTypeName;
  /** The database's own name for the type, in lower case. */
  readonly typeName: string;
  /** 0 where the type has none, or leaves it open. */
  readonly precision: number;
  readonly scale: number;
}

export interface SqlResult {
  /** Both are empty for a statement that returns no rows. */
  readonly columns: readonly SqlColumn[];
  readonly rows: readonly (readonly SqlValue[])[];
  readonly updateCount: number;
  /** The key that an INSERT generated, where the database tells it unasked. PostgreSQL needs `RETURNING`. */
  readonly generatedKey?: SqlValue | undefined;
}

/**
 * A connection within one transaction of the flow: it commits in the `deliver` phase, and rolls back with it.
 * Every component that uses the same URL and user shares it, so await each call before the next.
 */
export interface SqlSession {
  /**
   * Runs a statement, with a value for each `?`, and holds all its rows in memory. If it fails, it has no effect, and
   * the session is still usable.
   */
  execute(sql: string, parameters?: readonly SqlValue[]): Promise<SqlResult>;
  /** If `work` throws, what it did is undone, and earlier work is kept. It may be nested. */
  atomically<T>(work: () => Promise<T>): Promise<T>;
  /** Makes all work so far permanent, and visible to other connections. The session stays usable. */
  commit(): Promise<void>;
}

/** What a JVM needs to open a connection of its own. */
export interface JdbcSettings {
  readonly url: string;
  readonly driverClass: string;
  /** Files, folders or URLs, as the flow gives them. */
  readonly driverLocations: readonly string[];
  readonly user: string | undefined;
  readonly password: Secret | undefined;
  readonly properties: ReadonlyMap<string, string>;
}

export type SqlDialectName = 'postgresql' | 'mysql' | 'sqlite' | 'sqlserver';

export interface Database {
  readonly dialect: SqlDialectName;
  readonly jdbc: JdbcSettings;
  /** Connects on first use. Later calls in the transaction give the same session. */
  session(transaction: Transaction): Promise<SqlSession>;
}

export interface ConnectionPool {
  /** A pool that stands for several picks one by the attribute `database.name`, and throws if it cannot. */
  database(flowFile?: Pick<FlowFile, 'attribute'>): Database;
}

/** What a "Database Connection Pooling Service" property asks for. */
export const ConnectionPool = serviceType<ConnectionPool>('org.apache.nifi.dbcp.DBCPService');
