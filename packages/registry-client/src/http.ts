import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import {
  describeError,
  formatDataSize,
  formatDuration,
  HeadraceError,
  reveal,
  type Secret,
  type TlsContext,
} from '@headrace/sdk';

const TIMEOUT = 30_000;
const MAX_REPLY = 256 * 2 ** 20;

export interface ConnectionOptions {
  readonly tls?: TlsContext['options'] | undefined;
  readonly token?: string | Secret | undefined;
}

export class RegistryError extends HeadraceError {
  /** Absent if there was no answer. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super('registry', message);
    this.status = status;
  }
}

async function textOf(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_REPLY) throw new Error(`the reply is larger than ${formatDataSize(MAX_REPLY)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function exchange(
  url: string,
  { tls, token }: ConnectionOptions,
  body?: string,
): Promise<[IncomingMessage, string]> {
  const { request } = url.startsWith('https:') ? await import('node:https') : await import('node:http');
  const headers = {
    accept: 'application/json',
    ...(body !== undefined && { 'content-type': 'application/json' }),
    ...(token && { authorization: `Bearer ${reveal(token)}` }),
  };
  const outgoing = request(url, { ...tls, method: body === undefined ? 'GET' : 'POST', headers, timeout: TIMEOUT });
  outgoing.on('timeout', () => outgoing.destroy(new Error(`no answer for ${formatDuration(TIMEOUT)}`)));
  // Once the reply has begun, reading it reports the failure.
  outgoing.on('error', () => {});
  const [response] = (await once(outgoing.end(body), 'response')) as [IncomingMessage];
  return [response, await textOf(response)];
}

/** A GET, or with `body` a POST. Redirects are not followed, so a token goes nowhere else. */
export async function send(url: string, options: ConnectionOptions, body?: string): Promise<string> {
  const [{ statusCode: status = 0, headers }, text] = await exchange(url, options, body).catch((error: unknown) => {
    throw new RegistryError(`Cannot reach the registry at ${url}: ${describeError(error)}`);
  });
  if (status < 300) return text;
  const reason = headers.location
    ? `It points to ${headers.location}.`
    : text
        .replace(/\p{Cc}+/gu, ' ')
        .trim()
        .slice(0, 500);
  throw new RegistryError(`The registry answered ${status} for ${url}: ${reason}`, status);
}
