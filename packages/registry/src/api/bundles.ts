import { createHash } from 'node:crypto';
import { z } from 'zod';
import { notFound } from '../errors.ts';
import type { Call } from '../http/call.ts';
import type { Route } from '../http/route.ts';
import { timestamp } from '../model.ts';
import { type Artifact, artifacts } from '../store/artifacts.ts';
import { readableBuckets } from './lookup.ts';
import { fileReply, plainName } from './maven.ts';

/** The two calls through which NiFi loads NARs from a registry, answered from the Maven repositories. */

const BundleVersion = z.object({
  id: z.string(),
  bundleId: z.string(),
  bucketId: z.string(),
  groupId: z.string(),
  artifactId: z.string(),
  version: z.string(),
  timestamp,
  author: z.string(),
  sha256: z.string(),
  sha256Supplied: z.boolean(),
  contentSize: z.int(),
});

const bundleIdOf = ({ bucketId, groupId, artifactId }: Artifact): string =>
  createHash('sha256').update(`${bucketId}:${groupId}:${artifactId}`).digest('hex').slice(0, 32);

/** The newest NAR of each bundle and version that the caller may read. */
async function readableNars(call: Call): Promise<Map<string, Artifact>> {
  const readable = new Set((await readableBuckets(call)).map(({ identifier }) => identifier));
  const nars = (await artifacts.list(call.sql))
    .filter((file) => readable.has(file.bucketId) && plainName(file) === `${file.artifactId}-${file.version}.nar`)
    .sort((a, b) => a.timestamp - b.timestamp);
  return new Map(nars.map((nar) => [`${bundleIdOf(nar)}/${nar.version}`, nar]));
}

function showBundleVersion(nar: Artifact): z.infer<typeof BundleVersion> {
  const { identifier: id, bucketId, groupId, artifactId, version, timestamp, author } = nar;
  const content = { sha256: nar.checksums.sha256, sha256Supplied: false, contentSize: nar.size };
  return { id, bundleId: bundleIdOf(nar), bucketId, groupId, artifactId, version, timestamp, author, ...content };
}

const FILTERS = { groupId: 'Only this group', artifactId: 'Only this artifact', version: 'Only this version' };

export const bundleRoutes: Route[] = [
  {
    method: 'GET',
    path: '/bundles/versions',
    summary: 'List the NARs that the caller may read',
    query: FILTERS,
    returns: z.array(BundleVersion),
    async handle(call) {
      const fields = Object.keys(FILTERS) as (keyof typeof FILTERS)[];
      return [...(await readableNars(call)).values()]
        .filter((nar) => fields.every((field) => !call.query[field] || call.query[field] === nar[field]))
        .map(showBundleVersion);
    },
  },
  {
    method: 'GET',
    path: '/bundles/:bundleId/versions/:version/content',
    summary: 'Download a NAR',
    returns: 'application/octet-stream',
    async handle(call) {
      const { bundleId, version } = call.params;
      const nar = (await readableNars(call)).get(`${bundleId}/${version}`);
      if (!nar) throw notFound(`There is no version ${version} of the bundle "${bundleId}".`);
      return fileReply(call, nar);
    },
  },
];
