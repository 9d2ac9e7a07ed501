import { field, Moment, RecordBatch, Schema, types } from '@headrace/records';
import { FlowFile } from '@headrace/sdk';
import type { ListedEntry } from '@headrace/sdk/listing';

export interface ListedObject extends ListedEntry {
  readonly key: string;
  readonly etag: string;
  readonly size: number;
  readonly storageClass: string;
  readonly isLatest: boolean;
  readonly owner: string | undefined;
  readonly versionId: string | undefined;
  readonly tags?: ReadonlyMap<string, string>;
  readonly metadata?: ReadonlyMap<string, string>;
}

export const LISTED_ATTRIBUTES = {
  filename: "The object's key.",
  's3.bucket': 'Its bucket.',
  's3.region': "The bucket's region.",
  's3.etag': 'Its ETag.',
  's3.lastModified': 'When it changed, in epoch milliseconds.',
  's3.length': 'Its size in bytes.',
  's3.storeClass': 'Its storage class.',
  's3.isLatest': 'Whether this is its latest version.',
  's3.owner': 'Its owner, if the store tells.',
  's3.version': 'Its version, with Use Versions.',
};

const NAMES = Object.keys(LISTED_ATTRIBUTES);

export const LISTING_SCHEMA = new Schema([
  field('key', types.string, { nullable: false }),
  field('bucket', types.string, { nullable: false }),
  field('owner', types.string),
  field('etag', types.string, { nullable: false }),
  field('lastModified', types.timestamp, { nullable: false }),
  field('size', types.long, { nullable: false }),
  field('storageClass', types.string, { nullable: false }),
  field('latest', types.boolean, { nullable: false }),
  field('versionId', types.string),
  field('tags', types.map(types.string)),
  field('userMetadata', types.map(types.string)),
]);

export function toFlowFile(object: ListedObject, bucket: string, region: string): FlowFile {
  const { key, etag, modifiedAt, size, storageClass, isLatest, owner, versionId, tags = [], metadata = [] } = object;
  const values = [key, bucket, region, etag, modifiedAt, size, storageClass, String(isLatest), owner, versionId];
  const flowFile = FlowFile.create().withValues(NAMES, values);
  const more = [
    ...Array.from(tags, ([name, value]) => [`s3.tag.${name}`, value] as const),
    ...Array.from(metadata, ([name, value]) => [`s3.user.metadata.${name}`, value] as const),
  ];
  return more.length > 0 ? flowFile.withAttributes(Object.fromEntries(more)) : flowFile;
}

export function toRecord(object: ListedObject, bucket: string): RecordBatch {
  const {
    key,
    etag,
    modifiedAt,
    size,
    storageClass,
    isLatest,
    owner = null,
    versionId = null,
    tags = null,
    metadata = null,
  } = object;
  const modified = new Moment('timestamp', modifiedAt);
  return RecordBatch.fromRows(LISTING_SCHEMA, [
    [key, bucket, owner, etag, modified, size, storageClass, isLatest, versionId, tags, metadata],
  ]);
}
