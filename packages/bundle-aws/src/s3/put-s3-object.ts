import { defineProcessor, describeError, property, takeSetting, type FlowFile } from '@headrace/sdk';
import { accessFor, accessProperties } from './access-control.ts';
import { migrateConnection } from './connection.ts';
import { encryptionProperty } from './encryption-service.ts';
import { FetchedObjects } from './fetched-objects.ts';
import { defined, OBJECT_ATTRIBUTES, objectAttributes, toHeader, type Stored } from './object-attributes.ts';
import { FAILURE_ATTRIBUTES, objectProperties, objectStep, type Target } from './object-step.ts';
import { abortUploadsBefore, uploadInParts, uploadWhole } from './upload.ts';

const SMALLEST_PART = 5 * 2 ** 20;
const LARGEST_REQUEST = 5 * 2 ** 30;

/** With NiFi 1's name for each. */
const STORAGE_CLASSES = {
  STANDARD: 'Standard',
  STANDARD_IA: 'StandardInfrequentAccess',
  ONEZONE_IA: 'OneZoneInfrequentAccess',
  INTELLIGENT_TIERING: 'IntelligentTiering',
  REDUCED_REDUNDANCY: 'ReducedRedundancy',
  GLACIER: 'Glacier',
  GLACIER_IR: 'GlacierInstantRetrieval',
  DEEP_ARCHIVE: 'DeepArchive',
  EXPRESS_ONEZONE: 'EXPRESS_ONEZONE',
  OUTPOSTS: 'Outposts',
  SNOW: 'Snow',
  FSX_ONTAP: 'FSX_ONTAP',
  FSX_OPENZFS: 'FSX_OPENZFS',
};

function dispositionOf(kind: string | undefined, flowFile: FlowFile): string {
  const name = new URLSearchParams({ '': flowFile.attribute('filename') ?? '' }).toString().slice(1);
  return kind === 'attachment' ? `attachment; filename="${name}"` : (kind ?? name);
}

function tagsOf(flowFile: FlowFile, prefix: string | undefined, removePrefix: boolean): string | undefined {
  if (!prefix) return undefined;
  const tags = flowFile
    .attributeNames()
    .filter((name) => name.startsWith(prefix))
    .map((name) =>
      [name.slice(removePrefix ? prefix.length : 0), flowFile.attribute(name)!].map(encodeURIComponent).join('='),
    );
  return tags.join('&') || undefined;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.aws.s3.PutS3Object',
  summary: 'Stores the content as an object in S3, in parts if it is large.',
  differences: [
    'An upload in parts that fails is aborted, and starts afresh. NiFi resumes it, even if the content has changed.',
    'Old unfinished uploads are removed only from buckets that get an upload in parts. NiFi looks on every upload.',
  ],
  effect: 'writes',
  properties: {
    ...objectProperties,
    source: property.oneOf(
      'Resource Transfer Source',
      { FLOWFILE_CONTENT: 'FlowFile Content' },
      {
        default: 'FLOWFILE_CONTENT',
        unsupported: {
          FILE_RESOURCE_SERVICE: 'Put FetchFile before this processor: it reads a large file in place, without a copy.',
        },
      },
    ),
    fileService: property.unsupported('File Resource Service', 'Use FetchFile.', {
      when: { source: ['FILE_RESOURCE_SERVICE'] },
    }),
    storageClass: property.oneOf('Storage Class', STORAGE_CLASSES, { default: 'STANDARD' }),
    encryption: encryptionProperty,
    contentType: property.text('Content Type', {
      expressions: 'flowfile',
      description: '`application/octet-stream` unless set.',
    }),
    disposition: property.oneOf('Content Disposition', ['inline', 'attachment'], {
      description: "Unless set, it holds the FlowFile's name, which FetchS3Object restores.",
    }),
    cacheControl: property.text('Cache Control', { expressions: 'flowfile' }),
    tagPrefix: property.text('Object Tags Prefix', {
      formerly: 's3-object-tags-prefix',
      expressions: 'flowfile',
      description: 'Attributes whose names start with this become tags.',
    }),
    removeTagPrefix: property.boolean('Remove Tag Prefix', {
      default: 'false',
      formerly: 's3-object-remove-tags-prefix',
    }),
    ...accessProperties,
    threshold: property.dataSize('Multipart Threshold', {
      default: '5 GB',
      description: 'Larger content goes in parts.',
    }),
    partSize: property.dataSize('Multipart Part Size', { default: '5 GB', description: 'From 5 MB to 5 GB.' }),
    ageOffInterval: property.duration('Multipart Upload AgeOff Interval', {
      default: '60 min',
      description: 'How often to look for unfinished uploads.',
    }),
    maxAge: property.duration('Multipart Upload Max Age Threshold', {
      default: '7 days',
      description: 'Unfinished uploads in the bucket that are older are removed, whoever began them.',
    }),
    stateDirectory: property.tuning('Temporary Directory Multipart State', {
      formerly: 's3-temporary-directory-multipart',
    }),
    chunked: property.tuning('Use Chunked Encoding', { formerly: 'use-chunked-encoding' }),
  },
  dynamic: property.text('The name of a piece of user metadata', { expressions: 'flowfile' }),
  relationships: ['success', 'failure'],
  writes: {
    ...OBJECT_ATTRIBUTES,
    's3.key': 'Its key.',
    's3.storeClass': 'Its storage class.',
    's3.contenttype': 'Its content type, if set.',
    's3.contentdisposition': 'Its content disposition, if set.',
    's3.cachecontrol': 'Its cache control, if set.',
    's3.usermetadata': 'Its user metadata, as lines of `name=value`.',
    's3.apimethod': '`putobject` or `multipartupload`.',
    's3.uploadId': 'The id of an upload in parts.',
    ...FAILURE_ATTRIBUTES,
  },

  migrate(settings) {
    migrateConnection(settings);
    // S3 ignores these on an object, and NiFi 2 drops them too.
    takeSetting(settings, 'Write Permission User List', 'Owner', 'Expiration Time Rule');
    if (takeSetting(settings, 'server-side-encryption', 'Server Side Encryption') !== 'AES256') return;
    if (settings.properties.has(encryptionProperty.name)) return;
    const service = 'org.apache.nifi.processors.aws.s3.encryption.StandardS3EncryptionService';
    settings.properties.set(encryptionProperty.name, settings.addService(service, { 'Encryption Strategy': 'SSE_S3' }));
  },

  validate({ threshold, partSize }, validation) {
    if (partSize < SMALLEST_PART || partSize > LARGEST_REQUEST)
      validation.error('"Multipart Part Size" must be from 5 MB to 5 GB.');
    if (threshold > LARGEST_REQUEST) validation.error('"Multipart Threshold" must be at most 5 GB.');
  },

  create(settings, context) {
    const { storageClass, encryption, disposition, threshold, partSize, ageOffInterval, maxAge } = settings;
    const nextAgeOff = new Map<string, number>();

    async function ageOff(target: Target): Promise<void> {
      const { Bucket } = target.address;
      if (Date.now() < (nextAgeOff.get(Bucket) ?? 0)) return;
      nextAgeOff.set(Bucket, Date.now() + ageOffInterval);
      await abortUploadsBefore(Date.now() - maxAge, target).catch((error: unknown) =>
        context.log.warn(`Cannot remove old unfinished uploads from ${Bucket}: ${describeError(error)}`),
      );
    }

    return objectStep(settings, context, 'store', async (flowFile, target) => {
      const fetched = FetchedObjects.of(context.transaction);
      const metadata = Array.from(settings.dynamic, ([name, value]) => [name, value(flowFile)] as const);
      const request = {
        ...accessFor(settings, flowFile),
        ...target.address,
        StorageClass: storageClass,
        ContentType: settings.contentType?.(flowFile) || undefined,
        CacheControl: settings.cacheControl?.(flowFile) || undefined,
        ContentDisposition: dispositionOf(disposition, flowFile),
        Tagging: tagsOf(flowFile, settings.tagPrefix?.(flowFile), settings.removeTagPrefix),
        Metadata: Object.fromEntries(metadata.map(([name, value]) => [name, toHeader(value)])),
      };
      const upload = { target, content: flowFile.content, request, encryption, context };
      const inParts = flowFile.size > threshold;
      if (inParts) await ageOff(target);
      const stored: Stored & { UploadId?: string } = await (inParts
        ? uploadInParts(upload, partSize)
        : uploadWhole(upload));
      fetched.replaced(target.id, stored.ETag);
      return flowFile.withAttributes({
        ...objectAttributes(target, stored, encryption),
        ...defined({
          's3.key': request.Key,
          's3.storeClass': storageClass,
          's3.contenttype': request.ContentType,
          's3.contentdisposition': disposition && request.ContentDisposition,
          's3.cachecontrol': request.CacheControl,
          's3.usermetadata': metadata.map((entry) => entry.join('=')).join('\n') || undefined,
          's3.apimethod': inParts ? 'multipartupload' : 'putobject',
          's3.uploadId': stored.UploadId,
        }),
      });
    });
  },
});
