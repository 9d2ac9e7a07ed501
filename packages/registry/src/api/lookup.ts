import { conflict } from '../errors.ts';
import type { Call } from '../http/call.ts';
import type { Action, Bucket, Link, VersionedFlow } from '../model.ts';
import type { Sql } from '../store/database.ts';
import { buckets, flows } from '../store/tables.ts';

/** Finding what a path names, checking the caller's right to it, and showing it. */

export const BUCKET = '/buckets/:bucketId';
export const FLOW = `${BUCKET}/flows/:flowId`;
/** A flow can also be read without its bucket. */
export const FLOW_PATHS = [FLOW, '/flows/:flowId'];

export const PRESERVE_QUERY = { preserveSourceProperties: 'With `true`, keeps the given identifier, author and time' };
export const preservesSource = ({ query }: Call): boolean => query.preserveSourceProperties === 'true';

export interface FlowInBucket {
  readonly bucket: Bucket;
  readonly flow: VersionedFlow;
}

export async function bucketOf(call: Call, action: Action, sql: Sql = call.sql): Promise<Bucket> {
  const bucket = await buckets.get(sql, call.params.bucketId!);
  call.caller.require(action, bucket);
  return bucket;
}

export async function flowOf(call: Call, action: Action, sql: Sql = call.sql): Promise<FlowInBucket> {
  const named = call.params.bucketId === undefined ? undefined : await bucketOf(call, action, sql);
  const flow = await flows.get(sql, call.params.flowId!);
  const bucket = named ?? (await buckets.get(sql, flow.bucketIdentifier));
  call.caller.require(action, bucket);
  if (flow.bucketIdentifier !== bucket.identifier)
    throw conflict(`The flow "${flow.identifier}" is in another bucket.`);
  return { bucket, flow };
}

export const byName = (a: { name: string }, b: { name: string }): number => a.name.localeCompare(b.name);

export const readableBuckets = async ({ sql, caller }: Call): Promise<Bucket[]> =>
  (await buckets.list(sql)).filter((bucket) => caller.can('read', bucket)).sort(byName);

export const link = (href: string, rel = 'self'): Link => ({ href, params: { rel } });

export const showBucket = ({ caller }: Call, bucket: Bucket): Bucket => ({
  ...bucket,
  permissions: caller.permissionsOn(bucket),
});

export const showFlow = ({ caller }: Call, { bucket, flow }: FlowInBucket): VersionedFlow => ({
  ...flow,
  bucketName: bucket.name,
  permissions: caller.permissionsOn(bucket),
});
