import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { badRequest, conflict } from '../errors.ts';
import { type Call, parseJson, readText, requireSame, wholeNumber, write } from '../http/call.ts';
import { attachment, Reply, type Route } from '../http/route.ts';
import { omitMembers } from '../json-members.ts';
import { name, prose, Snapshot, SnapshotMetadata, timestamp } from '../model.ts';
import { flows } from '../store/tables.ts';
import { addVersion, getVersion, listVersions, type StoredVersion } from '../store/versions.ts';
import {
  FLOW,
  FLOW_PATHS,
  type FlowInBucket,
  flowOf,
  link,
  PRESERVE_QUERY,
  preservesSource,
  showBucket,
  showFlow,
} from './lookup.ts';

const NEXT = -1;
/** The members of a snapshot that describe its place in a registry. Every other one is stored as it was sent. */
const REGISTRY_MEMBERS = ['snapshotMetadata', 'flow', 'bucket', 'latest'];

const Definition = z.looseObject({ flowContents: Snapshot.shape.flowContents });
const NewSnapshot = Definition.extend({
  snapshotMetadata: z.looseObject({
    bucketIdentifier: z.string().nullish(),
    flowIdentifier: z.string().nullish(),
    version: z.int().refine((version) => version === NEXT || version > 0, 'must be above 0, or -1 for the next one'),
    author: name.nullish(),
    timestamp: timestamp.nullish(),
    comments: prose.nullish(),
  }),
});
type GivenMetadata = z.infer<typeof NewSnapshot>['snapshotMetadata'];

/** Joins `head` and the stored members without parsing them. */
function snapshotReply(call: Call, head: object, content: Buffer, headers?: Record<string, string>): Reply {
  const opening = Buffer.from(`${JSON.stringify(head).slice(0, -1)},`);
  return new Reply('application/json', Buffer.concat([opening, call.aliases.toExternal(content).subarray(1)]), headers);
}

/** It has no links, at any depth: NiFi Stateless 2.7 and later cannot parse them. */
function showSnapshot(call: Call, found: FlowInBucket, { metadata, content }: StoredVersion): Reply {
  const head = { snapshotMetadata: metadata, flow: showFlow(call, found), bucket: showBucket(call, found.bucket) };
  return snapshotReply(call, head, content);
}

function linked(metadata: SnapshotMetadata): SnapshotMetadata {
  const { bucketIdentifier, flowIdentifier, version } = metadata;
  return {
    ...metadata,
    link: link(`buckets/${bucketIdentifier}/flows/${flowIdentifier}/versions/${version}`, 'content'),
  };
}

async function versionOf(call: Call): Promise<[FlowInBucket, StoredVersion]> {
  const found = await flowOf(call, 'read');
  const { version = 'latest' } = call.params;
  const number = version === 'latest' ? found.flow.versionCount : wholeNumber('version', version);
  return [found, await getVersion(call.sql, found.flow, number)];
}

/** The right to write is checked first, so that a stranger cannot make the server read a large body. */
async function readSnapshotText(call: Call): Promise<string> {
  await flowOf(call, 'write');
  return readText(call, Infinity);
}

async function commit(call: Call, snapshot: string, given: GivenMetadata): Promise<Reply> {
  const content = call.aliases.toStored(omitMembers(snapshot, REGISTRY_MEMBERS));
  const preserve = preservesSource(call);
  if (preserve && !(given.author && given.timestamp)) {
    throw badRequest('With preserveSourceProperties, snapshotMetadata needs an author and a timestamp.');
  }
  const [found, metadata] = await write(call, async (tx) => {
    const { bucket, flow: old } = await flowOf(call, 'write', tx);
    requireSame('bucket identifier', given.bucketIdentifier, bucket.identifier);
    requireSame('flow identifier', given.flowIdentifier, old.identifier);
    const version = old.versionCount + 1;
    if (given.version !== NEXT && given.version !== version) {
      const fault = given.version < version ? 'already exists' : 'would leave a gap';
      throw conflict(`Version ${given.version} of "${old.name}" ${fault}. The next version is ${version}.`);
    }
    const metadata: SnapshotMetadata = {
      ...Object.fromEntries(Object.entries(given).filter(([key, value]) => value !== null && key !== 'link')),
      bucketIdentifier: bucket.identifier,
      flowIdentifier: old.identifier,
      version,
      timestamp: preserve ? given.timestamp! : Date.now(),
      author: preserve ? given.author! : call.caller.name,
    };
    await addVersion(tx, { metadata, content });
    const flow = await flows.save(tx, { ...old, versionCount: version, modifiedTimestamp: metadata.timestamp });
    await tx.audit(`Committed version ${version} of flow "${flow.name}" (${flow.identifier})`);
    return [{ bucket, flow }, metadata] as const;
  });
  return showSnapshot(call, found, { metadata, content });
}

/** Node reads headers as Latin-1, and most clients write them in UTF-8. */
function commentsHeader({ request }: Call): string | undefined {
  const header = request.headers.comments?.toString();
  const bytes = Buffer.from(header ?? '', 'latin1');
  return header && isUtf8(bytes) ? bytes.toString() : header;
}

export const versionRoutes: Route[] = [
  {
    method: 'POST',
    path: `${FLOW}/versions`,
    summary: 'Commit the next version of a flow',
    query: PRESERVE_QUERY,
    accepts: NewSnapshot,
    returns: Snapshot,
    async handle(call) {
      const text = await readSnapshotText(call);
      return commit(call, text, parseJson(text, NewSnapshot).snapshotMetadata);
    },
  },
  {
    method: 'POST',
    path: `${FLOW}/versions/import`,
    summary: 'Commit an exported flow as the next version, with the comments of the `Comments` header',
    status: 201,
    accepts: Definition,
    returns: Snapshot,
    async handle(call) {
      const text = await readSnapshotText(call);
      parseJson(text, Definition);
      return commit(call, text, { version: NEXT, comments: commentsHeader(call) });
    },
  },
  {
    method: 'GET',
    path: `${FLOW}/versions/:version/export`,
    summary: 'Download a version, without its place in this registry',
    returns: Definition,
    async handle(call) {
      const [{ flow }, { metadata, content }] = await versionOf(call);
      const snapshotMetadata = { ...metadata, bucketIdentifier: undefined, flowIdentifier: undefined };
      return snapshotReply(
        call,
        { snapshotMetadata },
        content,
        attachment(`${flow.name}-version-${metadata.version}.json`),
      );
    },
  },
  ...FLOW_PATHS.flatMap((flow): Route[] => [
    {
      method: 'GET',
      path: `${flow}/versions`,
      summary: "List a flow's versions, newest first",
      returns: z.array(SnapshotMetadata),
      handle: async (call) => (await listVersions(call.sql, (await flowOf(call, 'read')).flow.identifier)).map(linked),
    },
    {
      method: 'GET',
      path: `${flow}/versions/:version`,
      summary: 'Get a version, by its number or as `latest`',
      returns: Snapshot,
      cached: true,
      handle: async (call) => showSnapshot(call, ...(await versionOf(call))),
    },
    {
      method: 'GET',
      path: `${flow}/versions/latest/metadata`,
      summary: 'Get the metadata of the latest version',
      returns: SnapshotMetadata,
      handle: async (call) => linked((await versionOf(call))[1].metadata),
    },
  ]),
];
