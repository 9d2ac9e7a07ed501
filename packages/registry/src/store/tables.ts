import type { Bucket, Policy, Tenant, Token, VersionedFlow } from '../model.ts';
import { Table } from './table.ts';

export const buckets = new Table('buckets', 'bucket', ({ name }: Bucket) => ({ name }));

export const flows = new Table('flows', 'flow', (flow: VersionedFlow) => ({
  bucket_id: flow.bucketIdentifier,
  name: flow.name,
}));

export const tenants = new Table('tenants', 'user or group', ({ kind, identity }: Tenant) => ({ kind, identity }));

export const policies = new Table('policies', 'policy', ({ resource, action }: Policy) => ({ resource, action }));

export const tokens = new Table('tokens', 'token', ({ userId, expires }: Token) => ({ user_id: userId, expires }));
