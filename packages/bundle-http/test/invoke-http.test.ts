import { createHash, randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { createServer as createH2Server } from 'node:http2';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Secret } from '@headrace/sdk';
import { runChain, type ChainRun } from '@headrace/testing';
import { describe, expect, it } from 'vitest';
import { headerParameter } from '../src/headers.ts';
import { listen, serve } from './servers.ts';

const invoke = (url: string, properties: Record<string, string> = {}, run: Partial<ChainRun> = {}) =>
  runChain({
    steps: [
      { type: 'InvokeHTTP', properties: { 'HTTP URL': url, ...properties }, options: { penaltyDuration: '0 sec' } },
    ],
    inputs: ['hello'],
    ...run,
  });
const POST = { 'HTTP Method': 'POST' };
const numbered = (count: number) => Array.from({ length: count }, (_, index) => String(index));
const afterSplit = (properties: Record<string, string>, count: number, more: Partial<ChainRun> = {}) =>
  runChain({
    steps: [
      { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits', drop: ['original'] },
      { type: 'InvokeHTTP', properties, options: { penaltyDuration: '0 sec' } },
    ],
    inputs: [numbered(count).join('\n')],
    ...more,
  });

describe('InvokeHTTP', () => {
  it('posts the content, and turns the answer into a FlowFile', async () => {
    const { url, seen } = await serve((_, response) =>
      response.writeHead(201, ['Content-Type', 'text/plain', 'X-Tag', 'a', 'x-tag', 'b']).end('made'),
    );
    const { ports } = await invoke(
      `${url}/items/\${id}`,
      { ...POST, 'X-Id': '${id}', 'Attributes to Send': 'c.*|path', 'Request Username': 'u', 'Request Password': 'pw' },
      { attributes: { id: '7', colour: 'red', 'content-length': '1', 'mime.type': 'text/csv' } },
    );
    expect(seen).toMatchObject([{ method: 'POST', url: '/items/7', body: 'hello' }]);
    expect(seen[0]!.headers).toMatchObject({
      'content-type': 'text/csv',
      'x-id': '7',
      colour: 'red',
      authorization: 'Basic dTpwdw==',
    });
    expect(seen[0]!.headers).not.toHaveProperty('path');
    const status = { 'invokehttp.status.code': '201', 'invokehttp.status.message': 'Created', id: '7' };
    expect(ports['1.Original']).toMatchObject([{ content: 'hello', attributes: status }]);
    expect(ports['1.Response']).toMatchObject([
      { content: 'made', attributes: { ...status, 'X-Tag': 'a, b', 'mime.type': 'text/plain' } },
    ]);
  });

  it.each([
    [500, 'Retry'],
    [404, 'No Retry'],
    [304, 'No Retry'],
  ])('routes %i to %s', async (status, relationship) => {
    const { url } = await serve((_, response) => response.writeHead(status).end('é'.repeat(500)));
    const { ports } = await invoke(url);
    expect(Object.keys(ports)).toEqual([`1.${relationship}`]);
    expect(ports[`1.${relationship}`]![0]!.attributes['invokehttp.response.body']).toBe(
      status === 304 ? '' : 'é'.repeat(128),
    );
  });

  it.each([
    ['a cut-off body', {}, '/cut', /closed/],
    ['bad gzip', {}, '/gzip', /not valid gzip/],
    ['a response over the limit', { 'Response Maximum Size': '1 KB' }, '/large', /more than 1024 bytes/],
    ['a slow server', { 'Request Timeout': '50 ms' }, '/slow', /did not answer within/],
    ['endless redirects', {}, '/loop', /more than 20 times/],
    ['a line break in a header', { 'X-Note': '${note}' }, '/large', /only printable ASCII/],
  ])('fails on %s', async (_, properties, path, message) => {
    const { url } = await serve(({ url }, response) => {
      if (url === '/cut') response.writeHead(200, { 'Content-Length': 9 }).write('part', () => response.destroy());
      if (url === '/gzip')
        response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(gzipSync('text').subarray(0, -6));
      if (url === '/large') response.end(Buffer.alloc(2000));
      if (url === '/loop') response.writeHead(302, { Location: '/loop' }).end();
    });
    const { ports } = await invoke(url + path, properties, { attributes: { note: 'a\r\nX-Admin: 1' } });
    expect(Object.keys(ports)).toEqual(['1.Failure']);
    expect(ports['1.Failure']![0]!.attributes['invokehttp.java.exception.message']).toMatch(message);
  });

  it('streams large bodies both ways, through gzip', async () => {
    const data = randomBytes(3_000_000);
    const { url, seen } = await serve(({ bytes }, response) =>
      response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(bytes),
    );
    const { ports } = await invoke(url, { ...POST, 'Request Content-Encoding': 'GZIP' }, { inputs: [data] });
    expect(gunzipSync(seen[0]!.bytes).equals(data)).toBe(true);
    expect(ports['1.Response']![0]!.bytes.equals(data)).toBe(true);
  });

  it('sends forms, in chunks if asked', async () => {
    const { url, seen } = await serve();
    await invoke(url, {
      ...POST,
      'Request Multipart Form-Data Name': 'file',
      'post:form:who': 'Zoë',
      'Use Chunked Encoding': 'true',
    });
    const { bytes, headers } = seen[0]!;
    const form = await new Response(new Uint8Array(bytes), {
      headers: { 'content-type': headers['content-type']! },
    }).formData();
    const file = form.get('file') as File;
    expect([form.get('who'), file.name, await file.text(), headers['transfer-encoding']]).toEqual([
      'Zoë',
      'input.dat',
      'hello',
      'chunked',
    ]);
  });

  it('keeps the body over a 301, and secrets from another origin', async () => {
    const other = await serve();
    const { url } = await serve((_, response) => response.writeHead(301, { Location: other.url }).end());
    const key = new Secret('key-of-the-first-origin').reveal();
    await invoke(url, { ...POST, 'Request Username': 'u', 'X-Key': key, 'X-Plain': 'yes' });
    expect(other.seen).toMatchObject([{ method: 'POST', body: 'hello', headers: { 'x-plain': 'yes' } }]);
    expect(JSON.stringify(other.seen)).not.toMatch(/authorization|x-key/);
  });

  it('keeps cookies and revalidates its cache', async () => {
    const { url, seen } = await serve(({ headers }, response) =>
      headers['if-none-match']
        ? response.writeHead(304).end()
        : response.writeHead(200, { ETag: '"1"', 'Set-Cookie': 's=1' }).end('page'),
    );
    const { ports } = await invoke(
      url,
      { 'use-etag': 'true', 'cookie-strategy': 'ACCEPT_ALL' },
      { inputs: ['', '', ''] },
    );
    expect(ports['1.Response']!.map(({ content }) => content)).toEqual(['page', 'page', 'page']);
    expect(seen[2]!.headers).toMatchObject({ cookie: 's=1', 'if-none-match': '"1"' });
  });

  it('answers a Digest challenge', async () => {
    const md5 = (text: string) => createHash('md5').update(text).digest('hex');
    const { url, seen } = await serve(({ headers }, response) => {
      const field = (name: string) => headerParameter(headers.authorization, name);
      const expected = md5(`${md5('u:r:pw')}:n:${field('nc')}:${field('cnonce')}:auth:${md5('GET:/a?b')}`);
      response
        .writeHead(field('response') === expected ? 200 : 401, {
          'WWW-Authenticate': 'Digest realm="r", nonce="n", qop="auth,auth-int"',
        })
        .end();
    });
    const { ports } = await invoke(
      `${url}/a?b`,
      { 'Request Username': 'u', 'Request Password': 'pw', 'Digest Authentication': 'true' },
      { inputs: ['', ''] },
    );
    expect([ports['1.Original']!.length, seen.length]).toEqual([2, 3]);
  });

  it('speaks HTTP/2 when that is required', async () => {
    const port = await listen(createH2Server((request, response) => response.end(request.httpVersion)));
    const { ports } = await invoke(`http://127.0.0.1:${port}`, { ...POST, 'HTTP/2 Required': 'true' });
    expect(ports['1.Response']).toMatchObject([{ content: '2.0' }]);
  });

  it('overlaps reads, and keeps their order', async () => {
    const waiting: (() => void)[] = [];
    const { url } = await serve(({ url }, response) => {
      if (waiting.push(() => response.end(url.slice(1))) === 8)
        for (const answer of waiting.splice(0).reverse()) answer();
    });
    const { ports } = await afterSplit({ 'HTTP URL': `${url}/\${fragment.index:minus(1)}` }, 16);
    expect(ports['2.Response']!.map(({ content }) => content)).toEqual(numbered(16));
  });

  it('sends writes one by one, and none after one that fails the transaction', async () => {
    const { url, seen } = await serve(({ body }, response) => response.writeHead(body === '5' ? 400 : 200).end());
    await expect(afterSplit({ ...POST, 'HTTP URL': url }, 20, { failOn: ['No Retry'] })).rejects.toThrow(
      /answered 400/,
    );
    expect(seen.map(({ body }) => body)).toEqual(numbered(6));
  });

  it('passes on nothing of an attempt that the engine retries', async () => {
    const { url, seen } = await serve((_, response) =>
      response.writeHead(seen.length < 3 ? 500 : 200).end(`${seen.length}`),
    );
    const options = { penaltyDuration: '1 ms', retry: { relationships: ['Retry'] } };
    const { ports } = await invoke(
      url,
      {},
      { steps: [{ type: 'InvokeHTTP', properties: { 'HTTP URL': url, 'Always Output Response': 'true' }, options }] },
    );
    expect(ports['1.Response']).toMatchObject([{ content: '3' }]);
  });

  it('fails a run whose poll fails', async () => {
    const { url } = await serve((_, response) => response.writeHead(503).end());
    await expect(invoke(url, {}, { source: true, inputs: [] })).rejects.toThrow(/answered 503/);
  });
});

describe('retired types', () => {
  it('GetHTTP fetches a resource again only when it has changed', async () => {
    let version = '"1"';
    const { url } = await serve(({ headers }, response) =>
      response.writeHead(headers['if-none-match'] === version ? 304 : 200, { ETag: version }).end(version),
    );
    const workDirectory = mkdtempSync(join(tmpdir(), 'get-http-'));
    const steps = [{ type: 'GetHTTP', properties: { URL: url, Filename: 'page.txt' } }];
    const run = async () => (await runChain({ steps, source: true, workDirectory })).ports['1.Response'];
    expect(await run()).toMatchObject([
      { content: '"1"', attributes: { filename: 'page.txt', 'gethttp.remote.source': '127.0.0.1' } },
    ]);
    expect(await run()).toBeUndefined();
    version = '"2"';
    expect(await run()).toMatchObject([{ content: '"2"' }]);
  });

  it('PostHTTP fails on any status outside 2xx', async () => {
    const { url } = await serve(({ body }, response) => response.writeHead(Number(body)).end());
    const { ports } = await runChain({
      steps: [
        { type: 'PostHTTP', properties: { URL: url, 'Compression Level': '0' }, options: { penaltyDuration: '0 sec' } },
      ],
      inputs: ['200', '404', '500'],
    });
    expect([ports['1.Original']!.length, ports['1.Failure']!.length]).toEqual([1, 2]);
  });
});
