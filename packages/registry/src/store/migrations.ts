import { ConfigurationError } from '@headrace/sdk';
import type { Database } from './database.ts';

const ownedBy = (table: string): string => `TEXT NOT NULL REFERENCES ${table} (id) ON DELETE CASCADE`;

/** The statements that lead to each format version. A released entry never changes: add one. */
const migrations = ({ bytes, serialKey }: Database['types']): string[][] => [
  [
    'CREATE TABLE changes (generation BIGINT NOT NULL)',
    'INSERT INTO changes VALUES (0)',
    'CREATE TABLE buckets (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, document TEXT NOT NULL)',
    `CREATE TABLE flows (id TEXT PRIMARY KEY, bucket_id ${ownedBy('buckets')}, name TEXT NOT NULL,
       document TEXT NOT NULL, UNIQUE (bucket_id, name))`,
    `CREATE TABLE flow_versions (flow_id ${ownedBy('flows')}, version BIGINT NOT NULL, metadata TEXT NOT NULL,
       content ${bytes} NOT NULL, PRIMARY KEY (flow_id, version))`,
    `CREATE TABLE tenants (id TEXT PRIMARY KEY, kind TEXT NOT NULL, identity TEXT NOT NULL, document TEXT NOT NULL,
       UNIQUE (kind, identity))`,
    `CREATE TABLE policies (id TEXT PRIMARY KEY, resource TEXT NOT NULL, action TEXT NOT NULL, document TEXT NOT NULL,
       UNIQUE (resource, action))`,
    `CREATE TABLE tokens (id TEXT PRIMARY KEY, user_id ${ownedBy('tenants')}, expires BIGINT NOT NULL,
       document TEXT NOT NULL)`,
    `CREATE TABLE artifacts (id TEXT PRIMARY KEY, bucket_id ${ownedBy('buckets')}, group_id TEXT NOT NULL,
       artifact_id TEXT NOT NULL, version TEXT NOT NULL, name TEXT NOT NULL, document TEXT NOT NULL,
       UNIQUE (group_id, artifact_id, version, name, bucket_id))`,
    `CREATE TABLE artifact_chunks (artifact_id ${ownedBy('artifacts')}, ordinal BIGINT NOT NULL,
       content ${bytes} NOT NULL, PRIMARY KEY (artifact_id, ordinal))`,
    `CREATE TABLE audit_events (sequence ${serialKey}, document TEXT NOT NULL)`,
  ],
];

/** Brings the database to the current format, all or nothing. Replicas may start at the same moment. */
export function migrate(database: Database): Promise<void> {
  const known = migrations(database.types);
  return database.exclusively(async (sql) => {
    await sql.query('CREATE TABLE IF NOT EXISTS format_versions (version BIGINT PRIMARY KEY)');
    const applied = (await sql.query('SELECT version FROM format_versions')).length;
    if (applied > known.length) {
      throw ConfigurationError.of(
        'invalid-configuration',
        `The database has format ${applied}, and this release reads up to ${known.length}. Run a newer release.`,
      );
    }
    for (let version = applied + 1; version <= known.length; version++) {
      for (const statement of known[version - 1]!) await sql.query(statement);
      await sql.query('INSERT INTO format_versions VALUES (?)', version);
    }
  });
}
