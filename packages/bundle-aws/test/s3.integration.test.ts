import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { runChain, type ChainStep } from '@headrace/testing';
import { defineProcessor } from 'headrace';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import { startSeaweed } from '../../../test/servers/aws.ts';

const Bucket = 'data';
let server: Awaited<ReturnType<typeof startSeaweed>>;
let s3: S3;

beforeAll(async () => {
  server = await startSeaweed();
  s3 = new S3({ ...server, forcePathStyle: true, requestChecksumCalculation: 'WHEN_REQUIRED' });
  await s3.createBucket({ Bucket });
});
afterAll(() => server.stop());

/** With the keys on the processor, as NiFi 1 has them. */
const step = (type: string, properties: ChainStep['properties'] = {}, more: Partial<ChainStep> = {}): ChainStep => ({
  type,
  options: { penaltyDuration: '0 sec' },
  ...more,
  properties: {
    Bucket,
    Region: server.region,
    'Endpoint Override URL': server.endpoint,
    'Access Key': server.credentials.accessKeyId,
    'Secret Key': server.credentials.secretAccessKey,
    ...properties,
  },
});
const next = { next: 'success' };
const newPrefix = () => `${randomBytes(4).toString('hex')}/`;
const put = (Key: string, Body: string, bucket = Bucket) => s3.putObject({ Bucket: bucket, Key, Body });
const get = async (Key: string) => (await s3.getObject({ Bucket, Key })).Body!.transformToString();
const keysUnder = async (Prefix: string) =>
  ((await s3.listObjectsV2({ Bucket, Prefix })).Contents ?? []).map(({ Key }) => Key!);

test('an object comes back with its name, type, tags and metadata', async () => {
  const prefix = newPrefix();
  const filename = 'ré sumé+100% <&>?#.txt';
  const properties = {
    Bucket: `${Bucket}/${prefix}`,
    'Content Type': 'text/plain',
    'Storage Class': 'Standard',
    's3-object-tags-prefix': 'tag.',
    's3-object-remove-tags-prefix': 'true',
    city: '${city}',
  };
  const attributes = { filename, city: 'Zürich\n東京', 'tag.team': 'data + ops' };
  const stored = await runChain({ steps: [step('PutS3Object', properties)], inputs: ['hello'], attributes });
  expect(stored.ports['1.success']![0]!.attributes).toMatchObject({
    's3.key': prefix + filename,
    's3.etag': '5d41402abc4b2a76b9719d911017c592',
    's3.apimethod': 'putobject',
  });

  const list = step('ListS3', { Prefix: prefix, 'Write Object Tags': 'true', 'Write User Metadata': 'true' }, next);
  const { ports } = await runChain({ source: true, steps: [list, step('FetchS3Object', { Bucket: null })] });
  expect(ports['2.success']).toMatchObject([
    {
      content: 'hello',
      attributes: {
        filename,
        city: attributes.city,
        'mime.type': 'text/plain',
        's3.length': '5',
        's3.tag.team': 'data + ops',
        's3.user.metadata.city': attributes.city,
      },
    },
  ]);
});

test.each([
  ['putobject', 0, {}],
  ['putobject', 6e6, {}],
  ['multipartupload', 12e6, { 'Multipart Threshold': '5 MB', 'Multipart Part Size': '5 MB' }],
])('%s of %d bytes', async (method, size, properties) => {
  const content = randomBytes(size);
  const steps = [step('PutS3Object', properties, next), step('FetchS3Object')];
  const { ports } = await runChain({ steps, inputs: [content], attributes: { filename: `${newPrefix()}large` } });
  expect(ports['2.success']![0]!.attributes['s3.apimethod']).toBe(method);
  expect(ports['2.success']![0]!.bytes.equals(content)).toBe(true);
});

test('of many writes to one key, the last wins', async () => {
  const filename = `${newPrefix()}same`;
  const lines = Array.from({ length: 30 }, (_, index) => `${index}`);
  const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' };
  const { ports } = await runChain({
    steps: [split, step('PutS3Object')],
    inputs: [lines.join('\n')],
    attributes: { filename },
  });
  expect(ports['2.success']!.map(({ content }) => content)).toEqual(lines);
  expect(await get(filename)).toBe('29');
});

test('a range, and a customer key', async () => {
  const Key = `${newPrefix()}secret`;
  const properties = { 'Encryption Strategy': 'SSE_C', 'Key Material': randomBytes(32).toString('base64') };
  const encrypted = { 'Encryption Service': 'key' };
  const { ports } = await runChain({
    services: { key: { type: 'StandardS3EncryptionService', properties } },
    steps: [
      step('PutS3Object', encrypted, next),
      step('FetchS3Object', { ...encrypted, 'Range Start': '2 B', 'Range Length': '3 B' }),
    ],
    inputs: ['abcdefg'],
    attributes: { filename: Key },
  });
  expect(ports['2.success']![0]!.content).toBe('cde');
  await expect(get(Key)).rejects.toThrow();
});

test.each([
  ['FetchS3Object', { 'Object Key': 'absent' }, { 's3.statusCode': '404', 's3.errorCode': 'NoSuchKey' }],
  [
    'PutS3Object',
    { 'Secret Key': 'not-the-secret' },
    { 's3.statusCode': '403', 's3.errorCode': 'SignatureDoesNotMatch' },
  ],
  [
    'DeleteS3Object',
    { 'Object Key': '${nothing}' },
    { 'headrace.failure': '"Object Key" is empty for this FlowFile.' },
  ],
  ['PutS3Object', { Bucket: '${nothing}' }, { 'headrace.failure': '"Bucket" is empty for this FlowFile.' }],
])('%s with %o fails with its content', async (type, properties, attributes) => {
  const { ports } = await runChain({ steps: [step(type, properties)], inputs: ['kept'] });
  expect(ports).toMatchObject({ '1.failure': [{ content: 'kept', attributes }] });
});

test('a NiFi 1 processor without credentials is anonymous', async () => {
  await s3.createBucket({ Bucket: 'public' });
  await put('input.dat', 'open', 'public');
  const options = { bundle: { group: 'org.apache.nifi', artifact: 'nifi-aws-nar', version: '1.23.2' } };
  const fetch = step(
    'FetchS3Object',
    { Bucket: 'public', 'Access Key': null, 'Secret Key': null, 'Signer Override': 'Default Signature' },
    { options },
  );
  expect((await runChain({ steps: [fetch], inputs: [''] })).ports['1.success']![0]!.content).toBe('open');
});

test('through a proxy, and a store that falls silent in a body fails the FlowFile', async () => {
  const tunnels: string[] = [];
  const proxy = createServer((_, response) => response.writeHead(200, { 'content-length': 100 }).write('the start'));
  proxy.on('connect', ({ url }, socket) => {
    tunnels.push(url!);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(Number(new URL(server.endpoint).port), '127.0.0.1')).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const { port } = proxy.address() as AddressInfo;
  const steps = [
    step('PutS3Object', { 'Proxy Host': '127.0.0.1', 'Proxy Host Port': `${port}` }, next),
    step('FetchS3Object', { 'Endpoint Override URL': `http://127.0.0.1:${port}`, 'Communications Timeout': '500 ms' }),
  ];
  const { ports } = await runChain({ steps, inputs: ['kept'] });
  expect(tunnels).toEqual([new URL(server.endpoint).host]);
  expect(ports).toMatchObject({ '2.failure': [{ content: 'kept' }] });
});

test('listings go past one page, and then have only what is new', async () => {
  const prefix = newPrefix();
  const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' };
  await runChain({
    steps: [split, step('PutS3Object', { 'Object Key': `${prefix}\${fragment.index}` })],
    inputs: ['x\n'.repeat(1005)],
  });
  const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-s3-'));
  onTestFinished(() => rmSync(workDirectory, { recursive: true }));
  const list = async (properties: Record<string, string>) => {
    const { ports } = await runChain({
      workDirectory,
      source: true,
      steps: [step('ListS3', { Prefix: prefix, ...properties })],
    });
    return (ports['1.success'] ?? []).map(({ attributes }) => attributes.filename);
  };
  expect(new Set(await list({ 'List Type': '2', 'Listing Strategy': 'none' })).size).toBe(1005);
  expect(await list({ 'Minimum Object Age': '1 day' })).toEqual([]);
  expect(await list({})).toHaveLength(1005);
  await put(`${prefix}7`, 'changed');
  await put(`${prefix}below/new`, 'new');
  expect(await list({ Delimiter: '/' })).toEqual([`${prefix}7`]);
  expect(await list({})).toEqual([`${prefix}below/new`]);
});

test('versions are listed as records, and can be fetched and deleted', async () => {
  const versioned = { Bucket: 'versioned' };
  await s3.createBucket(versioned);
  await s3.putBucketVersioning({ ...versioned, VersioningConfiguration: { Status: 'Enabled' } });
  const { VersionId: first } = await put('input.dat', 'first', 'versioned');
  await put('input.dat', 'second', 'versioned');
  async function list() {
    const steps = [step('ListS3', { ...versioned, 'Use Versions': 'true', 'Record Writer': 'json' })];
    const { ports } = await runChain({ source: true, steps, services: { json: { type: 'JsonRecordSetWriter' } } });
    return JSON.parse(ports['1.success']![0]!.content) as object[];
  }
  expect(await list()).toContainEqual(
    expect.objectContaining({ key: 'input.dat', size: 5, latest: false, versionId: first }),
  );
  const old = { ...versioned, Version: first! };
  const { ports } = await runChain({
    steps: [step('FetchS3Object', old, next), step('DeleteS3Object', old)],
    inputs: [''],
  });
  expect(ports['2.success']![0]!.content).toBe('first');
  expect(await list()).toMatchObject([{ size: 6, latest: true }]);
});

test('a fetched object is deleted only when all is delivered, and only if it is still the same', async () => {
  const prefix = newPrefix();
  const Key = `${prefix}source`;
  async function moveThen(then: () => Promise<unknown>, ...more: ChainStep[]) {
    await put(Key, 'original');
    const action = defineProcessor({
      type: 'Action',
      summary: '',
      properties: {},
      relationships: ['success'],
      create: () => async (flowFile, to) => then().then(() => to.success(flowFile)),
    });
    const steps = [step('FetchS3Object', {}, next), step('DeleteS3Object', {}, next), ...more, { type: 'Action' }];
    await runChain({ components: [action], steps, inputs: [''], attributes: { filename: Key } });
  }
  await expect(moveThen(() => Promise.reject(new Error('downstream')))).rejects.toThrow('downstream');
  expect(await get(Key)).toBe('original');
  await moveThen(() => put(Key, 'newer'));
  expect(await get(Key)).toBe('newer');
  await moveThen(async () => {}, step('PutS3Object', {}, next));
  expect(await get(Key)).toBe('original');
  await moveThen(async () => {});
  expect(await keysUnder(prefix)).toEqual([]);

  await put(Key, 'never fetched');
  await runChain({ steps: [step('DeleteS3Object')], inputs: ['', ''], attributes: { filename: Key } });
  expect(await keysUnder(prefix)).toEqual([]);
});

describeSourceDelivery('ListS3 and FetchS3Object', {
  open() {
    const prefix = newPrefix();
    return {
      step: step('ListS3', { Prefix: prefix }),
      followedBy: [step('FetchS3Object')],
      send: async (messages) => void (await Promise.all(messages.map((message) => put(prefix + message, message)))),
    };
  },
  restart: () => server.restart(),
});

describeSinkDelivery('PutS3Object', {
  open() {
    const prefix = newPrefix();
    return {
      step: step('PutS3Object', { 'Object Key': `${prefix}\${filename}` }),
      received: async () => Promise.all((await keysUnder(prefix)).map(get)),
    };
  },
  restart: () => server.restart(),
});
