// Runs only if TEST_ELASTICSEARCH_URL names a server without a login. Each test makes an index there, and deletes it.
import { randomUUID } from 'node:crypto';
import { runChain } from '@headrace/testing';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { servicesFor } from './elasticsearch-stand-in.ts';

const url = process.env.TEST_ELASTICSEARCH_URL;
const DOCUMENTS = [1, 2, 3, 4, 5].map((n) => ({ id: `d${n}`, n }));
let index: string;

async function run(type: string, properties: Record<string, string>, inputs?: string[]) {
  const steps = [{ type, properties: { 'Client Service': 'elastic', Index: index, ...properties } }];
  const { ports } = await runChain({ services: servicesFor(url!), steps, inputs, source: !inputs });
  return Object.fromEntries(
    Object.entries(ports).map(([port, all]) => [port.slice(2), all.map(({ content }) => content)]),
  );
}

const put = (documents: object[], properties = {}) =>
  run(
    'PutElasticsearchJson',
    { 'Input Content Format': 'JSON Array', 'Identifier Field': 'id', refresh: 'true', ...properties },
    [JSON.stringify(documents)],
  );

async function stored() {
  const response = await fetch(`${url}/${index}/_search?sort=n`);
  const { hits } = (await response.json()) as { hits: { hits: { _source: object }[] } };
  return hits.hits.map(({ _source }) => _source);
}

describe.runIf(url)('a real server', () => {
  beforeEach(async () => {
    index = `headrace-${randomUUID()}`;
    await put(DOCUMENTS);
  });
  afterEach(async () => void (await fetch(`${url}/${index}`, { method: 'DELETE' })));

  test('a replay leaves no doubles, and a document that does not fit the mapping fails alone', async () => {
    const { errors } = await put([...DOCUMENTS, { id: 'bad', n: 'text' }]);
    expect([errors, await stored()]).toEqual([['{"id":"bad","n":"text"}'], DOCUMENTS]);
  });

  test('records are upserted and deleted', async () => {
    const properties = {
      'Record Reader': 'reader',
      'Result Record Writer': 'writer',
      'ID Record Path': '/id',
      'Retain ID (Record Path)': 'true',
      'Index Operation Record Path': '/does',
      refresh: 'true',
    };
    const records = '[{"id":"d1","n":9,"does":"upsert"},{"id":"d2","does":"delete"}]';
    expect(Object.keys(await run('PutElasticsearchRecord', properties, [records]))).toContain('successful');
    expect(await stored()).toEqual([...DOCUMENTS.slice(2), { id: 'd1', n: 9 }]);
  });

  test('a document is read by its id', async () => {
    await put([{ id: 'a/b?c', n: 6 }]);
    const get = (id: string) => run('GetElasticsearch', { 'Document Id': id }, ['input']);
    expect(await get('a/b?c')).toEqual({ document: ['{"id":"a/b?c","n":6}'] });
    expect(await get('absent')).toEqual({ not_found: ['input'] });
  });

  test('queries delete and update', async () => {
    const deletion = '{"query":{"range":{"n":{"gt":2}}}}';
    const deleted = await run('DeleteByQueryElasticsearch', { refresh: 'true' }, ['', deletion]);
    expect(deleted).toEqual({ failure: [''], success: [deletion] });
    await run('UpdateByQueryElasticsearch', {
      'Query Definition Style': 'build',
      'Query Clause': '{"term":{"n":2}}',
      Script: '{"source":"ctx._source.n = 20"}',
      refresh: 'true',
    });
    expect(await stored()).toEqual([DOCUMENTS[0], { id: 'd2', n: 20 }]);
  });

  test.each(['SCROLL', 'SEARCH_AFTER'])('all pages are read with %s', async (paging) => {
    const { hits, aggregations } = await run('SearchElasticsearch', {
      'Pagination Type': paging,
      'Search Results Format': 'SOURCE_ONLY',
      Query: '{"size":2,"sort":["n"],"aggs":{"most":{"max":{"field":"n"}}}}',
    });
    expect(hits!.map((page) => JSON.parse(page))).toEqual([0, 2, 4].map((at) => DOCUMENTS.slice(at, at + 2)));
    expect(aggregations).toEqual(['{"most":{"value":5.0}}']);
  });

  test.each(['JsonQueryElasticsearch', 'PaginatedJsonQueryElasticsearch'])(
    '%s fails only the query that the server refuses',
    async (type) => {
      const [good, bad] = ['{"query":{"term":{"n":3}}}', '{"query":{"unheard_of":{}}}'];
      expect(await run(type, { 'Search Results Format': 'SOURCE_ONLY' }, [good, bad])).toEqual({
        hits: ['[{"id":"d3","n":3}]'],
        original: [good],
        failure: [bad],
      });
    },
  );
});
