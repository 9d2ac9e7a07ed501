import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { runChain } from '@headrace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servicesFor } from './elasticsearch-stand-in.ts';

/** Runs one processor on the input `{}`, against a server that gives one answer to everything. */
async function run(
  type: string,
  properties: Record<string, string>,
  answer: string,
  status = 200,
  drop: string[] = [],
) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      requests.push(`${request.method} ${request.url} ${body}`.trim());
      response.writeHead(status).end(answer);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { ports } = await runChain({
    services: servicesFor(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    steps: [{ type, properties: { 'Client Service': 'elastic', Index: 'orders', ...properties }, drop }],
    inputs: ['{}'],
  });
  return { requests, ports, routed: Object.keys(ports).map((port) => port.slice(2)) };
}

describe('GetElasticsearch', () => {
  const FOUND = '{"found":true,"_source":{"n":9007199254740993}}';

  test('the document goes to the content or to an attribute', async () => {
    const { requests, ports } = await run('GetElasticsearch', { 'Document Id': 'a/b', routing: 'r' }, FOUND);
    expect(requests).toEqual(['GET /orders/_doc/a%2Fb?routing=r']);
    expect(ports['1.document']).toMatchObject([
      { content: '{"n":9007199254740993}', attributes: { filename: 'a/b', 'elasticsearch.index': 'orders' } },
    ]);
    const beside = await run('GetElasticsearch', { 'Document Id': '1', Destination: 'flowfile-attribute' }, FOUND);
    expect(beside.ports['1.document']).toMatchObject([
      { content: '{}', attributes: { 'elasticsearch.doc': '{"n":9007199254740993}' } },
    ]);
  });

  test.each([
    [404, 'not_found'],
    [400, 'failure'],
    [503, 'retry'],
  ])('status %i goes to %s', async (status, relationship) => {
    expect((await run('GetElasticsearch', { 'Document Id': '1' }, '{}', status)).routed).toEqual([relationship]);
  });

  test('an outage rolls back where `retry` would drop the FlowFile', async () => {
    await expect(run('GetElasticsearch', { 'Document Id': '1' }, '{}', 503, ['retry'])).rejects.toThrow(
      /not available/,
    );
  });

  test.each(['${absent}', '..'])('the id %s asks nothing', async (id) => {
    expect(await run('GetElasticsearch', { 'Document Id': id }, FOUND)).toMatchObject({
      requests: [],
      routed: ['failure'],
    });
  });
});

describe('deleting and updating by query', () => {
  const inParts = { 'Query Definition Style': 'build', Script: '{"source":"s"}' };

  test('the query is sent, and noted', async () => {
    const properties = { ...inParts, 'Query Clause': '{"term":{"n":1}}', 'Query Attribute': 'asked' };
    const { requests, ports } = await run('UpdateByQueryElasticsearch', properties, '{"took":7,"failures":[]}');
    const asked = '{"query":{"term":{"n":1}},"script":{"source":"s"}}';
    expect(requests).toEqual([`POST /orders/_update_by_query ${asked}`]);
    expect(ports['1.success']).toMatchObject([{ attributes: { asked, 'elasticsearch.update.took': '7' } }]);
  });

  test('a clause that comes out empty does not update every document', async () => {
    const result = await run('UpdateByQueryElasticsearch', { ...inParts, 'Query Clause': '${absent}' }, '{}');
    expect(result).toMatchObject({ requests: [], routed: ['failure'] });
  });

  test.each([
    ['{"took":1}', 'success'],
    ['{"failures":[{"id":"1"}]}', 'failure'],
    ['{"timed_out":true}', 'retry'],
  ])('the answer %s goes to %s', async (answer, relationship) => {
    expect(await run('DeleteByQueryElasticsearch', {}, answer)).toMatchObject({
      requests: ['POST /orders/_delete_by_query {}'],
      routed: [relationship],
    });
  });
});
