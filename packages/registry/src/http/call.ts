import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { formatDataSize } from '@headrace/sdk';
import type { z } from 'zod';
import type { Aliases } from '../aliases/aliases.ts';
import { ApiError, badRequest } from '../errors.ts';
import type { AccessControl, Caller } from '../security/access-control.ts';
import type { Settings } from '../settings.ts';
import type { Sql } from '../store/database.ts';
import type { Store, Transaction } from '../store/store.ts';
import type { Metrics } from './metrics.ts';

export interface Services {
  readonly settings: Settings;
  readonly store: Store;
  readonly aliases: Aliases;
  readonly metrics: Metrics;
}

/** One request, as a route sees it. */
export interface Call extends Services {
  readonly request: IncomingMessage;
  readonly params: Readonly<Record<string, string | undefined>>;
  readonly query: Readonly<Record<string, string | string[] | undefined>>;
  readonly caller: Caller;
  readonly access: AccessControl;
  readonly sql: Sql;
}

export const write = <T>({ store, caller }: Call, work: (tx: Transaction) => Promise<T>): Promise<T> =>
  store.write(caller.name, work);

export function wholeNumber(what: string, text: unknown): number {
  if (!/^-?\d{1,15}$/.test(String(text)))
    throw badRequest(`The ${what} must be a whole number, not "${String(text)}".`);
  return Number(text);
}

export async function* limitedBody({ request }: Call, limit: number): AsyncGenerator<Buffer> {
  const tooLarge = (): ApiError =>
    new ApiError(413, `The request is larger than the limit of ${formatDataSize(limit)}.`);
  if (Number(request.headers['content-length']) > limit) throw tooLarge();
  let size = 0;
  // The connection must outlive a refusal, or the client would never read it.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > limit) throw tooLarge();
    yield chunk;
  }
}

export async function readText(call: Call, limit = 2 ** 20): Promise<string> {
  const bytes = await buffer(limitedBody(call, Math.min(limit, call.settings.maxBodySize)));
  if (!isUtf8(bytes)) throw badRequest('The request is not UTF-8 text.');
  return bytes.toString().replace(/^\uFEFF/, '');
}

export function parseJson<T>(text: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw badRequest(`The request is not valid JSON: ${(error as SyntaxError).message}`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 10).map(({ path, message }) => `${path.join('.') || 'body'}: ${message}`);
  throw badRequest(`The request is not valid. ${faults.join('; ')}.`);
}

export const readJson = async <T>(call: Call, schema: z.ZodType<T>): Promise<T> =>
  parseJson(await readText(call), schema);

/** An identifier in the body is optional, but must be the path's. */
export function requireSame(what: string, inBody: string | null | undefined, inPath: string): void {
  if (inBody && inBody !== inPath)
    throw badRequest(`The ${what} is "${inBody}" in the body, but "${inPath}" in the path.`);
}
