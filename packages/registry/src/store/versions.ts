import { notFound } from '../errors.ts';
import type { SnapshotMetadata, VersionedFlow } from '../model.ts';
import type { Sql } from './database.ts';

export interface StoredVersion {
  readonly metadata: SnapshotMetadata;
  /** A JSON object with aliases in place of URLs: the snapshot as it was sent, less what the registry itself adds. */
  readonly content: Buffer;
}

export async function addVersion(sql: Sql, { metadata, content }: StoredVersion): Promise<void> {
  const values = [metadata.flowIdentifier, metadata.version, JSON.stringify(metadata), content];
  await sql.query('INSERT INTO flow_versions VALUES (?, ?, ?, ?)', ...values);
}

export async function getVersion(sql: Sql, flow: VersionedFlow, version: number): Promise<StoredVersion> {
  const [row] = await sql.query<{ metadata: string; content: Uint8Array }>(
    'SELECT metadata, content FROM flow_versions WHERE flow_id = ? AND version = ?',
    flow.identifier,
    version,
  );
  if (!row) {
    const lack =
      flow.versionCount > 0 ? `no version ${version}; its latest is ${flow.versionCount}` : 'no versions yet';
    throw notFound(`The flow "${flow.name}" has ${lack}.`);
  }
  const { buffer, byteOffset, byteLength } = row.content;
  return {
    metadata: JSON.parse(row.metadata) as SnapshotMetadata,
    content: Buffer.from(buffer, byteOffset, byteLength),
  };
}

/** Newest first. */
export async function listVersions(sql: Sql, flowId: string): Promise<SnapshotMetadata[]> {
  const statement = 'SELECT metadata FROM flow_versions WHERE flow_id = ? ORDER BY version DESC';
  const rows = await sql.query<{ metadata: string }>(statement, flowId);
  return rows.map(({ metadata }) => JSON.parse(metadata) as SnapshotMetadata);
}
