import type { GetObjectOutput } from '@aws-sdk/client-s3';
import type { S3Encryption } from './encryption-service.ts';
import type { Target } from './object-step.ts';

export const OBJECT_ATTRIBUTES = {
  's3.url': "The object's URL.",
  's3.bucket': 'Its bucket.',
  's3.etag': 'Its ETag.',
  's3.version': 'Its version, in a bucket that keeps versions.',
  's3.expirationTime': 'When a lifecycle rule deletes it, in epoch milliseconds.',
  's3.expirationTimeRuleId': 'That rule.',
  's3.sseAlgorithm': 'How the store encrypts it.',
  's3.encryptionStrategy': 'The strategy of the Encryption Service.',
};

export type Stored = Pick<
  GetObjectOutput,
  'ETag' | 'VersionId' | 'Expiration' | 'ServerSideEncryption' | 'SSECustomerAlgorithm'
>;

export const unquote = (etag: string | undefined): string | undefined => etag?.replaceAll('"', '');

/** Leaves out what is undefined, which would remove an attribute that the FlowFile has. */
export const defined = (attributes: Record<string, string | undefined>): Record<string, string> =>
  Object.fromEntries(Object.entries(attributes).filter((entry): entry is [string, string] => entry[1] !== undefined));

export function objectAttributes(
  { url, address }: Target,
  stored: Stored,
  encryption?: S3Encryption,
): Record<string, string> {
  const [, expiry, rule] = /expiry-date="(.*?)", rule-id="(.*?)"/.exec(stored.Expiration ?? '') ?? [];
  return defined({
    's3.url': url,
    's3.bucket': address.Bucket,
    's3.etag': unquote(stored.ETag),
    's3.version': stored.VersionId,
    's3.expirationTime': expiry && String(Date.parse(expiry)),
    's3.expirationTimeRuleId': rule,
    's3.sseAlgorithm': stored.ServerSideEncryption ?? stored.SSECustomerAlgorithm,
    's3.encryptionStrategy': encryption?.strategy,
  });
}

/** A header holds only printable ASCII. S3 takes and gives other metadata in the form of RFC 2047. */
export const toHeader = (text: string): string =>
  /^[ -~]*$/.test(text) ? text : `=?UTF-8?B?${Buffer.from(text).toString('base64')}?=`;

function fromHeader(text: string): string {
  return text.replace(/=\?UTF-8\?([BQ])\?([^?]*)\?=(?:\s+(?==\?))?/gi, (_, form: string, word: string) => {
    if (form.toUpperCase() === 'B') return Buffer.from(word, 'base64').toString();
    const bytes = word
      .replaceAll('_', ' ')
      .replace(/=([\da-f]{2})/gi, (__, hex: string) => String.fromCharCode(parseInt(hex, 16)));
    return Buffer.from(bytes, 'latin1').toString();
  });
}

export const userMetadata = (headers: Record<string, string> = {}): [string, string][] =>
  Object.entries(headers).map(([name, value]) => [name, fromHeader(value)]);
