import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite';
import type { Database, Sql, SqlValue } from './database.ts';

function connect(file: string): Sql & { close(): void } {
  const connection = new DatabaseSync(file);
  connection.exec(`PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON; PRAGMA mmap_size = 2147418112`);
  const prepared = new Map<string, StatementSyncInstance>();
  return {
    async query<Row>(text: string, ...values: SqlValue[]): Promise<Row[]> {
      let statement = prepared.get(text);
      if (!statement) prepared.set(text, (statement = connection.prepare(text)));
      return statement.all(...values) as Row[];
    },
    close: () => connection.close(),
  };
}

export function openSqlite(folder: string): Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, 'registry.db');
  // Reads have their own connection, so they never see a transaction that is under way.
  const [writer, reader] = [connect(file), connect(file)];
  return {
    types: { bytes: 'BLOB', serialKey: 'INTEGER PRIMARY KEY' },
    query: (statement, ...values) => reader.query(statement, ...values),
    async exclusively(work) {
      await writer.query('BEGIN IMMEDIATE');
      try {
        const result = await work(writer);
        await writer.query('COMMIT');
        return result;
      } catch (error) {
        // On a full disk SQLite has already rolled back, and that first error is the one to report.
        await writer.query('ROLLBACK').catch(() => {});
        throw error;
      }
    },
    async close() {
      reader.close();
      writer.close();
    },
  };
}
