import { createHash } from 'node:crypto';
import { badRequest, notFound } from '../errors.ts';
import { type Call, limitedBody, readText, write } from '../http/call.ts';
import { attachment, Reply, type Route } from '../http/route.ts';
import type { Action, Bucket } from '../model.ts';
import {
  type Artifact,
  type ArtifactPath,
  artifacts,
  type Checksum,
  CHECKSUMS,
  contentOf,
  isSnapshot,
  publish,
  withUpload,
} from '../store/artifacts.ts';
import { buckets } from '../store/tables.ts';

/** Each bucket is also a repository in Maven's layout. */

const METADATA = 'maven-metadata.xml';
const PATH = '/maven/:bucketName/*';

interface Target extends Omit<ArtifactPath, 'version'> {
  /** Absent for an artifact's list of versions, which the registry writes itself. */
  readonly version: string | undefined;
  /** Set if the path asks for the file's checksum. */
  readonly checksum: Checksum | undefined;
}

async function repositoryOf({ sql, params, caller }: Call, action: Action): Promise<Bucket> {
  const bucket = await buckets.find(sql, { name: params.bucketName! });
  if (!bucket) throw notFound(`There is no bucket named "${params.bucketName}". Create it first.`);
  caller.require(action, bucket);
  return bucket;
}

const isPathSegment = (text: string): boolean => /^\w[\w.+-]{0,199}$/.test(text);

async function targetOf(call: Call, action: Action): Promise<Target> {
  const bucket = await repositoryOf(call, action);
  const path = call.params['*']!;
  const segments = path.split('/');
  const isValid = path.length <= 1000 && segments.every(isPathSegment);
  const file = segments.pop()!;
  const checksum = CHECKSUMS.find((algorithm) => file.endsWith(`.${algorithm}`));
  const name = checksum ? file.slice(0, -checksum.length - 1) : file;
  const version = name === METADATA && !isSnapshot(segments.at(-1) ?? '') ? undefined : segments.pop();
  const artifactId = segments.pop();
  if (!isValid || !artifactId || segments.length === 0) {
    throw (action === 'read' ? notFound : badRequest)(`"${path}" is not of the form group/artifact/version/file.`);
  }
  return { bucketId: bucket.identifier, groupId: segments.join('.'), artifactId, version, name, checksum };
}

/** Oldest first. */
async function filesOf({ sql }: Call, { bucketId, groupId, artifactId, version }: Target): Promise<Artifact[]> {
  const filter = { bucket_id: bucketId, group_id: groupId, artifact_id: artifactId, ...(version && { version }) };
  return (await artifacts.list(sql, filter)).sort((a, b) => a.timestamp - b.timestamp);
}

/** Maven deploys a snapshot under a name with the time in it. Its plain name means the newest of those. */
export const plainName = ({ name, version }: Artifact): string =>
  isSnapshot(version) ? name.replace(/-\d{8}\.\d{6}-\d+/, '-SNAPSHOT') : name;

async function fileOf(call: Call, target: Target): Promise<Artifact> {
  const file = (await filesOf(call, target)).findLast((file) => [file.name, plainName(file)].includes(target.name));
  if (!file) throw notFound(`${target.name} is not in this repository.`);
  return file;
}

/** Coordinates hold no character that XML would need escaped. */
async function versionList(call: Call, target: Target): Promise<string> {
  const files = await filesOf(call, target);
  if (files.length === 0) throw notFound(`${target.groupId}:${target.artifactId} is not in this repository.`);
  const versions = [...new Set(files.map(({ version }) => version))];
  const release = versions.findLast((version) => !isSnapshot(version));
  const updated = new Date(files.at(-1)!.timestamp).toISOString().replace(/\D/g, '').slice(0, 14);
  return `<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>${target.groupId}</groupId>
  <artifactId>${target.artifactId}</artifactId>
  <versioning>
    <latest>${versions.at(-1)}</latest>${release ? `\n    <release>${release}</release>` : ''}
    <versions>${versions.map((version) => `\n      <version>${version}</version>`).join('')}
    </versions>
    <lastUpdated>${updated}</lastUpdated>
  </versioning>
</metadata>
`;
}

/** Always a download: a browser must never run an uploaded page with the registry's origin. */
export const fileReply = ({ sql }: Call, file: Artifact): Reply =>
  new Reply('application/octet-stream', { size: file.size, chunks: contentOf(sql, file) }, attachment(file.name));

async function download(call: Call): Promise<Reply> {
  const target = await targetOf(call, 'read');
  const { version, checksum } = target;
  if (version === undefined) {
    const xml = await versionList(call, target);
    return checksum ? Reply.text(createHash(checksum).update(xml).digest('hex')) : new Reply('application/xml', xml);
  }
  const file = await fileOf(call, target);
  return checksum ? Reply.text(file.checksums[checksum]) : fileReply(call, file);
}

async function upload(call: Call): Promise<Reply> {
  const target = await targetOf(call, 'write');
  const { version, checksum, ...path } = target;
  if (version === undefined) {
    await readText(call);
  } else if (checksum) {
    const [claimed] = (await readText(call)).trim().toLowerCase().split(/\s/);
    const actual = (await fileOf(call, target)).checksums[checksum];
    if (claimed !== actual)
      throw badRequest(`The ${checksum} of ${path.name} is ${actual}, and not the one that was sent.`);
  } else {
    await withUpload(limitedBody(call, call.settings.maxBundleSize), (content) =>
      write(call, (tx) => publish(tx, { ...path, version }, content, call.caller.name)),
    );
  }
  return Reply.text('');
}

const BYTES = 'application/octet-stream';

export const mavenRoutes: Route[] = [
  {
    method: 'GET',
    path: PATH,
    summary: 'Download a file, a checksum or a list of versions',
    returns: BYTES,
    handle: download,
  },
  {
    method: 'PUT',
    path: PATH,
    summary: 'Publish a file. A release cannot change',
    status: 201,
    accepts: BYTES,
    handle: upload,
  },
];
