import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import type { JavaRegex } from '@headrace/java-compat';
import {
  batchesOf,
  MalformedRecordError,
  RecordOutput,
  type RecordReaderFactory,
  type RecordSetWriterFactory,
} from '@headrace/records';
import {
  distinguishedName,
  FlowFile,
  isDataLoss,
  plainAddress,
  type AttributeValue,
  type Content,
} from '@headrace/sdk';
import { REQUEST_NUMBER } from '../request-identity.ts';
import { gunzipped, readBody } from './body.ts';
import { Refusal } from './caller.ts';
import { formParts, isMultipart } from './multipart.ts';
import type { RateLimit } from './rate-limit.ts';
import { headersOf, headerText } from './request-details.ts';
import { clientCertificate } from './server.ts';
import type { Spool } from './spool.ts';

interface Settings {
  readonly subjects: JavaRegex;
  readonly issuers: JavaRegex;
  readonly headers: JavaRegex | undefined;
  readonly maxSize: number;
  readonly maxFormSize: number;
  readonly rateLimit: RateLimit | undefined;
  readonly reader: RecordReaderFactory | undefined;
  readonly writer: RecordSetWriterFactory | undefined;
}

const NAMES = [
  'restlistener.remote.source.host',
  'restlistener.request.uri',
  'restlistener.remote.user.dn',
  'restlistener.remote.issuer.dn',
  REQUEST_NUMBER,
];

let requests = 0;

/** The FlowFiles that ListenHTTP makes of a POST. */
export async function flowFilesOf(
  request: IncomingMessage,
  path: string,
  settings: Settings,
  spool: Spool,
): Promise<FlowFile[]> {
  const certificate = clientCertificate(request);
  const subject = certificate ? distinguishedName(certificate.subject, ', ') : 'none';
  const issuer = certificate ? distinguishedName(certificate.issuer, ', ') : 'none';
  if ('encrypted' in request.socket && !(settings.subjects.matches(subject) && settings.issuers.matches(issuer))) {
    throw new Refusal(403, 'This client may not send here.');
  }
  let names = NAMES;
  let values: AttributeValue[] = [plainAddress(request.socket.remoteAddress), path, subject, issuer, ++requests];
  if (settings.headers) {
    const wanted = [...headersOf(request)].filter(([name]) => settings.headers!.matches(name));
    // First, so that a header cannot pose as one of ours.
    names = [...wanted.map(([name]) => name), ...names];
    values = [...wanted.map(([, value]) => value), ...values];
  }

  const {
    'content-type': type,
    'content-encoding': encoding,
    'flowfile-gzipped': isGzipped,
    filename,
  } = request.headers;
  const limit = isMultipart(type) ? settings.maxFormSize : settings.maxSize;
  const reading = readBody(request, spool, limit);
  let body = await (settings.rateLimit?.slow(request, reading) ?? reading);
  if (encoding?.toLowerCase() === 'gzip' || isGzipped === 'true') body = await gunzipped(body, spool, limit);
  const named = typeof filename === 'string' && filename ? { filename: headerText(filename) } : undefined;
  let flowFiles: FlowFile[];
  if (isMultipart(type)) flowFiles = formParts(body, type);
  else if (type?.startsWith('application/flowfile')) flowFiles = await unpackaged(body, type, named);
  else if (settings.reader) flowFiles = [await converted(FlowFile.create(body, named), settings, spool)];
  else flowFiles = [FlowFile.create(body, named)];
  return flowFiles.map((flowFile) => flowFile.withValues(names, values));
}

async function unpackaged(body: Content, type: string, named: { filename: string } | undefined): Promise<FlowFile[]> {
  const version = /^application\/flowfile-v([23])\b/.exec(type)?.[1];
  if (!version) throw new Refusal(415, 'Send FlowFiles as application/flowfile-v3.');
  const { readFlowFileStream } = await import('@headrace/sdk/archives');
  try {
    return Array.from(readFlowFileStream(body, version === '2' ? 2 : 3), ({ content, attributes }) =>
      FlowFile.create(content, { ...named, ...attributes, uuid: undefined }),
    );
  } catch (cause) {
    throw new Refusal(400, 'The FlowFiles cannot be read', { cause });
  }
}

async function converted(flowFile: FlowFile, settings: Settings, { newContent }: Spool): Promise<FlowFile> {
  try {
    const reader = await settings.reader!.open(flowFile, { newContent, transient: true });
    const output = new RecordOutput(await settings.writer!.prepare(flowFile), newContent, reader.schema);
    for (const batch of batchesOf(reader)) {
      output.write(batch);
      await setImmediate();
    }
    return flowFile.withContent(output.finish());
  } catch (cause) {
    if (!(cause instanceof MalformedRecordError) && !isDataLoss(cause)) throw cause;
    throw new Refusal(400, 'The records cannot be read', { cause });
  }
}
