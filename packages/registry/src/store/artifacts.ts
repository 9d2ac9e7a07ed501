import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { conflict } from '../errors.ts';
import type { Sql } from './database.ts';
import type { Transaction } from './store.ts';
import { Table } from './table.ts';

/** Content is stored in pieces, so that memory stays flat whatever its size. */
const CHUNK_SIZE = 1 << 20;

export const CHECKSUMS = ['md5', 'sha1', 'sha256', 'sha512'] as const;
export type Checksum = (typeof CHECKSUMS)[number];

export interface ArtifactPath {
  readonly bucketId: string;
  readonly groupId: string;
  readonly artifactId: string;
  readonly version: string;
  readonly name: string;
}

/** One file of a Maven repository. */
export interface Artifact extends ArtifactPath {
  readonly identifier: string;
  readonly size: number;
  readonly checksums: Readonly<Record<Checksum, string>>;
  readonly author: string;
  readonly timestamp: number;
}

export interface Upload extends Pick<Artifact, 'size' | 'checksums'> {
  readonly file: string;
}

export const artifacts = new Table('artifacts', 'file', (artifact: Artifact) => ({
  bucket_id: artifact.bucketId,
  group_id: artifact.groupId,
  artifact_id: artifact.artifactId,
  version: artifact.version,
  name: artifact.name,
}));

export const isSnapshot = (version: string): boolean => version.endsWith('-SNAPSHOT');

/** Takes in the whole of `content` first, so that a slow client never holds up other writes. */
export async function withUpload<T>(content: AsyncIterable<Buffer>, use: (upload: Upload) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'headrace-upload-'));
  try {
    const file = join(folder, 'content');
    const hashes = CHECKSUMS.map((algorithm) => [algorithm, createHash(algorithm)] as const);
    let size = 0;
    await pipeline(async function* () {
      for await (const chunk of content) {
        size += chunk.length;
        for (const [, hash] of hashes) hash.update(chunk);
        yield chunk;
      }
    }, createWriteStream(file));
    const checksums = Object.fromEntries(hashes.map(([algorithm, hash]) => [algorithm, hash.digest('hex')]));
    return await use({ file, size, checksums: checksums as Artifact['checksums'] });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** A release's coordinates name the same bytes for good, in every bucket. Sending those bytes again changes nothing. */
export async function publish(tx: Transaction, path: ArtifactPath, upload: Upload, author: string): Promise<Artifact> {
  const { groupId, artifactId, version, name } = path;
  const namesakes = await artifacts.list(tx, { group_id: groupId, artifact_id: artifactId, version, name });
  const differs = (other: Artifact): boolean => other.checksums.sha256 !== upload.checksums.sha256;
  if (!isSnapshot(version) && namesakes.some(differs)) {
    throw conflict(`${groupId}:${artifactId}:${version} is released, and ${name} cannot change. Use a new version.`);
  }
  const existing = namesakes.find(({ bucketId }) => bucketId === path.bucketId);
  if (existing && !differs(existing)) return existing;
  if (existing) await artifacts.delete(tx, { id: existing.identifier });

  const { file, ...facts } = upload;
  const artifact = await artifacts.save(tx, {
    identifier: randomUUID(),
    ...path,
    ...facts,
    author,
    timestamp: Date.now(),
  });
  let ordinal = 0;
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_SIZE })) {
    await tx.query('INSERT INTO artifact_chunks VALUES (?, ?, ?)', artifact.identifier, ordinal++, chunk as Buffer);
  }
  await tx.audit(`Published ${name} of ${groupId}:${artifactId}:${version} in bucket ${path.bucketId}`);
  return artifact;
}

export async function* contentOf(sql: Sql, { identifier, name, size }: Artifact): AsyncGenerator<Uint8Array> {
  for (let ordinal = 0, sent = 0; sent < size; ordinal++) {
    const statement = 'SELECT content FROM artifact_chunks WHERE artifact_id = ? AND ordinal = ?';
    const [chunk] = await sql.query<{ content: Uint8Array }>(statement, identifier, ordinal);
    if (!chunk) throw conflict(`${name} was replaced or deleted during its download.`);
    sent += chunk.content.length;
    yield chunk.content;
  }
}
