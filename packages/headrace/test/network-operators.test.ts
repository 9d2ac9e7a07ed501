import { allGroups } from '@headrace/flow';
import { expect, test } from 'vitest';
import { freePort } from '../../../test/servers/free-port.ts';
import { openFlow, reveal } from '../src/index.ts';
import { bench } from './pipeline-kit.ts';

const AUTH = 'auth: { username: me, password: operator-password }';
const S3 =
  'bucket: b, prefix: in/, endpoint: "http://127.0.0.1:1", credentials: { accessKey: test-access-key, secretKey: test-secret-key }';

const CASES = [
  [
    `kafka: { bootstrapServers: ["127.0.0.1:1", "127.0.0.1:2"], topicNames: [a, b], groupId: g, pollTimeout: PT1S, maxPollRecords: 5, ${AUTH} }`,
    'kafka: { bootstrapServers: "127.0.0.1:1", topicName: c, keyExtractor: "(e) => e", headerExtractor: "() => ({})" }',
    {
      Topics: 'a,b',
      'auto.offset.reset': 'earliest',
      'Max Uncommitted Time': '1000 ms',
      'Topic Name': 'c',
      'sasl.mechanism': 'PLAIN',
    },
  ],
  [
    `s3: { ${S3} }`,
    `s3: { ${S3}, contentType: text/plain }`,
    { Bucket: 'b', Prefix: 'in/', 'Object Key': 'in/${uuid}', 'Secret Access Key': 'test-secret-key' },
  ],
  [
    `mqtt: { address: 127.0.0.1, topicFilter: "a/#", identifier: one, ${AUTH} }`,
    'mqtt: { address: 127.0.0.1, topic: b, qos: exactly_once }',
    {
      'Broker URI': 'tcp://127.0.0.1:1883',
      'Topic Filter': 'a/#',
      'Session State': 'false',
      'Quality of Service': '2',
    },
  ],
  [
    'network: { type: udp, address: "127.0.0.1:7001", decoder: lines }',
    'network: { type: tcp, address: "127.0.0.1:7001" }',
    {
      Port: '7001',
      'Local Network Interface': expect.stringMatching(/^lo/i),
      'Line Split Count': '1',
      'Outgoing Message Delimiter': '\n',
    },
  ],
];

test.each(CASES)('%s', async (source: string, sink: string, expected) => {
  const { write, problems } = bench();
  const file = write('p.yaml', `version: 1\nname: P\nsource:\n  ${source}\nsink:\n  ${sink}\n`);
  const components = allGroups((await openFlow(file)).root).flatMap((group) => [
    ...group.processors,
    ...group.services,
  ]);
  const properties = components.flatMap((each) =>
    Object.entries(each.properties).map(([name, value]) => [name, reveal(value)]),
  );
  expect(Object.fromEntries(properties)).toMatchObject(expected);
  expect((await problems(file)).filter((problem) => problem.includes(': error: '))).toEqual([]);
});

test('the http source answers once the sink has the element', async () => {
  const { load, written } = bench();
  const port = await freePort();
  const pipeline = `version: 1\nname: P\nsource:\n  http: { address: "127.0.0.1:${port}" }\nsink:\n  file:\n    dirPath: \${out}\n`;
  const flow = await load(pipeline, { continuous: true });
  const stop = new AbortController();
  const running = flow.run({ stop: stop.signal });
  expect((await fetch(`http://127.0.0.1:${port}/any/path`, { method: 'POST', body: 'one' })).status).toBe(200);
  expect(written()).toEqual(['one\n']);
  stop.abort();
  await running;
});

test.each(['tcp', 'udp'])('the network sink sends to the network source over %s', async (type) => {
  const network = `network: { type: ${type}, address: "127.0.0.1:${await freePort()}"`;
  const pipeline = (source: string, sink: string): string =>
    `version: 1\nname: P\nsource:\n  ${source}\nsink:\n  ${sink}\n`;
  const { load, written } = bench();
  const flow = await load(pipeline(`${network}, decoder: lines }`, 'file: { dirPath: "${out}" }'), {
    continuous: true,
  });
  const stop = new AbortController();
  const running = flow.run({ stop: stop.signal });
  await bench().run(pipeline('collection: { elements: ["one\\ntwo", three] }', `${network} }`));
  await expect
    .poll(() => written().join('').split('\n').sort(), { timeout: 20_000 })
    .toEqual(['', 'one', 'three', 'two']);
  stop.abort();
  await running;
});
