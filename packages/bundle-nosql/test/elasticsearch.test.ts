import { runChain, type ChainResult } from '@headrace/testing';
import { describe, expect, test } from 'vitest';
import { freePort } from '../../../test/servers/free-port.ts';
import { putJson, putRecord, servicesFor, startStandIn } from './elasticsearch-stand-in.ts';

const contents = ({ ports }: ChainResult) =>
  Object.fromEntries(
    Object.entries(ports).map(([port, all]) => [port.split('.')[1], all.map(({ content }) => content)]),
  );

const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits', drop: ['original'] };

async function run(steps, inputs: string[], service = {}, attributes = {}) {
  const { url, requests } = await startStandIn();
  const result = await runChain({ services: servicesFor(url, service), steps: [steps].flat(), inputs, attributes });
  return { ...result, routed: contents(result), requests, lines: requests.flatMap(({ lines }) => lines) };
}

describe('PutElasticsearchJson', () => {
  test('FlowFiles share a request, and each gets its own fate', async () => {
    const [good, rejected, unreadable] = [
      '{"n":9007199254740993,"none":null,"in":{"text":""}}',
      '{"reject":400}',
      '{}{}',
    ];
    const step = putJson({
      'Identifier Attribute': 'fragment.index',
      'BULK:routing': 'a"b',
      'Output Error Responses': 'true',
    });
    const { routed, requests, ports } = await run([split, step], [[good, unreadable, rejected].join('\n')]);
    expect(requests.map(({ lines }) => lines)).toEqual([
      [
        '{"index":{"routing":"a\\"b","_index":"orders","_id":"1"}}',
        '{"n":9007199254740993}',
        '{"index":{"routing":"a\\"b","_index":"orders","_id":"3"}}',
        rejected,
      ],
    ]);
    expect(routed).toEqual({
      successful: [good],
      errors: [rejected],
      original: [good, rejected],
      failure: [unreadable],
      error_responses: [expect.stringContaining('error_400')],
    });
    expect(ports['2.errors']![0]!.attributes['elasticsearch.bulk.error']).toBe(
      '{"status":400,"error":{"type":"error_400"}}',
    );
  });

  test.each([
    ['NDJSON', '\ufeff{"id":1,"a":null}\r\n\r\n{"reject":400}\r\n{"id":"x"}'],
    ['JSON Array', '[{"id":1,"a":null},\n{"reject":400},{"id":"x"}]'],
  ])('%s is divided by what was accepted', async (format, input) => {
    const step = putJson({ 'Input Content Format': format, 'Identifier Field': 'id', 'Max Batch Size': '1 B' });
    const { routed, requests, lines } = await run(step, [input]);
    expect(routed).toEqual({
      successful: ['{"id":1,"a":null}\n{"id":"x"}'],
      errors: ['{"reject":400}'],
      original: [input],
    });
    expect([requests.length, lines[0]]).toEqual([3, '{"index":{"_index":"orders","_id":"1"}}']);
  });

  test.each([
    [{ 'Index Operation': 'update' }, '{"doc":{"n":1}}'],
    [{ 'Index Operation': 'Upsert' }, '{"doc":{"n":1},"doc_as_upsert":true}'],
    [
      { 'Index Operation': 'upsert', Script: '{"source":"s"}' },
      '{"script":{"source":"s"},"scripted_upsert":false,"upsert":{"n":1}}',
    ],
  ])('%j', async (properties, body) => {
    const { lines } = await run(putJson({ ...properties, 'Identifier Attribute': 'filename' }), ['{"n":1}']);
    expect(lines).toEqual(['{"update":{"_index":"orders","_id":"input.dat"}}', body]);
  });

  test('members give the id, the index and the time, and can be left out', async () => {
    const step = putJson({
      'Input Content Format': 'NDJSON',
      'Field Path Mode': 'Nested Field Path',
      'Identifier Field': 'meta/id',
      'Retain Identifier Field': 'false',
      'Index Field': 'meta/to\\/from',
      'Retain Index Field': 'false',
      'Timestamp Field': 'at',
      'Retain Timestamp Field': 'false',
    });
    const input = '{"meta":{"id":7,"to/from":"logs"},"at":1}\n{"meta":{"id":"x","kept":true}}\n{"meta":3}';
    const { lines, routed } = await run(step, [input]);
    expect(lines).toEqual([
      '{"index":{"_index":"logs","_id":"7"}}',
      '{"@timestamp":1}',
      '{"index":{"_index":"orders","_id":"x"}}',
      '{"meta":{"kept":true}}',
      '{"index":{"_index":"orders"}}',
      '{"meta":3}',
    ]);
    expect(routed.original).toEqual([input]);
  });

  test('a field is one name, and stays, unless the settings say otherwise', async () => {
    const step = putJson({ 'Index Field': 'a/b', 'Timestamp Field': 'at' });
    const { lines, routed } = await run(step, ['{"a/b":"logs","at":"2024"}', '{"a/b":["logs"]}']);
    expect(lines).toEqual(['{"index":{"_index":"logs"}}', '{"a/b":"logs","at":"2024","@timestamp":"2024"}']);
    expect(routed.failure).toEqual(['{"a/b":["logs"]}']);
  });

  test('a deletion needs an id, and may have to find its document', async () => {
    const step = putJson({
      'Index Operation': 'delete',
      'Identifier Attribute': 'id',
      'Treat Not Found as Success': 'false',
    });
    expect((await run(step, [''])).routed).toEqual({ failure: [''] });
    expect((await run(step, [''], {}, { id: '1' })).routed).toEqual({ errors: [''], original: [''] });
  });

  test('what a busy server rejects is parked where errors are dropped', async () => {
    const { parked } = await run(putJson({}, { drop: ['errors'] }), ['{"reject":429}', '{"reject":400}']);
    expect(parked.map(({ content }) => content)).toEqual(['{"reject":429}']);
  });
});

describe('the client', () => {
  test('sends its login, its headers and the parameters of each FlowFile', async () => {
    const service = {
      Username: 'ann',
      Password: 'open sesame',
      'Path Prefix': 'es',
      'Enable Compression': 'true',
      'X-Team': 'data',
    };
    const step = putJson({ pipeline: 'p&${fragment.index}', 'HEADER:X-Id': '${fragment.index}' });
    const { requests } = await run([split, step], ['{"n":1}\n{"n":2}'], service);
    expect(requests.map(({ url }) => url)).toEqual(['/es/_bulk?pipeline=p%261', '/es/_bulk?pipeline=p%262']);
    expect(requests[1]).toMatchObject({
      headers: {
        authorization: `Basic ${btoa('ann:open sesame')}`,
        'x-team': 'data',
        'x-id': '2',
        'content-encoding': 'gzip',
      },
      lines: [expect.anything(), '{"n":2}'],
    });
    const withKey = await run(putJson(), ['{}'], {
      'Authorization Scheme': 'API_KEY',
      'API Key ID': 'id',
      'API Key': 'the-key',
    });
    expect(withKey.requests[0]!.headers.authorization).toBe(`ApiKey ${btoa('id:the-key')}`);
  });

  test('goes on to the next host, retries when none is left, and never drops for that', async () => {
    const [busy, denying, working] = [await startStandIn(503), await startStandIn(401), await startStandIn()];
    const absent = `http://127.0.0.1:${await freePort()}`;
    const routes = async (hosts: string[], more = {}) => {
      const steps = [putJson({}, { options: { penaltyDuration: '0 sec' }, ...more })];
      return Object.keys(contents(await runChain({ services: servicesFor(hosts.join()), steps, inputs: ['{}'] })));
    };
    expect(await routes([absent, busy.url, working.url])).toContain('successful');
    expect(await routes([absent, busy.url])).toEqual(['retry']);
    expect(await routes([denying.url])).toEqual(['failure']);
    await expect(routes([absent], { drop: ['retry'] })).rejects.toThrow(/not available/);
  });
});

describe('PutElasticsearchRecord', () => {
  test('paths steer each operation, and leave the document', async () => {
    const step = putRecord({
      'ID Record Path': '/id',
      'Index Record Path': '/to/index',
      'Timestamp Record Path': '/day',
      'Timestamp Value': '5',
      'Date Format': 'dd.MM.yyyy',
      'BULK:routing': '/shop',
    });
    const input = '[{"id":7,"to":{"index":"old"},"day":"2024-05-06","shop":"s","price":2.0},{"price":1.5}]';
    expect((await run(step, [input])).lines).toEqual([
      '{"index":{"routing":"s","_index":"old","_id":"7"}}',
      '{"price":2.0,"@timestamp":"06.05.2024"}',
      '{"index":{"_index":"orders"}}',
      '{"price":1.5,"@timestamp":5}',
    ]);
  });

  test('results are divided by request and by type of error', async () => {
    const step = putRecord({ 'Batch Size': '3', 'Group Results by Bulk Error Type': 'true' });
    const input = '[{"reject":0},{"reject":400},{"reject":409},{"reject":0}]';
    const { routed, ports } = await run(step, [input, '[{']);
    expect(routed).toEqual({
      successful: ['[{"reject":0}]', '[{"reject":0}]'],
      errors: ['[{"reject":400}]', '[{"reject":409}]'],
      original: [input],
      failure: ['[{'],
    });
    expect(ports['1.original']![0]!.attributes).toMatchObject({
      'elasticsearch.put.error.count': '2',
      'elasticsearch.put.success.count': '2',
    });
  });
});

describe('retired types', () => {
  const pass = { type: 'UpdateAttribute' };
  async function runRetired(type: string, own: (port: number) => object, inputs: string[]) {
    const { url, port, requests } = await startStandIn();
    const properties = {
      'elasticsearch-http-url': url,
      'elasticsearch-http-connect-timeout': '5 secs',
      'Character Set': 'UTF-8',
      ...own(port),
    };
    const { reader, writer } = servicesFor(url);
    const steps = [{ type, properties, next: 'success', drop: ['original', 'errors', 'successful'] }, pass];
    return { url, requests, routed: contents(await runChain({ services: { reader, writer }, steps, inputs })) };
  }

  test('PutElasticsearchHttp, through a proxy', async () => {
    const own = (port: number) => ({
      'put-es-index': 'orders',
      'put-es-type': '_doc',
      'elasticsearch-http-proxy-host': '127.0.0.1',
      'elasticsearch-http-proxy-port': String(port),
    });
    const { url, requests, routed } = await runRetired('PutElasticsearchHttp', own, ['{"a":null}', '{"reject":400}']);
    expect(requests[0]).toMatchObject({
      url: `${url}/_bulk`,
      lines: ['{"index":{"_index":"orders","_type":"_doc"}}', '{"a":null}'],
    });
    expect(routed).toEqual({ success: ['{"a":null}'], failure: ['{"reject":400}'] });
  });

  test('PutElasticsearchHttpRecord', async () => {
    const own = {
      'put-es-record-index': 'orders',
      'put-es-record-record-reader': 'reader',
      'put-es-record-id-path': '/reject',
    };
    const inputs = ['[{"n": 1}]', '[{"reject":0},{"reject":400}]'];
    const whole = await runRetired('PutElasticsearchHttpRecord', () => own, inputs);
    expect(whole.routed).toEqual({ success: [inputs[0]], failure: [inputs[1]] });
    const divided = await runRetired(
      'PutElasticsearchHttpRecord',
      () => ({ ...own, 'put-es-record-record-writer': 'writer' }),
      inputs,
    );
    expect(divided.routed).toEqual({ success: [inputs[0], '[{"reject":0}]'], failure: ['[{"reject":400}]'] });
  });
});
