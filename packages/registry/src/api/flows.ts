import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { conflict } from '../errors.ts';
import { type Call, readJson, requireSame, write } from '../http/call.ts';
import type { Route } from '../http/route.ts';
import { type Bucket, identifier, name, prose, timestamp, VersionedFlow } from '../model.ts';
import type { Sql } from '../store/database.ts';
import { flows } from '../store/tables.ts';
import {
  BUCKET,
  bucketOf,
  byName,
  FLOW,
  FLOW_PATHS,
  type FlowInBucket,
  flowOf,
  link,
  PRESERVE_QUERY,
  preservesSource,
  readableBuckets,
  showFlow,
} from './lookup.ts';
import { checkRevisionInQuery, firstRevision, nextRevision, REVISION_QUERY, revisionClaim } from './revisions.ts';

const FlowChange = z.object({
  identifier: identifier.nullish(),
  bucketIdentifier: z.string().nullish(),
  name: name.nullish(),
  description: prose.nullish(),
  revision: revisionClaim,
});
const NewFlow = FlowChange.extend({ name, createdTimestamp: timestamp.nullish() });

const linked = (call: Call, found: FlowInBucket): VersionedFlow => ({
  ...showFlow(call, found),
  link: link(`buckets/${found.bucket.identifier}/flows/${found.flow.identifier}`),
});

async function flowsIn(call: Call, buckets: readonly Bucket[]): Promise<VersionedFlow[]> {
  const shown: VersionedFlow[] = [];
  for (const bucket of buckets) {
    const found = await flows.list(call.sql, { bucket_id: bucket.identifier });
    for (const flow of found.sort(byName)) shown.push(linked(call, { bucket, flow }));
  }
  return shown;
}

async function saveFlow(sql: Sql, flow: VersionedFlow): Promise<VersionedFlow> {
  const namesake = await flows.find(sql, { bucket_id: flow.bucketIdentifier, name: flow.name });
  if (namesake && namesake.identifier !== flow.identifier) {
    throw conflict(`A flow named "${flow.name}" already exists in this bucket.`);
  }
  return flows.save(sql, flow);
}

async function createFlow(call: Call): Promise<VersionedFlow> {
  const given = await readJson(call, NewFlow);
  return write(call, async (tx) => {
    const bucket = await bucketOf(call, 'write', tx);
    requireSame('bucket identifier', given.bucketIdentifier, bucket.identifier);
    const id = given.identifier ?? randomUUID();
    if (await flows.find(tx, { id })) throw conflict(`A flow with the identifier "${id}" already exists.`);
    const created = (preservesSource(call) && given.createdTimestamp) || Date.now();
    const flow = await saveFlow(tx, {
      identifier: id,
      type: 'Flow',
      name: given.name,
      description: given.description ?? undefined,
      bucketIdentifier: bucket.identifier,
      createdTimestamp: created,
      modifiedTimestamp: created,
      versionCount: 0,
      revision: firstRevision(call, given.revision),
    });
    await tx.audit(`Created flow "${flow.name}" (${id}) in bucket "${bucket.name}"`);
    return linked(call, { bucket, flow });
  });
}

async function updateFlow(call: Call): Promise<VersionedFlow> {
  const given = await readJson(call, FlowChange);
  return write(call, async (tx) => {
    const { bucket, flow: old } = await flowOf(call, 'write', tx);
    requireSame('bucket identifier', given.bucketIdentifier, bucket.identifier);
    requireSame('flow identifier', given.identifier, old.identifier);
    const flow = await saveFlow(tx, {
      ...old,
      name: given.name ?? old.name,
      description: given.description ?? old.description,
      modifiedTimestamp: Date.now(),
      revision: nextRevision(call, old.revision, given.revision),
    });
    await tx.audit(`Updated flow "${flow.name}" (${flow.identifier})`);
    return linked(call, { bucket, flow });
  });
}

const deleteFlow = (call: Call): Promise<VersionedFlow> =>
  write(call, async (tx) => {
    const { bucket, flow } = await flowOf(call, 'delete', tx);
    checkRevisionInQuery(call, flow.revision);
    await flows.delete(tx, { id: flow.identifier });
    await tx.audit(`Deleted flow "${flow.name}" (${flow.identifier}) from bucket "${bucket.name}"`);
    return linked(call, { bucket, flow });
  });

export const flowRoutes: Route[] = [
  ...[`${BUCKET}/flows`, '/items/:bucketId'].map((path): Route => ({
    method: 'GET',
    path,
    summary: "List a bucket's flows, by name",
    returns: z.array(VersionedFlow),
    handle: async (call) => flowsIn(call, [await bucketOf(call, 'read')]),
  })),
  {
    method: 'GET',
    path: '/items',
    summary: 'List the flows of every bucket that the caller may read',
    returns: z.array(VersionedFlow),
    cached: true,
    handle: async (call) => flowsIn(call, await readableBuckets(call)),
  },
  {
    method: 'POST',
    path: `${BUCKET}/flows`,
    summary: 'Create a flow, with no versions yet',
    query: PRESERVE_QUERY,
    accepts: NewFlow,
    returns: VersionedFlow,
    handle: createFlow,
  },
  ...FLOW_PATHS.map((path): Route => ({
    method: 'GET',
    path,
    summary: 'Get a flow',
    returns: VersionedFlow,
    // NiFi Stateless 2.7 and later cannot parse a link.
    handle: async (call) => showFlow(call, await flowOf(call, 'read')),
  })),
  {
    method: 'PUT',
    path: FLOW,
    summary: 'Change the given fields of a flow',
    accepts: FlowChange,
    returns: VersionedFlow,
    handle: updateFlow,
  },
  {
    method: 'DELETE',
    path: FLOW,
    summary: 'Delete a flow with all its versions',
    query: REVISION_QUERY,
    returns: VersionedFlow,
    handle: deleteFlow,
  },
];
