import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runChain } from '@headrace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { testLastingCache } from './shared-cache-suite.ts';
import { contents, detect, fetchValue, keyed, notify, pausing, put, wait } from './steps.ts';

const client = (host = 'localhost') => ({
  type: 'DistributedMapCacheClientService',
  properties: { 'Server Hostname': host },
});
const withServer = (properties = {}) => ({
  cache: client(),
  server: { type: 'DistributedMapCacheServer', properties },
});

function persistent(properties = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'headrace-cache-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const services = withServer({ 'Persistence Directory': directory, ...properties });
  const seen = async (...keys) =>
    contents(await runChain({ services, steps: [detect()], inputs: keyed(...keys) }))['1.duplicate'] ?? [];
  return { services, seen, file: join(directory, 'map-cache.log') };
}

describe('with a Persistence Directory', () => {
  testLastingCache(() => persistent().services, { isShared: false });

  test.each([1, 15, 25])('a commit that a crash cut short by %i bytes counts for nothing', async (missing) => {
    const { seen, file } = persistent();
    await seen('a', 'b');
    writeFileSync(file, readFileSync(file).subarray(0, -missing));
    expect(await seen('a', 'b')).toEqual(['a']);
    expect(await seen('a', 'b')).toEqual(['a', 'b']);
  });

  test('a damaged file, or one of a later version, is refused and left as it is', async () => {
    const { seen, file } = persistent();
    await seen('a', 'b');
    const bytes = readFileSync(file);
    for (const at of [35, 54]) {
      const damaged = Buffer.from(bytes).fill(0xff, at, at + 1);
      writeFileSync(file, damaged);
      await expect(seen('c')).rejects.toThrow(/is damaged at byte/);
      expect(readFileSync(file)).toEqual(damaged);
    }
    writeFileSync(file, 'headrace map cache 2\n');
    await expect(seen('c')).rejects.toThrow(/format version 2/);
  });

  test('the file of version 1 stays readable', async () => {
    const { services, file } = persistent();
    writeFileSync(
      file,
      Buffer.from('aGVhZHJhY2UgbWFwIGNhY2hlIDEKAAAAABzfRCEAAAAACgAAAHg/+U7F20eBAQAAAAEAAABhYQ==', 'base64'),
    );
    const result = await runChain({ services, steps: [fetchValue()], inputs: [''], attributes: { key: 'a' } });
    expect(contents(result)).toEqual({ '1.success': ['a'] });
  });

  test('the file does not grow with entries that are replaced', async () => {
    const { services, file } = persistent();
    const inputs = Array.from({ length: 30 }, (_, at) => String(at).padEnd(200_000));
    await runChain({ services, steps: [put()], inputs, attributes: { key: 'a' } });
    expect(statSync(file).size).toBeLessThan(2_000_000);
    const result = await runChain({ services, steps: [fetchValue()], inputs: keyed('a') });
    expect(contents(result)['1.success']![0]!.trim()).toBe('29');
  });

  test('a second flow cannot use the directory', async () => {
    const { services, seen } = persistent();
    const { step, components } = pausing(() => seen('a'));
    await expect(runChain({ services, steps: [step], components, inputs: ['x'] })).rejects.toThrow(/is locked/);
  });

  test('what was evicted stays out after a restart', async () => {
    const { seen } = persistent({ 'Maximum Cache Entries': '2', 'Eviction Strategy': 'First In, First Out' });
    await seen('a', 'b', 'c', 'd');
    expect(await seen('c', 'd', 'b')).toEqual(['c', 'd']);
  });
});

test.each([
  ['First In, First Out', ['b', 'c', 'd']],
  ['Least Recently Used', ['a', 'c', 'd']],
  ['Least Frequently Used', ['a', 'b', 'd']],
])('%s keeps %j', async (strategy, kept) => {
  const services = withServer({ 'Maximum Cache Entries': '3', 'Eviction Strategy': strategy });
  const look = fetchValue({
    'Cache Entry Identifier': 'a,b,c,d',
    'Put Cache Value In Attribute': 'has',
    'Character Set': 'ISO-8859-1',
  });
  const steps = [detect({}, { next: 'failure', options: { penaltyDuration: '0 sec' } }), look];
  const { ports } = await runChain({ services, steps, inputs: [...keyed(...'abcbbcaad'.split('')), ''] });
  const names = Object.keys(ports['2.not-found']![0]!.attributes);
  expect(names.flatMap((name) => /^has\.(.)/.exec(name)?.[1] ?? [])).toEqual(kept);
});

test('clients of one port share a cache, even within a transaction, and say when it will not last', async () => {
  const services = { cache: client(), second: client('127.0.0.1') };
  const steps = [put({}, { next: 'success' }), fetchValue({ 'Distributed Cache Service': 'second' })];
  const result = await runChain({ services, steps, inputs: keyed('a') });
  expect(contents(result)).toEqual({ '2.success': ['a'] });
  expect(JSON.stringify(result.logs)).toMatch(/lasts only as long as this process/);
});

test('a value that is not text fails a fetch into an attribute', async () => {
  const steps = [put({}, { next: 'success' }), fetchValue({ 'Put Cache Value In Attribute': 'v' })];
  const result = await runChain({ services: withServer(), steps, inputs: [Buffer.of(0xff)], attributes: { key: 'a' } });
  expect(Object.keys(result.ports)).toEqual(['2.failure']);
});

describe('Wait', () => {
  const noSignalForData = notify({ 'Release Signal Identifier': '${signal}' }, { next: 'failure', drop: ['success'] });
  const data = (key) => ({ content: key, attributes: { key } });
  const signal = (key) => ({ content: '', attributes: { signal: key } });

  test.each([
    [{}, { loop: ['wait'] }],
    [{ 'wait-mode': 'keep' }, { drop: ['wait'] }],
  ])('takes in more input for its signal, and lets the rest expire: %j', async (properties, wiring) => {
    const steps = [noSignalForData, wait({ 'Expiration Duration': '1 sec', ...properties }, wiring)];
    const inputs = [data('a'), data('b'), data('b'), signal('b')];
    const result = await runChain({ services: withServer(), steps, inputs });
    expect(contents(result)).toEqual({ '2.success': ['b'], '2.expired': ['a', 'b'] });
  });

  test('a key that holds something else fails the FlowFile, at Wait and at Notify', async () => {
    const steps = [put({}, { next: 'success' }), notify({}, { next: 'failure' }), wait()];
    const { ports } = await runChain({ services: withServer(), steps, inputs: keyed('a') });
    expect(ports['3.failure']![0]!.attributes).toMatchObject({
      notified: 'false',
      'headrace.failure': expect.stringMatching(/is not a signal/),
    });
  });
});

test('DeduplicateRecord and the lookup service use the cache', async () => {
  const records = { 'Record Reader': 'reader', 'Record Writer': 'writer' };
  const services = {
    ...withServer(),
    reader: { type: 'JsonTreeReader' },
    writer: { type: 'JsonRecordSetWriter' },
    lookup: { type: 'DistributedMapCacheLookupService', properties: { 'Distributed Cache Service': 'cache' } },
  };
  const across = { 'Deduplication Strategy': 'multiple', 'Cache Entry Identifier': 'true' };
  const steps = [
    put(
      { 'Cache Entry Identifier': 'first', 'Cache Update Strategy': 'keeporiginal' },
      { next: ['success', 'failure'] },
    ),
    {
      type: 'DeduplicateRecord',
      properties: { ...records, ...across, 'Distributed Map Cache Client': 'cache' },
      next: 'non-duplicate',
      drop: ['duplicate', 'original'],
    },
    { type: 'LookupAttribute', properties: { 'Lookup Service': 'lookup', found: 'first' } },
  ];
  const { ports } = await runChain({ services, steps, inputs: ['[{"a":1}]', '[{"a":1},{"a":2}]'] });
  expect(ports['3.matched']!.map(({ content, attributes }) => [content, attributes.found])).toEqual([
    ['[{"a":1}]', '[{"a":1}]'],
    ['[{"a":2}]', '[{"a":1}]'],
  ]);
});
