import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CompletedPart, CreateMultipartUploadRequest } from '@aws-sdk/client-s3';
import { describeError, type Content, type ProcessorContext } from '@headrace/sdk';
import type { S3Encryption } from './encryption-service.ts';
import type { Stored } from './object-attributes.ts';
import type { Target } from './object-step.ts';
import { overlapOrFail } from '@headrace/sdk/overlap';

/** The SDK can send a buffer again after a passing failure, but not a stream. */
const LARGEST_BUFFER = 4 * 2 ** 20;
const MOST_PARTS = 10_000;
const PARTS_IN_FLIGHT = 4;

export interface Upload {
  readonly target: Target;
  readonly content: Content;
  readonly request: CreateMultipartUploadRequest;
  readonly encryption: S3Encryption | undefined;
  readonly context: ProcessorContext;
}

interface Body {
  readonly Body: Buffer | Readable;
  readonly ContentLength: number;
  readonly ContentMD5: string;
}

async function bodyOf(content: Content, context: ProcessorContext): Promise<Body> {
  const md5 = createHash('md5');
  if (content.size <= LARGEST_BUFFER) {
    const bytes = content.bytes();
    return { Body: bytes, ContentLength: bytes.length, ContentMD5: md5.update(bytes).digest('base64') };
  }
  function* chunks(): Generator<Buffer, void> {
    for (const chunk of content.chunks()) {
      context.progress();
      yield chunk;
    }
  }
  for (const chunk of chunks()) await nextTurn(md5.update(chunk));
  // If the content goes away with its transaction, the request is aborted too, and reports that.
  const stream = Readable.from(chunks(), { objectMode: false }).on('error', () => {});
  return { Body: stream, ContentLength: content.size, ContentMD5: md5.digest('base64') };
}

export async function uploadWhole({ target, content, request, encryption, context }: Upload): Promise<Stored> {
  const headers = { ...request, ...encryption?.creating, ...encryption?.customerKey };
  return target.client.putObject({ ...headers, ...(await bodyOf(content, context)) }, target.sending);
}

export async function uploadInParts(upload: Upload, wantedSize: number): Promise<Stored & { UploadId?: string }> {
  const { target, content, request, encryption, context } = upload;
  const { client, address, sending } = target;
  const created = await client.createMultipartUpload(
    { ...request, ...encryption?.creating, ...encryption?.customerKey },
    sending,
  );
  const ours = { ...address, ...encryption?.customerKey, UploadId: created.UploadId };
  const size = Math.max(wantedSize, Math.ceil(content.size / MOST_PARTS));

  async function sendPart(PartNumber: number): Promise<CompletedPart> {
    const body = await bodyOf(content.slice((PartNumber - 1) * size, PartNumber * size), context);
    const { ETag } = await client.uploadPart({ ...ours, PartNumber, ...body }, sending);
    return { PartNumber, ETag };
  }

  try {
    const numbers = Array.from({ length: Math.ceil(content.size / size) }, (_, index) => index + 1);
    const Parts: CompletedPart[] = [];
    for await (const part of overlapOrFail(numbers, sendPart, PARTS_IN_FLIGHT)) Parts.push(part);
    return { ...created, ...(await client.completeMultipartUpload({ ...ours, MultipartUpload: { Parts } }, sending)) };
  } catch (error) {
    await client
      .abortMultipartUpload(ours)
      .catch((cause: unknown) =>
        context.log.warn(`The parts of ${target.id} are left in the bucket: ${describeError(cause)}`),
      );
    throw error;
  }
}

/** The parts that a killed process leaves behind are charged for until they are removed. */
export async function abortUploadsBefore(
  time: number,
  { client, address: { Bucket }, sending }: Target,
): Promise<void> {
  const { Uploads = [] } = await client.listMultipartUploads({ Bucket }, sending);
  for (const { Key, UploadId, Initiated } of Uploads)
    if (Initiated && Initiated.getTime() < time) await client.abortMultipartUpload({ Bucket, Key, UploadId }, sending);
}
