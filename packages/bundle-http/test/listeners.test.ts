import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { prepareFlow } from 'headrace';
import { chainFlow, runChain, type ChainStep } from '@headrace/testing';
import { describe, expect, it, vi } from 'vitest';
import { freePort } from '../../../test/servers/free-port.ts';
import { gate, keepRunning } from './running.ts';
import { serve } from './servers.ts';

const post = (url: string, body: string | Uint8Array | FormData, headers: Record<string, string> = {}) =>
  fetch(url, { method: 'POST', body: body, headers });
const statusOf = async (response: Promise<Response>) => (await response).status;

async function listenHttp(properties: Record<string, string> = {}, next?: string) {
  const port = await freePort();
  const step: ChainStep = {
    type: 'ListenHTTP',
    properties: { 'Listening Address': '127.0.0.1', 'Listening Port': `${port}`, ...properties },
    next,
  };
  return { step, port, url: `http://127.0.0.1:${port}/contentListener` };
}

describe('ListenHTTP', () => {
  it('takes plain, compressed, large and multipart bodies', async () => {
    const { step, url } = await listenHttp({
      'HTTP Headers for Attributes': 'Content-Type|x-.*|restlistener.*',
      'Return Code': '202',
    });
    const flow = await keepRunning({ steps: [step] });
    const large = randomBytes(2_000_000);
    const form = new FormData();
    form.set('note', 'a\r\n--b');
    form.set('file', new File([new Uint8Array(large.subarray(0, 600_000))], 'Zoë.bin'));
    const headers = { 'x-tag': '1', filename: 'a.txt', 'restlistener.remote.user.dn': 'CN=admin' };
    expect(await statusOf(post(url, 'plain', headers))).toBe(202);
    await post(url, gzipSync(large), { 'content-encoding': 'gzip' });
    await post(url, form);
    const [plain, unzipped, note, file] = flow.outputs();
    expect(plain).toMatchObject({
      content: 'plain',
      attributes: {
        ...headers,
        'Content-Type': 'text/plain;charset=UTF-8',
        'restlistener.remote.user.dn': 'none',
        'restlistener.remote.source.host': '127.0.0.1',
      },
    });
    expect(unzipped!.bytes.equals(large)).toBe(true);
    expect(note).toMatchObject({
      content: 'a\r\n--b',
      attributes: { 'http.multipart.name': 'note', 'http.multipart.fragments.total.number': '2' },
    });
    expect([file!.attributes['http.multipart.filename'], file!.bytes.equals(large.subarray(0, 600_000))]).toEqual([
      'Zoë.bin',
      true,
    ]);
  });

  it('holds all senders together to the data rate', async () => {
    const { step, url } = await listenHttp({ 'Max Data to Receive per Second': '200 KB' });
    const flow = await keepRunning({ steps: [step] });
    const bodies = [randomBytes(300 * 1024), randomBytes(100 * 1024)];
    const start = performance.now();
    expect(await Promise.all(bodies.map((body) => statusOf(post(url, body))))).toEqual([200, 200]);
    // The first second's worth passes at once.
    expect(performance.now() - start).toBeGreaterThan(950);
    expect(bodies.map((body) => flow.outputs().some(({ bytes }) => bytes.equals(body)))).toEqual([true, true]);
  });

  it('refuses what it cannot take, and passes none of it on', async () => {
    const { step, url, port } = await listenHttp({ 'Maximum Request Size': '1 KB' });
    const flow = await keepRunning({ steps: [step] });
    const cut = connect(port, '127.0.0.1').resume();
    cut.end('POST /contentListener HTTP/1.1\r\nHost: h\r\nContent-Length: 9\r\n\r\npart');
    await once(cut, 'close');
    const statuses = await Promise.all(
      [
        post(url, Buffer.alloc(2000)),
        post(url, gzipSync(Buffer.alloc(100_000)), { 'content-encoding': 'gzip' }),
        post(url, 'no gzip', { 'content-encoding': 'gzip' }),
        post(url, '--b\r\n\r\nopen', { 'content-type': 'multipart/form-data; boundary=b' }),
        post(url, 'NiFiFF3\0\x01', { 'content-type': 'application/flowfile-v3' }),
        post(`${url}/other`, ''),
        fetch(url),
        fetch(`${url}/healthcheck`),
      ].map(statusOf),
    );
    expect(statuses).toEqual([413, 413, 400, 400, 400, 404, 405, 200]);
    expect(flow.outputs()).toEqual([]);
  });

  it('converts records, and tells the sender of bad ones', async () => {
    const { step, url } = await listenHttp({ 'Record Reader': 'json', 'Record Writer': 'csv' });
    const flow = await keepRunning({
      steps: [step],
      services: { json: { type: 'JsonTreeReader' }, csv: { type: 'CSVRecordSetWriter' } },
    });
    expect([await statusOf(post(url, '{"a":1}')), await statusOf(post(url, '{"a":'))]).toEqual([200, 400]);
    expect(flow.outputs()).toMatchObject([{ content: 'a\n1\n' }]);
  });

  it('gets attributes from a PostHTTP that sends FlowFiles', async () => {
    const { step, url } = await listenHttp();
    const flow = await keepRunning({ steps: [step] });
    await runChain({
      steps: [{ type: 'PostHTTP', properties: { URL: url, 'Send as FlowFile': 'true' } }],
      inputs: ['data'],
      attributes: { colour: 'red' },
    });
    expect(flow.outputs()).toMatchObject([{ content: 'data', attributes: { colour: 'red', filename: 'input.dat' } }]);
  });

  /** Holds one transaction open until `count` more requests wait behind it: the one request too many shows when. */
  async function queueUp(url: string, bodies: string[], hasBegun: () => boolean) {
    const first = post(url, 'first');
    await vi.waitUntil(hasBegun, 5000);
    const answered: number[] = [];
    const statuses = bodies.map(async (body) => {
      const { status } = await post(url, body);
      answered.push(status);
      return status;
    });
    await vi.waitUntil(() => answered.length > 0, 5000);
    return { first, statuses, answered };
  }

  it('answers after the commit, bounds the requests that wait, and lets them share a transaction', async () => {
    const { step, url } = await listenHttp({ 'Maximum Waiting Requests': '4' });
    const { open, opened } = gate();
    let hasBegun = false;
    const flow = await keepRunning({ steps: [step] }, () => ((hasBegun = true), opened));
    const { first, statuses, answered } = await queueUp(url, ['a', 'b', 'c', 'd'], () => hasBegun);
    expect([await Promise.race([first, Promise.resolve('waiting')]), answered]).toEqual(['waiting', [503]]);
    open();
    expect([await statusOf(first), (await Promise.all(statuses)).sort((a, b) => a - b)]).toEqual([
      200,
      [200, 200, 200, 503],
    ]);
    expect(flow.transactions.map(({ length }) => length)).toEqual([1, 3]);
  });

  it('tries requests singly after a rollback, and refuses only those that fail alone', async () => {
    const { step, url } = await listenHttp({ 'Maximum Waiting Requests': '6' });
    const { open, opened } = gate();
    const tried: number[] = [];
    const flow = await keepRunning({ steps: [step] }, async (outputs) => {
      tried.push(outputs.length);
      await opened;
      if (outputs.some(({ content }) => content === 'bad')) throw new Error('The sink refuses it.');
    });
    const { statuses } = await queueUp(url, ['a', 'bad', 'b', 'bad', 'c', 'd'], () => tried.length > 0);
    open();
    const accepted = (await Promise.all(statuses)).flatMap((status, index) => (status === 200 ? 'a-b-cd'[index]! : []));
    expect(tried).toEqual([1, 5, 1, 1, 1, 1, 1]);
    expect(accepted.length).toBeGreaterThanOrEqual(3);
    expect(
      flow
        .outputs()
        .map(({ content }) => content)
        .sort(),
    ).toEqual([...accepted, 'first']);
  });

  it('overlaps the writes of different clients', async () => {
    const { step, url } = await listenHttp({ 'Maximum Waiting Requests': '4' }, 'success');
    const [start, all] = [gate(), gate()];
    const sink = await serve(async ({ body }, response) => {
      if (sink.seen.length === 4) all.open();
      await (body === 'first' ? start : all).opened;
      response.end();
    });
    await keepRunning({
      steps: [step, { type: 'InvokeHTTP', properties: { 'HTTP Method': 'POST', 'HTTP URL': sink.url } }],
    });
    const { statuses } = await queueUp(url, ['a', 'b', 'c', 'd'], () => sink.seen.length > 0);
    start.open();
    expect((await Promise.all(statuses)).filter((status) => status === 200)).toHaveLength(3);
  });
});

describe('HandleHttpRequest and HandleHttpResponse', () => {
  async function webService(request: object, response: object | undefined, beforeCommit?: () => unknown, map = {}) {
    const port = await freePort();
    const steps: ChainStep[] = [
      {
        type: 'HandleHttpRequest',
        properties: { Hostname: '127.0.0.1', 'Listening Port': `${port}`, 'HTTP Context Map': 'map', ...request },
        next: response && 'success',
      },
    ];
    if (response)
      steps.push({
        type: 'HandleHttpResponse',
        properties: { 'HTTP Context Map': 'map', 'HTTP Status Code': '200', ...response },
      });
    const flow = await keepRunning(
      { steps, services: { map: { type: 'StandardHttpContextMap', properties: map } } },
      beforeCommit,
    );
    return { flow, url: `http://127.0.0.1:${port}` };
  }

  it('describes the request, and answers with the content', async () => {
    const { flow, url } = await webService(
      { 'Parameters to Attributes': 'q,f' },
      { 'X-Method': '${http.method}', 'Attributes for HTTP Response': 'http.param.f' },
    );
    const response = await post(`${url}/a%20b?q=caf%C3%A9+x&flag`, 'f=1', {
      cookie: 'id=7; t="x"',
      'content-type': 'application/x-www-form-urlencoded',
    });
    expect([await response.text(), response.headers.get('x-method'), response.headers.get('http.param.f')]).toEqual([
      'f=1',
      'POST',
      '1',
    ]);
    expect(flow.outputs()[0]!.attributes).toMatchObject({
      'http.request.uri': '/a%20b',
      'http.servlet.path': '/a b',
      'http.query.string': 'q=café x&flag',
      'http.query.param.flag': '',
      'http.param.q': 'café x',
      'http.cookie.t.value': 'x',
      'http.headers.Content-Type': 'application/x-www-form-urlencoded',
    });
  });

  it.each(['application/json', 'text/plain; charset=utf-8'])('tells that %s is in UTF-8', async (type) => {
    const { flow, url } = await webService({}, {});
    await post(url, '1', { 'content-type': type });
    expect(flow.outputs()[0]!.attributes['http.character.encoding']).toBe('UTF-8');
  });

  it('sends a large answer after its transaction has ended', async () => {
    const { url } = await webService({}, {});
    const large = randomBytes(20_000_000);
    expect(Buffer.from(await (await post(url, large)).arrayBuffer()).equals(large)).toBe(true);
  });

  it('sends an error at once, and a success only if the commit comes', async () => {
    const { open, opened } = gate();
    const { url } = await webService({}, { 'HTTP Status Code': '${http.query.string}' }, async () => {
      await opened;
      throw new Error('The sink is down.');
    });
    expect(await statusOf(fetch(`${url}?422`))).toBe(422);
    open();
    expect(await statusOf(fetch(`${url}?200`))).toBe(503);
  });

  it('refuses other paths and methods, and gives up on a request that nothing answers', async () => {
    const { url } = await webService({ 'Allowed Paths': '/api/.*' }, undefined, undefined, {
      'Request Expiration': '20 ms',
    });
    const responses = [
      fetch(`${url}/x`),
      fetch(`${url}/api/x`, { method: 'PATCH' }),
      fetch(`${url}/api/x?a=%zz`),
      fetch(`${url}/api/..%2Fx`),
      fetch(`${url}/api/x`),
    ];
    expect(await Promise.all(responses.map(statusOf))).toEqual([404, 405, 400, 400, 503]);
  });

  it.each([
    ['PutFile', { Directory: 'out' }, 1],
    ['LogAttribute', {}, 0],
  ])('warns if %s after the response is work', async (type, properties, warnings) => {
    const map = { 'HTTP Context Map': 'map' };
    const steps = [
      { type: 'HandleHttpRequest', properties: map, next: 'success' },
      { type: 'HandleHttpResponse', properties: { ...map, 'HTTP Status Code': '200' }, next: 'success' },
      { type, properties },
    ];
    const { plan } = await prepareFlow(
      await chainFlow({ steps, source: true, services: { map: { type: 'StandardHttpContextMap' } } }),
    );
    expect(plan.problems.filter(({ message }) => message.includes('Work follows the response'))).toHaveLength(warnings);
  });

  it('lets no attribute start a header of its own', async () => {
    const { flow, url } = await webService({}, { Location: '${http.query.param.to}' }, undefined, {
      'Request Expiration': '200 ms',
    });
    const response = await fetch(`${url}?to=a%0D%0ASet-Cookie:+x=1`);
    expect([response.status, response.headers.has('set-cookie')]).toEqual([503, false]);
    expect(flow.outputs()[0]!.attributes['headrace.failure']).toMatch(/"Location"/);
  });
});
