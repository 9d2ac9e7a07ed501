import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { badRequest, conflict } from '../errors.ts';
import { type Call, readJson, requireSame, write } from '../http/call.ts';
import type { Route } from '../http/route.ts';
import { Bucket, identifier, name, prose, timestamp } from '../model.ts';
import { resourceOf } from '../security/access-control.ts';
import type { Sql } from '../store/database.ts';
import { buckets, policies } from '../store/tables.ts';
import { BUCKET, bucketOf, link, PRESERVE_QUERY, preservesSource, readableBuckets, showBucket } from './lookup.ts';
import { checkRevisionInQuery, firstRevision, nextRevision, REVISION_QUERY, revisionClaim } from './revisions.ts';

const BucketChange = z.object({
  identifier: identifier.nullish(),
  name: name.nullish(),
  description: prose.nullish(),
  allowPublicRead: z.boolean().nullish(),
  allowBundleRedeploy: z.boolean().nullish(),
  revision: revisionClaim,
});
const NewBucket = BucketChange.extend({ name, createdTimestamp: timestamp.nullish() });

const linked = (call: Call, bucket: Bucket): Bucket => ({
  ...showBucket(call, bucket),
  link: link(`buckets/${bucket.identifier}`),
});

async function saveBucket(sql: Sql, bucket: Bucket): Promise<Bucket> {
  const namesake = await buckets.find(sql, { name: bucket.name });
  if (namesake && namesake.identifier !== bucket.identifier)
    throw conflict(`A bucket named "${bucket.name}" already exists.`);
  return buckets.save(sql, bucket);
}

async function createBucket(call: Call): Promise<Bucket> {
  call.caller.require('write', '/buckets');
  const given = await readJson(call, NewBucket);
  const preserve = preservesSource(call);
  if (preserve !== Boolean(given.identifier)) {
    throw badRequest('A new bucket has an identifier if, and only if, preserveSourceProperties is true.');
  }
  return write(call, async (tx) => {
    const id = given.identifier ?? randomUUID();
    if (await buckets.find(tx, { id })) throw conflict(`A bucket with the identifier "${id}" already exists.`);
    const bucket = await saveBucket(tx, {
      identifier: id,
      name: given.name,
      description: given.description ?? undefined,
      createdTimestamp: (preserve && given.createdTimestamp) || Date.now(),
      allowPublicRead: given.allowPublicRead ?? false,
      allowBundleRedeploy: given.allowBundleRedeploy ?? false,
      revision: firstRevision(call, given.revision),
    });
    await tx.audit(`Created bucket "${bucket.name}" (${id})`);
    return linked(call, bucket);
  });
}

async function updateBucket(call: Call): Promise<Bucket> {
  const given = await readJson(call, BucketChange);
  return write(call, async (tx) => {
    const old = await bucketOf(call, 'write', tx);
    requireSame('bucket identifier', given.identifier, old.identifier);
    const allowPublicRead = given.allowPublicRead ?? old.allowPublicRead;
    // Who may read is a matter of policy, and not for everyone who may commit.
    if (allowPublicRead !== old.allowPublicRead) call.caller.require('write', '/buckets');
    const bucket = await saveBucket(tx, {
      ...old,
      name: given.name ?? old.name,
      description: given.description ?? old.description,
      allowPublicRead,
      allowBundleRedeploy: given.allowBundleRedeploy ?? old.allowBundleRedeploy,
      revision: nextRevision(call, old.revision, given.revision),
    });
    await tx.audit(`Updated bucket "${bucket.name}" (${bucket.identifier}), public: ${allowPublicRead}`);
    return linked(call, bucket);
  });
}

const deleteBucket = (call: Call): Promise<Bucket> =>
  write(call, async (tx) => {
    const bucket = await bucketOf(call, 'delete', tx);
    checkRevisionInQuery(call, bucket.revision);
    await buckets.delete(tx, { id: bucket.identifier });
    await policies.delete(tx, { resource: resourceOf(bucket) });
    await tx.audit(`Deleted bucket "${bucket.name}" (${bucket.identifier})`);
    return linked(call, bucket);
  });

export const bucketRoutes: Route[] = [
  {
    method: 'GET',
    path: '/buckets',
    summary: 'List the buckets that the caller may read, by name',
    returns: z.array(Bucket),
    handle: async (call) => (await readableBuckets(call)).map((bucket) => linked(call, bucket)),
  },
  {
    method: 'POST',
    path: '/buckets',
    summary: 'Create a bucket',
    query: PRESERVE_QUERY,
    accepts: NewBucket,
    returns: Bucket,
    handle: createBucket,
  },
  {
    method: 'GET',
    path: BUCKET,
    summary: 'Get a bucket',
    returns: Bucket,
    handle: async (call) => linked(call, await bucketOf(call, 'read')),
  },
  {
    method: 'PUT',
    path: BUCKET,
    summary: 'Change the given fields of a bucket',
    accepts: BucketChange,
    returns: Bucket,
    handle: updateBucket,
  },
  {
    method: 'DELETE',
    path: BUCKET,
    summary: 'Delete a bucket with its flows, bundles and policies',
    query: REVISION_QUERY,
    returns: Bucket,
    handle: deleteBucket,
  },
];
