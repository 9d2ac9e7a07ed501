import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request as plainRequest } from 'node:http';
import { request as tlsRequest, type RequestOptions } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { type Settings, startRegistry } from '../src/index.ts';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-registry-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A client that shows statuses, and can send what a well-behaved one would not. A path with no first slash starts at the root. */
export function apiAt(url: string, options: RequestOptions = {}) {
  async function send(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const target = path.startsWith('/') ? `${url}/nifi-registry-api${path}` : `${url}/${path}`;
    const request = (url.startsWith('https') ? tlsRequest : plainRequest)(target, {
      ...options,
      method,
      headers: { ...options.headers, ...headers },
    });
    request.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    const [response] = await once(request, 'response');
    const bytes = await buffer(response);
    const text = bytes.toString();
    const json = response.headers['content-type'] === 'application/json' && text ? JSON.parse(text) : undefined;
    return { status: response.statusCode as number, headers: response.headers, bytes, text, json };
  }

  /** The entity, from a call that must succeed. */
  async function call(...args: Parameters<typeof send>) {
    const { status, json, text } = await send(...args);
    if (status >= 300) throw new Error(`${args[0]} ${args[1]} gave ${status}: ${text}`);
    return json ?? text;
  }

  const commit = (path: string, definition: object, metadata = {}) =>
    call('POST', `${path}/versions`, { ...definition, snapshotMetadata: { version: -1, ...metadata } });

  return {
    url,
    send,
    call,
    commit,
    status: async (...args: Parameters<typeof send>) => (await send(...args)).status,
    as: (token: string) => apiAt(url, { ...options, headers: { authorization: `Bearer ${token}` } }),
    newBucket: async (name = 'main', more = {}): Promise<string> =>
      (await call('POST', '/buckets', { name, ...more })).identifier,
    async newFlow(bucketId: string, name: string, ...versions: object[]) {
      const flowId: string = (await call('POST', `/buckets/${bucketId}/flows`, { name })).identifier;
      const path = `/buckets/${bucketId}/flows/${flowId}`;
      for (const version of versions) await commit(path, version);
      return { bucketId, flowId, path };
    },
  };
}

export type Api = ReturnType<typeof apiAt>;

/** A registry in this process, until the test ends. */
export async function startApi(settings: Partial<Settings> = {}) {
  const registry = await startRegistry({ port: 0, store: { folder: temporaryFolder() }, log: () => {}, ...settings });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= registry.close());
  onTestFinished(close);
  return { ...apiAt(registry.url), close };
}

export const basic = (name: string, password: string) => ({
  authorization: `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}`,
});
