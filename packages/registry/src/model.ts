import { z } from 'zod';

/** The entities of NiFi Registry's API. Each schema gives a type, validation and a part of the OpenAPI document. */

export const name = z
  .string()
  .max(500)
  .regex(/\S/, 'must not be blank')
  .regex(/^[^\x00-\x1f]*$/, 'must not hold control characters');
export const identifier = z.string().regex(/^\w[\w.-]{0,99}$/, 'must be up to 100 letters, digits, "_", "." or "-"');
export const prose = z.string().max(65_536);
export const timestamp = z.int().min(0).max(8.64e15).describe('Milliseconds since 1970');

export const Action = z.enum(['read', 'write', 'delete']);
export type Action = z.infer<typeof Action>;

export const Revision = z.object({ version: z.int(), clientId: z.string().optional() });
export type Revision = z.infer<typeof Revision>;

export const Permissions = z.object({ canRead: z.boolean(), canWrite: z.boolean(), canDelete: z.boolean() });
export type Permissions = z.infer<typeof Permissions>;

export const Link = z.object({ href: z.string(), params: z.object({ rel: z.string() }) });
export type Link = z.infer<typeof Link>;

export const Bucket = z.object({
  identifier,
  name,
  description: prose.optional(),
  createdTimestamp: timestamp,
  allowPublicRead: z.boolean(),
  allowBundleRedeploy: z.boolean(),
  revision: Revision,
  permissions: Permissions.optional(),
  link: Link.optional(),
});
export type Bucket = z.infer<typeof Bucket>;

export const VersionedFlow = z.object({
  identifier,
  type: z.literal('Flow'),
  name,
  description: prose.optional(),
  bucketIdentifier: identifier,
  bucketName: name.optional(),
  createdTimestamp: timestamp,
  modifiedTimestamp: timestamp,
  versionCount: z.int().describe('Also the latest version: versions have no gaps'),
  revision: Revision,
  permissions: Permissions.optional(),
  link: Link.optional(),
});
export type VersionedFlow = z.infer<typeof VersionedFlow>;

export const SnapshotMetadata = z.looseObject({
  bucketIdentifier: identifier,
  flowIdentifier: identifier,
  version: z.int(),
  timestamp,
  author: z.string(),
  comments: prose.optional(),
  link: Link.optional(),
});
export type SnapshotMetadata = z.infer<typeof SnapshotMetadata>;

export const Snapshot = z.looseObject({
  snapshotMetadata: SnapshotMetadata,
  flowContents: z.looseObject({}).describe("NiFi's versioned process group"),
  flow: VersionedFlow.optional(),
  bucket: Bucket.optional(),
});

/** A user, or a group of users. */
export interface Tenant {
  readonly identifier: string;
  readonly kind: 'user' | 'group';
  readonly identity: string;
  /** The identifiers of a group's users. */
  readonly members: readonly string[];
  readonly passwordHash?: string;
  readonly revision: Revision;
}

export interface Policy {
  readonly identifier: string;
  readonly resource: string;
  readonly action: Action;
  /** The identifiers of users and groups. */
  readonly tenants: readonly string[];
  readonly revision: Revision;
}

export interface Token {
  /** The token's SHA-256. The token itself is never stored. */
  readonly identifier: string;
  readonly userId: string;
  readonly expires: number;
}

export const AuditEvent = z.object({ sequence: z.int(), timestamp, identity: z.string(), event: z.string() });
export type AuditEvent = z.infer<typeof AuditEvent>;
