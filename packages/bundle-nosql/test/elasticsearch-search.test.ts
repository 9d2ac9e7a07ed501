import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { defineProcessor } from '@headrace/sdk';
import { chainFlow, runChain, type ChainResult } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { expect, onTestFinished, test } from 'vitest';
import { servicesFor } from './elasticsearch-stand-in.ts';

/** Answers searches over five documents, two to a page. */
async function startSearches(extra = {}) {
  const released: string[] = [];
  let scrolled = 0;
  function answer(method: string, url: string, body) {
    if (method === 'DELETE') return { freed: released.push(url) };
    if (url.includes('/_pit')) return { id: 'pit' };
    const start = body.scroll_id ? scrolled : (body.search_after?.[0] ?? 0);
    const hits = [1, 2, 3, 4, 5].slice(start, (scrolled = start + 2)).map((n) => ({ _source: { n }, sort: [n] }));
    const aggregations = body.aggs && { all: { buckets: [1] } };
    return { hits: { hits }, aggregations, _scroll_id: url.includes('scroll') ? 'scroll' : undefined, ...extra };
  }
  const server = createServer((request, response) => {
    void text(request).then((body) =>
      response.end(JSON.stringify(answer(request.method!, request.url!, JSON.parse(body || '{}')))),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { released, services: servicesFor(`http://127.0.0.1:${(server.address() as AddressInfo).port}`) };
}

const search = (type: string, properties = {}) => ({
  type,
  properties: { 'Client Service': 'elastic', Index: 'orders', 'Search Results Format': 'SOURCE_ONLY', ...properties },
});
const at = ({ ports }: ChainResult, port: string) => ports[`1.${port}`]?.map(({ content }) => content);
const PAGES = ['[{"n":1},{"n":2}]', '[{"n":3},{"n":4}]', '[{"n":5}]'];

test.each([
  ['SCROLL', ['/_search/scroll']],
  ['SEARCH_AFTER', []],
  ['POINT_IN_TIME', ['/_pit']],
])('SearchElasticsearch reads all pages with %s', async (paging, expected) => {
  const { services, released } = await startSearches();
  const steps = [search('SearchElasticsearch', { 'Pagination Type': paging, Query: '{"sort":["n"],"aggs":{}}' })];
  const result = await runChain({ services, steps, source: true });
  expect([at(result, 'hits'), at(result, 'aggregations'), released]).toEqual([
    PAGES,
    ['{"all":{"buckets":[1]}}'],
    expected,
  ]);
});

test('a page that is rolled back comes again, and a search that is not to restart does not', async () => {
  const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-search-'));
  onTestFinished(() => rmSync(workDirectory, { recursive: true }));
  const seen: string[] = [];
  const failsOnce = defineProcessor({
    type: 'org.example.FailsOnce',
    summary: 'Fails the second FlowFile.',
    properties: {},
    relationships: [],
    create: () => (flowFile) => {
      if (seen.push(flowFile.content.text()) === 2) throw new Error('once');
    },
  });
  const steps = [
    { ...search('SearchElasticsearch', { 'Restart On Finish': 'false' }), next: 'hits' },
    { type: failsOnce.type },
  ];
  const chain = { services: (await startSearches()).services, steps, source: true };
  const options = { workDirectory, components: [failsOnce], log: { write() {} } };
  const dataflow = await loadFlow(await chainFlow(chain, options), options);
  await expect(dataflow.run()).rejects.toThrow(/once/);
  await dataflow.run();
  await dataflow.close();
  await runChain({ ...chain, ...options });
  expect(seen).toEqual([PAGES[0], PAGES[1], PAGES[1], PAGES[2]]);
});

test('a query from the content gives one page, or all of them as lines', async () => {
  const { services } = await startSearches();
  const one = await runChain({
    services,
    steps: [search('JsonQueryElasticsearch', { 'Search Results Split': 'PER_HIT' })],
    inputs: ['{}', '{'],
  });
  expect([at(one, 'hits'), at(one, 'original'), at(one, 'failure')]).toEqual([['{"n":1}', '{"n":2}'], ['{}'], ['{']]);
  const all = await runChain({
    services,
    steps: [search('PaginatedJsonQueryElasticsearch', { 'Search Results Split': 'PER_QUERY' })],
    inputs: ['{}'],
  });
  expect(all.ports['1.hits']).toMatchObject([
    { content: '{"n":1}\n{"n":2}\n{"n":3}\n{"n":4}\n{"n":5}', attributes: { 'hit.count': '5' } },
  ]);
});

test('an answer that lacks shards is not taken for the whole', async () => {
  const { services } = await startSearches({ _shards: { failed: 1 } });
  await expect(runChain({ services, steps: [search('JsonQueryElasticsearch')], inputs: ['{}'] })).rejects.toThrow(
    /shards failed/,
  );
});
