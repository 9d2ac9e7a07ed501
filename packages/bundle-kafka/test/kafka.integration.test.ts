import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineProcessor, defineService, Secret } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { runChain } from '@headrace/testing';
import { deleteRecordsV2 } from '@platformatic/kafka';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { messagesNamed } from '../../../test/delivery/probes.ts';
import { Trial } from '../../../test/delivery/trial.ts';
import { startKafka } from '../../../test/servers/kafka.ts';
import { bench } from '../../headrace/test/pipeline-kit.ts';
import { connection, consume, publish } from './steps.ts';
import { Topics } from './topics.ts';

const PASSWORD = 'open-sesame';
const certificates = makeCertificates();
let kafka;
let topics: Topics;

beforeAll(async () => {
  const keyStore = join(certificates.folder, 'broker.pem');
  writeFileSync(keyStore, certificates.server.key + readFileSync(certificates.server.certFile, 'utf8'));
  const login = (mechanism, module, options = '') => ({
    [`listener.name.sasl_ssl.${mechanism}.sasl.jaas.config`]: `org.apache.kafka.common.security.${module} required ${options};`,
  });
  kafka = await startKafka({
    listeners: ['SSL', 'SASL_SSL'],
    scram: { username: 'alice', password: PASSWORD },
    settings: {
      'ssl.keystore.type': 'PEM',
      'ssl.keystore.location': keyStore,
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.location': certificates.ca.certFile,
      'listener.name.ssl.ssl.client.auth': 'required',
      'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-512,OAUTHBEARER',
      ...login('plain', 'plain.PlainLoginModule', `user_alice="${PASSWORD}"`),
      ...login('scram-sha-512', 'scram.ScramLoginModule'),
      ...login('oauthbearer', 'oauthbearer.OAuthBearerLoginModule', 'unsecuredLoginStringClaim_sub="broker"'),
    },
  });
  topics = new Topics(kafka.address);
});
afterAll(() => (topics.close(), certificates.remove(), kafka.stop()));

const json = { reader: { type: 'JsonTreeReader' }, writer: { type: 'JsonRecordSetWriter' } };
const asRecords = { 'Record Reader': 'reader', 'Record Writer': 'writer' };
const numbers = (count: number) => Array.from({ length: count }, (_, index) => `number ${index}`);
const contents = (flowFiles = []) => flowFiles.map(({ content }) => content);

async function run(steps, { services = {}, settings = {}, ...rest }: Record<string, unknown> = {}) {
  const all = { kafka: connection(kafka.address, settings), ...json, ...services };
  return runChain({ steps: [steps].flat(), source: !rest.inputs, services: all, ...rest });
}

async function topicWith(messages, partitions = 1, settings = {}) {
  const topic = await topics.create(partitions, settings);
  await topics.write(topic, messages);
  return topic;
}

const consumed = async (topic, properties?, options?) =>
  (await run(consume(topic, properties), options)).ports['1.success'] ?? [];
const piped = (step) => ({ ...step, next: 'success' });

const breaker = defineProcessor({
  type: 'test.Break',
  summary: 'Fails.',
  properties: {},
  relationships: [],
  create: () => () => {
    throw new Error('Broken on purpose.');
  },
});
const runAndBreak = (step) =>
  expect(
    run([piped(step), { type: 'test.Break' }], {
      components: [breaker],
      inputs: step.type === 'PublishKafka' ? ['aborted'] : undefined,
    }),
  ).rejects.toThrow('Broken on purpose');

describe('ConsumeKafka', () => {
  it('gives each message its attributes, and reads it once', async () => {
    const topic = await topicWith([
      { value: 'größer', key: 'k', headers: { trace: 'é', other: 'x', empty: null }, timestamp: 1_700_000_000_000n },
      { value: null, key: 'gone', timestamp: 1_700_000_100_000n },
      { value: '', timestamp: 1_700_000_000_001n },
    ]);
    const [first, tombstone, empty] = await consumed(topic, {
      'Header Name Pattern': 'trace|empty',
      'Header Name Prefix': 'h.',
    });
    expect(first.content).toBe('größer');
    const { uuid: _uuid, filename: _filename, path: _path, ...attributes } = first.attributes;
    expect(attributes).toEqual({
      'kafka.topic': topic,
      'kafka.partition': '0',
      'kafka.offset': '0',
      'kafka.timestamp': '1700000000000',
      'kafka.key': 'k',
      'kafka.header.count': '3',
      'kafka.consumer.offsets.committed': 'true',
      'h.trace': 'é',
    });
    expect(tombstone.attributes).toMatchObject({ 'kafka.tombstone': 'true', 'kafka.timestamp': '1700000100000' });
    expect(empty.attributes).not.toHaveProperty(['kafka.tombstone']);
    expect(await consumed(topic)).toEqual([]);
  });

  it.each(['gzip', 'snappy', 'lz4', 'zstd'])("reads Java's %s", async (codec) => {
    const topic = await topicWith(numbers(20_000), 1, { 'compression.type': codec });
    expect(contents(await consumed(topic))).toEqual(numbers(20_000));
  });

  it('goes on from the middle of a batch, and keeps to Max Uncommitted Size', async () => {
    const topic = await topicWith(['aaaa', 'bbbb', 'cccc', 'dddd', 'eeee']);
    const limited = { 'Max Uncommitted Size': '8 B', 'Processing Strategy': 'DEMARCATOR', 'Message Demarcator': '+' };
    const stop = {
      type: 'RouteOnContent',
      properties: { 'Match Requirement': 'content must contain match', failure: 'cccc' },
    };
    await expect(run([piped(consume(topic, limited)), stop], { failOn: ['failure'] })).rejects.toThrow('Failure');
    expect(contents(await consumed(topic))).toEqual(['cccc', 'dddd', 'eeee']);
  });

  it('joins messages by partition, key and header, up to Max Poll Records', async () => {
    const topic = await topicWith(
      [
        { value: '', key: 'a' },
        { value: '1', key: 'a' },
        { value: '2', key: 'b' },
        { value: '3', key: 'a' },
        { value: '4', key: 'a' },
        { value: '5', key: 'a', headers: { h: '1' } },
        { value: '6', key: 'a', partition: 1 },
      ],
      2,
    );
    const properties = {
      'Processing Strategy': 'DEMARCATOR',
      'Message Demarcator': '<>',
      'Separate By Key': 'true',
      'Header Name Pattern': 'h',
      'Max Uncommitted Time': '1 min',
    };
    const flowFiles = await consumed(topic, properties, { settings: { 'max.poll.records': '3' } });
    expect(contents(flowFiles).sort()).toEqual(['2', '4', '5', '6', '<>1<>3']);
    expect(flowFiles.find(({ content }) => content === '<>1<>3').attributes).toMatchObject({
      'kafka.key': 'a',
      'kafka.count': '3',
      'kafka.offset': '0',
      'kafka.max.offset': '3',
    });
  });

  it('leaves out aborted messages unless it reads uncommitted ones', async () => {
    const topic = await topics.create();
    const settings = { 'transactional.id': topic };
    await run(publish(topic), { inputs: ['before'], settings });
    await runAndBreak(publish(topic));
    await run(publish(topic), { inputs: ['after'], settings });
    expect(await topics.texts(topic)).toEqual(['before', 'after']);
    expect(contents(await consumed(topic))).toEqual(['before', 'after']);
    const all = await consumed(topic, { 'Group ID': 'all' }, { settings: { 'isolation.level': 'read_uncommitted' } });
    expect(contents(all)).toEqual(['before', 'aborted', 'after']);
  });

  it('does not skip what came after a new group started at the end', async () => {
    const topic = await topicWith(['old']);
    const latest = { 'auto.offset.reset': 'latest' };
    expect(await consumed(topic, latest)).toEqual([]);
    await topics.write(topic, ['new']);
    expect(contents(await consumed(topic, latest))).toEqual(['new']);
  });

  it('goes on from the oldest message when its offset has expired', async () => {
    const topic = await topicWith(['read']);
    await consumed(topic);
    await topics.write(topic, ['expired', 'kept']);
    await topics.atLeader(topic, 0, (leader) =>
      deleteRecordsV2.api.async(leader, [{ name: topic, partitions: [{ partitionIndex: 0, offset: 2n }] }], 30_000),
    );
    await expect(consumed(topic, { 'auto.offset.reset': 'none' })).rejects.toThrow('has no offset 1');
    const { ports, logs } = await run(consume(topic, { 'auto.offset.reset': 'latest' }));
    expect(contents(ports['1.success'])).toEqual(['kept']);
    expect(logs.map(({ message }) => message)).toContain(`${topic}-0 has no offset 1. Reading on from 2.`);
  });

  it('commits nothing by itself without Commit Offsets', async () => {
    const [topic, to] = [await topicWith(['a']), await topics.create()];
    const uncommitted = { 'Commit Offsets': 'false' };
    await consumed(topic, uncommitted);
    await run([piped(consume(topic, uncommitted)), publish(to)]);
    expect(await topics.texts(to)).toEqual(['a']);
    expect(await consumed(topic)).toEqual([]);
  });

  it('takes topics by pattern, and names one that is misspelt', async () => {
    for (const name of ['orders.eu', 'orders.us', 'old.orders.eu'])
      await topics.write(await topics.create(1, {}, name), [name]);
    expect(contents(await consumed('orders\\..*', { 'Topic Format': 'pattern' })).sort()).toEqual([
      'orders.eu',
      'orders.us',
    ]);
    await expect(consumed('order.eu')).rejects.toThrow(/no topic "order.eu".*orders.eu/);
  });

  it('drains a topic with several copies of the flow, each with names of its own', async () => {
    const messages = numbers(4000);
    const [from, to] = [
      await topicWith(
        messages.map((value, index) => ({ value, partition: index % 4 })),
        4,
      ),
      await topics.create(),
    ];
    const settings = { 'heartbeat.interval.ms': '100', 'group.instance.id': from, 'transactional.id': from };
    await run([piped(consume(from, { 'Max Uncommitted Size': '1 KB' })), publish(to)], { settings, concurrency: 3 });
    expect((await topics.texts(to)).sort()).toEqual(messages.sort());
  });

  it('shares partitions with a replica that joins, and takes them back when it leaves', async () => {
    const topic = await topics.create(2);
    const services = { kafka: connection(kafka.address, { 'heartbeat.interval.ms': '100' }) };
    const delivered: string[][] = [[], []];
    const trial = new Trial([consume(topic)], services);
    const [first, second] = delivered.map((own) => trial.start({ deliver: (messages) => void own.push(...messages) }));
    const unsent = messagesNamed('shared', 999);
    const sent: string[] = [];
    async function sendPair() {
      sent.push(...unsent.splice(0, 2));
      await topics.write(
        topic,
        sent.slice(-2).map((value, partition) => ({ value, partition })),
      );
      await trial.until('both are delivered', () => sent.every((message) => delivered.flat().includes(message)));
    }
    do await sendPair();
    while (delivered.some((own) => !sent.slice(-2).some((message) => own.includes(message))));
    await second.stop();
    await sendPair();
    await first.stop();
    expect(delivered.flat().sort()).toEqual(sent);
  });
});

describe('ConsumeKafka with records', () => {
  const records = { 'Processing Strategy': 'RECORD', ...asRecords, 'Max Uncommitted Time': '1 min' };

  it('sends a bad message to parse failure, whole and alone', async () => {
    const topic = await topicWith(['{"id":1}', '[{"id":2},{"id"', '[{"id":3},{"id":"three"}]', '[{"id":4},{"id":5}]']);
    const schema = JSON.stringify({ type: 'record', name: 'r', fields: [{ name: 'id', type: 'int' }] });
    const writer = {
      type: 'JsonRecordSetWriter',
      properties: { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': schema },
    };
    const { ports } = await run(consume(topic, records), { services: { writer } });
    expect(contents(ports['1.success'])).toEqual(['[{"id":1},{"id":4},{"id":5}]']);
    expect(ports['1.success'][0].attributes).toMatchObject({
      'record.count': '3',
      'kafka.offset': '0',
      'kafka.max.offset': '3',
    });
    expect(contents(ports['1.parse failure'])).toEqual(['[{"id":2},{"id"', '[{"id":3},{"id":"three"}]']);
  });

  it('adds what each Output Strategy asks for', async () => {
    const topic = await topicWith([{ value: '{"id":1}', key: '{"k":2}', headers: { h: 'x' }, timestamp: 7n }]);
    const read = async (strategy, more = {}) =>
      JSON.parse(
        (await consumed(topic, { ...records, 'Group ID': strategy, 'Output Strategy': strategy, ...more }))[0].content,
      );
    const place = { topic, partition: 0, offset: 0, timestamp: 7 };
    expect(await read('INJECT_OFFSET')).toEqual([{ id: 1, kafkaOffset: 0 }]);
    expect(await read('INJECT_METADATA', { 'Key Format': 'string' })).toEqual([
      { id: 1, kafkaMetadata: { ...place, key: '{"k":2}', headers: { h: 'x' } } },
    ]);
    expect(await read('USE_WRAPPER', { 'Key Format': 'record', 'Key Record Reader': 'reader' })).toEqual([
      { metadata: place, headers: { h: 'x' }, key: { k: 2 }, value: { id: 1 } },
    ]);
  });
});

describe('PublishKafka', () => {
  it('passes on binary keys and headers, tombstones and empty values as they were', async () => {
    const binary = Buffer.of(0, 0xff, 0xc3, 1);
    const from = await topicWith([
      { value: binary, key: binary, headers: { 'x-id': binary } },
      { value: null, key: 'k' },
      { value: '', key: '' },
    ]);
    const to = await topics.create();
    await run([
      piped(consume(from, { 'Header Name Pattern': '.*' })),
      publish(to, { 'FlowFile Attribute Header Pattern': '.*x-id' }),
    ]);
    expect(await topics.read(to)).toEqual(await topics.read(from));
  });

  it.each(['gzip', 'snappy', 'lz4', 'zstd'])('writes %s that Java reads', async (codec) => {
    const topic = await topics.create(1, { 'compression.type': 'uncompressed' });
    const { ports } = await run(publish(topic, { 'compression.type': codec, 'Message Demarcator': '\r\n' }), {
      inputs: [`\r\n${numbers(20_000).join('\r\n')}\r\n`],
    });
    expect(ports['1.success'][0].attributes['msg.count']).toBe('20000');
    expect(await topics.texts(topic)).toEqual(numbers(20_000));
  });

  it('sends nothing of a large FlowFile whose last message is too large, and all of a good one in order', async () => {
    const topic = await topics.create();
    const lines = numbers(300).map((line, index) => line.padEnd(index === 7 ? 400_000 : 40_000, '.'));
    const inputs = [[...lines, 'x'.repeat(2_000_000)].join('\n'), lines.join('\n')];
    const { ports } = await run(publish(topic, { 'Message Demarcator': '\n', 'Transactions Enabled': 'false' }), {
      inputs,
    });
    expect(ports['1.failure'].map(({ attributes }) => attributes['headrace.failure'])).toEqual([
      'A message is larger than Max Request Size, 1 MB.',
    ]);
    expect((await topics.texts(topic)).join() === lines.join()).toBe(true);
  });

  it.each(['true', 'false'])(
    'fails only the message that the broker refuses (transactions: %s)',
    async (transactions) => {
      const messages = numbers(200).with(77, 'x'.repeat(2000));
      const [from, to] = [await topicWith(messages), await topics.create(1, { 'max.message.bytes': '1000' })];
      const { ports } = await run([piped(consume(from)), publish(to, { 'Transactions Enabled': transactions })]);
      expect(contents(ports['2.failure'])).toEqual([messages[77]]);
      expect(await topics.texts(to)).toEqual(messages.toSpliced(77, 1));
    },
  );

  it('fails a FlowFile without a topic, or rolls back if it is told to', async () => {
    const { ports } = await run(publish('${topic}'), { inputs: ['a'] });
    expect(ports['1.failure'][0].attributes['headrace.failure']).toBe('"" is not a valid topic name.');
    await expect(run(publish('${topic}', { 'Failure Strategy': 'Rollback' }), { inputs: ['a'] })).rejects.toThrow(
      'not a valid topic',
    );
  });

  it('has a missing topic made, and takes its partitions in turn', async () => {
    await run(publish('made', { 'partitioner.class': 'RoundRobinPartitioner', 'Message Demarcator': ',' }), {
      inputs: ['1,2,3,4,5,6'],
    });
    expect((await topics.read('made')).map(({ partition }) => partition)).toEqual([0, 0, 1, 1, 2, 2]);
  });

  it('makes a message of each record, keyed by a field', async () => {
    const topic = await topics.create();
    const { ports } = await run(publish(topic, { ...asRecords, 'Message Key Field': 'id' }), {
      inputs: ['[{"id":7,"a":"x"},{"id":null,"a":"y"}]', '[{"id":1},{'],
    });
    expect((await topics.read(topic)).map(({ key, value }) => `${String(key)} ${String(value)}`)).toEqual([
      '7 {"id":7,"a":"x"}',
      'null {"id":null,"a":"y"}',
    ]);
    expect(contents(ports['1.failure'])).toEqual(['[{"id":1},{']);
  });

  it('unwraps what ConsumeKafka wraps', async () => {
    const from = await topicWith(
      [
        { value: '{"id":1}', key: Buffer.of(200, 1), headers: { h: 'x' }, partition: 1 },
        { value: null, key: 'gone' },
      ],
      2,
    );
    const to = await topics.create(2);
    const retarget = {
      type: 'ReplaceText',
      properties: { 'Search Value': from, 'Replacement Value': to },
      next: 'success',
    };
    await run([
      piped(consume(from, { 'Processing Strategy': 'RECORD', ...asRecords, 'Output Strategy': 'USE_WRAPPER' })),
      retarget,
      publish('unused', { ...asRecords, 'Publish Strategy': 'USE_WRAPPER', 'Record Metadata Strategy': 'FROM_RECORD' }),
    ]);
    expect(await topics.read(to)).toEqual(await topics.read(from));
  });
});

describe("NiFi 1's processors", () => {
  it('run with their own connection settings, and commit offsets in the transaction', async () => {
    const [from, to] = [await topicWith(['{"id":"a"}', 'bad', '{"id":"b"}']), await topics.create(2)];
    const shared = {
      'bootstrap.servers': kafka.address,
      'record-reader': 'reader',
      'record-writer': 'writer',
      'sasl.mechanism': 'GSSAPI',
      'linger.ms': '5',
    };
    const source = {
      topic: from,
      'group.id': from,
      'auto.offset.reset': 'earliest',
      'honor-transactions': 'true',
      'Commit Offsets': 'false',
    };
    const sink = {
      topic: to,
      'partitioner.class': 'org.apache.nifi.processors.kafka.pubsub.Partitioners$RecordPathPartitioner',
      partition: '/id',
      acks: '0',
    };
    await run([
      {
        type: 'ConsumeKafkaRecord_2_6',
        properties: { ...shared, ...source },
        next: 'success',
        drop: ['parse.failure'],
      },
      { type: 'PublishKafkaRecord_2_6', properties: { ...shared, ...sink } },
    ]);
    // "a" and "b" hash to 97 and 98.
    expect((await topics.read(to)).map(({ partition, value }) => `${partition} ${String(value)}`)).toEqual([
      '0 {"id":"b"}',
      '1 {"id":"a"}',
    ]);
    expect(await consumed(from)).toEqual([]);
  });
});

describe('pipelines', () => {
  it('read and write topics, with keys and headers from code', async () => {
    const [from, to] = [await topicWith(['first', 'second']), await topics.create()];
    await bench().run(`version: 1
name: relay
source:
  kafka: { bootstrapServers: ['${kafka.address}'], topicNames: [${from}], groupId: ${from} }
sink:
  kafka:
    bootstrapServers: ['${kafka.address}']
    topicName: ${to}
    keyExtractor: 'text => text[0]'
    headerExtractor: 'text => ({ size: text.length })'
`);
    const stored = await topics.read(to);
    expect(stored.map(({ key, value, headers }) => [key, value, ...Object.entries(headers).flat()].join())).toEqual([
      'f,first,size,5',
      's,second,size,6',
    ]);
  });
});

describe('signing in', () => {
  const encoded = (part: object) => Buffer.from(JSON.stringify(part)).toString('base64url');
  const tokens = defineService({
    type: 'test.Tokens',
    summary: 'Unsigned tokens, which this broker accepts.',
    provides: [AccessTokenProvider],
    properties: {},
    create() {
      const expiresAt = Date.now() + 600_000;
      const value = new Secret(`${encoded({ alg: 'none' })}.${encoded({ sub: 'alice', exp: expiresAt / 1000 })}.`);
      return { token: async () => ({ value, expiresAt }), discard() {} };
    },
  });
  const secured = (protocol, settings, tls = certificates.service(certificates.client)) => ({
    components: [tokens],
    services: {
      tls,
      tokens: { type: 'test.Tokens' },
      kafka: connection(kafka.addresses[protocol], {
        'security.protocol': protocol,
        'SSL Context Service': 'tls',
        ...settings,
      }),
    },
  });
  const user = { 'sasl.username': 'alice', 'sasl.password': PASSWORD };
  const jaas = `org.apache.kafka.common.security.plain.PlainLoginModule required username='alice' password="${PASSWORD}";`;

  it.each([
    ['a client certificate', 'SSL', {}],
    ['PLAIN', 'SASL_SSL', { 'sasl.mechanism': 'PLAIN', ...user }],
    ['a login module', 'SASL_SSL', { 'sasl.mechanism': 'PLAIN', 'sasl.jaas.config': jaas }],
    ['SCRAM', 'SASL_SSL', { 'sasl.mechanism': 'SCRAM-SHA-512', ...user }],
    ['a token', 'SASL_SSL', { 'sasl.mechanism': 'OAUTHBEARER', 'oauth2-access-token-provider-service': 'tokens' }],
  ])('works with %s', async (_, protocol, settings) => {
    const [from, to] = [await topicWith(['secured']), await topics.create()];
    await run([piped(consume(from)), publish(to)], secured(protocol, settings));
    expect(await topics.texts(to)).toEqual(['secured']);
  });

  it('says what is wrong', async () => {
    const failure = (options) => run(consume('any'), options).then(String, ({ message }) => message);
    const wrong = { 'sasl.mechanism': 'SCRAM-SHA-512', ...user, 'sasl.password': 'not-the-password' };
    expect(await failure(secured('SASL_SSL', wrong))).toMatch(/SASL authentication failed/i);
    expect(await failure(secured('SSL', { 'SSL Context Service': null }))).toMatch(/certificate/);
    expect(await failure(secured('SSL', { 'Client Timeout': '100 ms' }, certificates.service()))).toMatch(
      /certificate/,
    );
    expect(await failure(secured('SSL', { 'security.protocol': 'PLAINTEXT' }))).toMatch(/requires TLS/);
  });
});
