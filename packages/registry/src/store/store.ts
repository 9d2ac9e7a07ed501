import { ConfigurationError, describeError } from '@headrace/sdk';
import type { AuditEvent } from '../model.ts';
import type { Database, Sql } from './database.ts';
import { migrate } from './migrations.ts';

export interface Transaction extends Sql {
  /** Adds to the audit log. The entry commits with the change, or not at all. */
  audit(event: string): Promise<void>;
}

export type StoreLocation = { readonly folder: string } | { readonly url: string };

/**
 * Writes take turns, across all replicas. A registry is written to by people, so that costs nothing, and it makes
 * every check-then-write safe: version numbers, unique names, policies.
 */
export class Store {
  readonly sql: Sql;
  readonly #database: Database;
  #lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(database: Database) {
    this.sql = this.#database = database;
  }

  static async open(location: StoreLocation): Promise<Store> {
    let database: Database | undefined;
    try {
      database =
        'url' in location
          ? (await import('./postgres.ts')).openPostgres(location.url)
          : (await import('./sqlite.ts')).openSqlite(location.folder);
      await migrate(database);
      return new Store(database);
    } catch (error) {
      await database?.close();
      if (error instanceof ConfigurationError) throw error;
      const place = 'url' in location ? location.url : location.folder;
      throw ConfigurationError.of(
        'invalid-configuration',
        `Cannot open the database at ${place}: ${describeError(error)}`,
      );
    }
  }

  /** Grows with every write by any replica: what was read under one number is true for as long as it stands. */
  async generation(): Promise<number> {
    return (await this.sql.query<{ generation: number }>('SELECT generation FROM changes'))[0]!.generation;
  }

  write<T>(identity: string, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const result = this.#lastWrite.then(() =>
      this.#database.exclusively(async (sql) => {
        await sql.query('UPDATE changes SET generation = generation + 1');
        return work({
          query: (statement, ...values) => sql.query(statement, ...values),
          async audit(event) {
            const document = JSON.stringify({ timestamp: Date.now(), identity, event });
            await sql.query('INSERT INTO audit_events (document) VALUES (?)', document);
          },
        });
      }),
    );
    this.#lastWrite = result.catch(() => {});
    return result;
  }

  /** Newest first. */
  async auditEvents(before: number, limit: number): Promise<AuditEvent[]> {
    const rows = await this.sql.query<{ sequence: number; document: string }>(
      'SELECT sequence, document FROM audit_events WHERE sequence < ? ORDER BY sequence DESC LIMIT ?',
      before,
      limit,
    );
    return rows.map(({ sequence, document }) => ({ sequence, ...(JSON.parse(document) as object) }) as AuditEvent);
  }

  async close(): Promise<void> {
    await this.#lastWrite;
    await this.#database.close();
  }
}
