import { RecordOutput, RecordSetWriterFactory } from '@headrace/records';
import { defineProcessor, FlowFile, property } from '@headrace/sdk';
import { LISTING_DIFFERENCE, listingProperties, ListingTracker } from '@headrace/sdk/listing';
import { connectionProperties, migrateConnection, openConnection, requesterPaysProperty } from './connection.ts';
import { listObjects, type StoredObject } from './list-objects.ts';
import { LISTED_ATTRIBUTES, LISTING_SCHEMA, toFlowFile, toRecord, type ListedObject } from './listed-object.ts';
import { unquote, userMetadata } from './object-attributes.ts';
import { statusOf } from './object-step.ts';
import { overlapOrFail } from '@headrace/sdk/overlap';

function entryOf({ Key: key = '', ETag, VersionId, ...object }: StoredObject): ListedObject {
  const etag = unquote(ETag) ?? '';
  const versionId = VersionId === 'null' ? undefined : VersionId;
  return {
    id: versionId ? `${key}?${versionId}` : key,
    modifiedAt: object.LastModified?.getTime() ?? 0,
    version: etag,
    key,
    etag,
    versionId,
    size: object.Size ?? 0,
    storageClass: object.StorageClass ?? 'STANDARD',
    isLatest: object.IsLatest ?? true,
    owner: object.Owner?.ID,
  };
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.aws.s3.ListS3',
  summary: 'Makes an empty FlowFile for each new or changed object in an S3 bucket, for FetchS3Object to fill.',
  differences: [
    LISTING_DIFFERENCE,
    'If tags or metadata cannot be read, the listing fails. NiFi lists the object without them.',
  ],
  input: 'forbidden',
  effect: 'reads',
  properties: {
    bucket: property.text('Bucket', { required: true, expressions: 'environment' }),
    prefix: property.text('Prefix', {
      formerly: 'prefix',
      expressions: 'environment',
      description: 'Lists only keys that start with it.',
    }),
    delimiter: property.text('Delimiter', {
      formerly: 'delimiter',
      description: 'Leaves out keys that hold it after the prefix: `/` lists one folder without those below.',
    }),
    ...connectionProperties,
    ...listingProperties,
    writer: property.service('Record Writer', RecordSetWriterFactory, {
      formerly: 'record-writer',
      description: 'Makes one FlowFile with a record for each object.',
    }),
    minAge: property.duration('Minimum Object Age', { default: '0 sec', formerly: 'min-age' }),
    maxAge: property.duration('Maximum Object Age', { formerly: 'max-age' }),
    withTags: property.boolean('Write Object Tags', { default: 'false', formerly: 'write-s3-object-tags' }),
    withMetadata: property.boolean('Write User Metadata', { default: 'false', formerly: 'write-s3-user-metadata' }),
    versions: property.boolean('Use Versions', {
      default: 'false',
      formerly: 'use-versions',
      description: 'Lists every version.',
    }),
    listType: property.oneOf('List Type', { 1: 'List Objects V1', 2: 'List Objects V2' } as Record<'1' | '2', string>, {
      default: '1',
      formerly: 'list-type',
    }),
    requesterPays: requesterPaysProperty,
    batchSize: property.tuning('Listing Batch Size'),
  },
  relationships: ['success'],
  writes: {
    ...LISTED_ATTRIBUTES,
    's3.tag.<name>': 'Each of its tags, with Write Object Tags.',
    's3.user.metadata.<name>': 'Its user metadata, with Write User Metadata.',
  },
  migrate: migrateConnection,

  validate({ minAge, maxAge = Infinity }, validation) {
    if (maxAge <= minAge) validation.error('"Maximum Object Age" must be more than "Minimum Object Age".');
  },

  async create(settings, context) {
    const { bucket, prefix, delimiter, endpoint, writer, minAge, maxAge = Infinity, withTags, withMetadata } = settings;
    if (bucket.trim() === '') throw new Error('"Bucket" is empty.');
    const tracker = await ListingTracker.open(context, `${endpoint ?? 's3:/'}/${bucket}/${prefix ?? ''}`, settings);
    const connection = await openConnection(settings);
    const region = connection.regionFor();
    const client = connection.clientIn(region);
    const inBucket = {
      Bucket: bucket.trim(),
      RequestPayer: settings.requesterPays ? ('requester' as const) : undefined,
    };
    const request = { ...inBucket, Prefix: prefix || undefined, Delimiter: delimiter || undefined };

    async function list(signal: AbortSignal): Promise<ListedObject[]> {
      const entries: ListedObject[] = [];
      for await (const page of listObjects(
        client,
        settings.versions ? 'versions' : settings.listType,
        request,
        signal,
      )) {
        const now = Date.now();
        // The store's clock may be ahead of ours.
        const ageOf = ({ modifiedAt }: ListedObject): number => Math.max(now - modifiedAt, 0);
        entries.push(...page.map(entryOf).filter((entry) => ageOf(entry) >= minAge && ageOf(entry) <= maxAge));
        context.progress();
      }
      return entries;
    }

    async function withDetails(entry: ListedObject, signal: AbortSignal): Promise<ListedObject> {
      const object = { ...inBucket, Key: entry.key, VersionId: entry.versionId };
      const sending = { abortSignal: AbortSignal.any([signal]) };
      try {
        const tags = withTags ? (await client.getObjectTagging(object, sending)).TagSet : undefined;
        const metadata = withMetadata ? userMetadata((await client.headObject(object, sending)).Metadata) : undefined;
        return {
          ...entry,
          tags: tags && new Map(tags.map(({ Key, Value }) => [Key!, Value!])),
          metadata: metadata && new Map(metadata),
        };
      } catch (cause) {
        if (statusOf(cause) === 404) return entry;
        throw new Error(`Cannot read the tags or metadata of ${entry.key}`, { cause });
      }
    }

    return {
      async *poll(to) {
        const { transaction } = context;
        const listed = transaction.local(tracker, () => new Set<string>());
        // A merge may ask for more, and without tracking that would be the same objects again.
        const fresh = tracker.select(await list(transaction.signal)).filter(({ id }) => !listed.has(id));
        if (fresh.length === 0) return context.rest();
        const output = writer && new RecordOutput(await writer.prepare(), () => context.newContent(), LISTING_SCHEMA);
        const entries =
          withTags || withMetadata ? overlapOrFail(fresh, (entry) => withDetails(entry, transaction.signal)) : fresh;
        for await (const entry of entries) {
          listed.add(entry.id);
          if (output) output.write(toRecord(entry, bucket));
          else to.success(toFlowFile(entry, bucket, region));
          yield;
        }
        if (output) to.success(output.attachTo(FlowFile.create(undefined, { 's3.region': region })));
      },
      close: () => connection.close(),
    };
  },
});
