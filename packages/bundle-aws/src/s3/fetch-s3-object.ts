import { unescape } from 'node:querystring';
import type { Readable } from 'node:stream';
import type { GetObjectOutput } from '@aws-sdk/client-s3';
import { defineProcessor, formatDuration, property, type Content, type ProcessorContext } from '@headrace/sdk';
import { migrateConnection, requesterPaysProperty } from './connection.ts';
import { encryptionProperty } from './encryption-service.ts';
import { FetchedObjects } from './fetched-objects.ts';
import { defined, OBJECT_ATTRIBUTES, objectAttributes, userMetadata } from './object-attributes.ts';
import { FAILURE_ATTRIBUTES, objectProperties, objectStep, versionProperty } from './object-step.ts';

const CHECKSUMS = ['CRC32', 'CRC32C', 'CRC64NVME', 'SHA256', 'SHA1'] as const;

/** The SDK's timeout ends with the headers, so the body gets one of its own. */
async function download(body: Readable, timeout: number, context: ProcessorContext): Promise<Content> {
  const writer = context.newContent();
  const silence = setTimeout(() => body.destroy(new Error(`no data came for ${formatDuration(timeout)}`)), timeout);
  try {
    for await (const chunk of body as AsyncIterable<Buffer>) {
      writer.writeBytes(chunk);
      silence.refresh();
      context.progress();
    }
    return writer.finish();
  } finally {
    clearTimeout(silence);
  }
}

function rangeOf(start = 0, length?: number): string | undefined {
  if (length === 0) throw new Error('"Range Length" must be at least 1 byte.');
  return length === undefined && start === 0
    ? undefined
    : `bytes=${start}-${length === undefined ? '' : start + length - 1}`;
}

/** PutS3Object keeps the FlowFile's name as the disposition, unless it is told a real one. */
function nameAttributes(disposition: string | undefined, key: string): Record<string, string> {
  if (!disposition) return {};
  const name = /^(inline|attachment)\s*(;|$)/i.test(disposition) ? key : unescape(disposition.replaceAll('+', ' '));
  const slash = name.lastIndexOf('/');
  if (slash < 0 || slash === name.length - 1) return { filename: name };
  return { filename: name.slice(slash + 1), path: name.slice(0, slash), 'absolute.path': name };
}

function contentAttributes(object: GetObjectOutput): Record<string, string> {
  const algorithm = CHECKSUMS.find((name) => object[`Checksum${name}`]);
  return defined({
    'mime.type': object.ContentType,
    'hash.algorithm': algorithm,
    'hash.value': algorithm && object[`Checksum${algorithm}`],
  });
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.aws.s3.FetchS3Object',
  summary: 'Replaces the content with an object from S3. Its user metadata becomes attributes.',
  effect: 'reads',
  properties: {
    ...objectProperties,
    version: versionProperty,
    encryption: encryptionProperty,
    requesterPays: requesterPaysProperty,
    start: property.dataSize('Range Start', {
      formerly: 'range-start',
      expressions: 'flowfile',
      description: 'How much to skip.',
    }),
    length: property.dataSize('Range Length', {
      formerly: 'range-length',
      expressions: 'flowfile',
      description: 'How much to read at most.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: {
    ...OBJECT_ATTRIBUTES,
    'mime.type': 'Its content type.',
    filename: 'If it has a content disposition: its name, with any folders in `path` and both in `absolute.path`.',
    'hash.value': 'Its checksum, if it has one, with the kind in `hash.algorithm`.',
    ...FAILURE_ATTRIBUTES,
  },
  migrate: migrateConnection,

  create: (settings, context) =>
    objectStep(settings, context, 'fetch', async (flowFile, target) => {
      const { version, encryption, requesterPays, start, length, timeout } = settings;
      const { client, address, id, sending } = target;
      const fetched = FetchedObjects.of(context.transaction);
      const Range = rangeOf(start?.(flowFile), length?.(flowFile));
      const object = await client.getObject(
        {
          ...address,
          ...encryption?.customerKey,
          Range,
          VersionId: version?.(flowFile) || undefined,
          RequestPayer: requesterPays ? 'requester' : undefined,
        },
        sending,
      );
      const content = await download(object.Body as Readable, timeout, context);
      fetched.fetched(id, object.ETag);
      return flowFile.withContent(content).withAttributes({
        ...nameAttributes(object.ContentDisposition, address.Key),
        ...contentAttributes(object),
        ...Object.fromEntries(userMetadata(object.Metadata)),
        ...objectAttributes(target, object, encryption),
      });
    }),
});
