import { randomUUID } from 'node:crypto';
import { runChain } from '@headrace/testing';
import mqtt from 'mqtt';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import { startMosquitto, type Mosquitto } from '../../../test/servers/mosquitto.ts';
import { bench } from '../../headrace/test/pipeline-kit.ts';
import { contents, eventually, listen, numbered, RECORD_SERVICES, RECORDS } from './flows.ts';

const MARKER = 'end-of-topic';
const certificates = makeCertificates();
let broker: Mosquitto;
beforeAll(async () => void (broker = await startMosquitto(certificates)));
afterAll(() => (certificates.remove(), broker?.stop()));

const uri = () => `tcp://127.0.0.1:${broker.port}`;
const clientOf = (clientId?: string) => mqtt.connect(uri(), { clientId, clean: !clientId, reconnectPeriod: 0 });

/** A topic, and a session of the same name that collects its messages. */
async function newTopic(prefix = '', topic = `test/${randomUUID()}`) {
  const client = clientOf(topic);
  await client.subscribeAsync(prefix + topic, { qos: 2 });
  await client.endAsync();
  return topic;
}

async function send(topic: string, messages: readonly string[], qos: 1 | 2 = 1) {
  const client = clientOf();
  for (const message of messages) await client.publishAsync(topic, message, { qos });
  await client.endAsync();
}

async function take(topic: string) {
  await send(topic, [MARKER], 2);
  const [client, messages] = [clientOf(topic), [] as string[]];
  await new Promise((resolve) =>
    client.on('message', (_, payload) =>
      payload.toString() === MARKER ? setImmediate(resolve) : messages.push(payload.toString()),
    ),
  );
  await client.endAsync();
  return messages;
}

const consume = (topic: string, more = {}) => ({
  type: 'ConsumeMQTT',
  properties: {
    'Broker URI': uri(),
    'Topic Filter': topic,
    'Client ID': topic,
    'Session State': 'false',
    'Quality of Service': '2',
    'Max Queue Size': '5',
    ...more,
  },
});
const publish = (Topic: string, more = {}) => ({
  type: 'PublishMQTT',
  properties: { 'Broker URI': uri(), Topic, 'Retain Message': 'false', 'Quality of Service': '1', ...more },
});
const restart = () => broker.restart();

describeSourceDelivery('ConsumeMQTT', {
  restart,
  async open() {
    const topic = await newTopic();
    return { step: { ...consume(topic), next: 'Message' }, send: (messages) => send(topic, messages) };
  },
});

describeSinkDelivery('PublishMQTT', {
  restart,
  async open() {
    const [topic, seen] = [await newTopic(), [] as string[]];
    return { step: publish(topic), received: async () => (seen.push(...(await take(topic))), seen) };
  },
});

it.each([
  ['3', '1', () => uri()],
  ['4', '2', () => `ws://127.0.0.1:${broker.webSocketPort}`],
  ['5', '2', () => `ssl://localhost:${broker.tlsPort}`],
])('carries many messages in order, in version %s at QoS %s', async (version, qos, address) => {
  const [topic, messages] = [await newTopic(), numbered(300)];
  const services = { tls: certificates.service(certificates.client) };
  const shared = {
    'Broker URI': address(),
    'MQTT Specification Version': version,
    'SSL Context Service': 'tls',
    'Message Demarcator': '|',
  };
  await runChain({
    services,
    steps: [publish(topic, { ...shared, 'Quality of Service': qos })],
    inputs: [messages.join('|')],
  });
  const { ports, stop } = await listen({ services, steps: [consume(topic, { ...shared, 'Max Queue Size': '100' })] });
  await eventually(() => expect(contents(ports['1.Message']).join('|')).toBe(messages.join('|')));
  await stop();
  expect(await take(topic)).toEqual([]);
});

it('reads a retained message, and loses none at QoS 0 when its queue is full', async () => {
  const atMostOnce = { 'Quality of Service': '0' };
  await runChain({ steps: [publish('kept/a', { ...atMostOnce, 'Retain Message': 'true' })], inputs: ['first'] });
  const { ports } = await listen({
    steps: [consume('kept/+', { ...atMostOnce, 'Session State': 'true', 'Client ID': null })],
  });
  await eventually(() => expect(contents(ports['1.Message'])).toEqual(['first']));
  expect(ports['1.Message']![0]!.attributes).toMatchObject({
    'mqtt.broker': uri(),
    'mqtt.topic': 'kept/a',
    'mqtt.topic.segment.1': 'a',
    'mqtt.qos': '0',
    'mqtt.isRetained': 'true',
    'mqtt.isDuplicate': 'false',
  });
  await runChain({
    steps: [publish('kept/b', { ...atMostOnce, 'Message Demarcator': ',' })],
    inputs: [numbered(500).join()],
  });
  await eventually(() => expect(contents(ports['1.Message']).slice(1)).toEqual(numbered(500)));
});

it('sends records singly, and reads them back with their topic', async () => {
  const topic = await newTopic();
  const writer = {
    type: 'JsonRecordSetWriter',
    properties: {
      'Schema Access Strategy': 'schema-text-property',
      'Schema Text': '{"type":"record","name":"r","fields":[{"name":"a","type":"int"}]}',
    },
  };
  const services = { ...RECORD_SERVICES, writer };
  await runChain({ services, steps: [publish(topic, RECORDS)], inputs: ['[{"a":1},{"a":2}]'] });
  await send(topic, ['{"a":', '{"a":"text"}']);
  const { ports } = await listen({ services, steps: [consume(topic, RECORDS)] });
  await eventually(() => expect(contents(ports['1.parse.failure'])).toEqual(['{"a":', '{"a":"text"}']));
  const fields = { _topic: topic, _topicSegments: topic.split('/'), _qos: 1, _isDuplicate: false, _isRetained: false };
  expect(contents(ports['1.Message']).flatMap((text) => JSON.parse(text))).toEqual(
    [1, 2].map((a) => ({ a, ...fields })),
  );
});

it('goes on from where a failed FlowFile stopped', async () => {
  const topic = await newTopic();
  const attributes = { 'step-1.mqtt.publish.failed.index': '2' };
  await runChain({ steps: [publish(topic, { 'Message Demarcator': '\\n' })], inputs: ['a\nb\nc\n'], attributes });
  expect(await take(topic)).toEqual(['c']);
});

it('fails what the broker refuses, and rolls back an outage that nothing would hear of', async () => {
  const readOnly = await startMosquitto(certificates, { isReadOnly: true });
  onTestFinished(() => readOnly.stop());
  const reader = {
    'Broker URI': `tcp://127.0.0.1:${readOnly.port}`,
    Username: 'me',
    Password: 'broker-password',
    'MQTT Specification Version': '5',
  };
  const { ports } = await runChain({ steps: [publish('any', reader)], inputs: ['a'] });
  expect(ports['1.failure']![0]!.attributes['headrace.failure']).toMatch(/refuses the message.*not authorized/);
  const locked = { ...publish('any', { ...reader, Password: 'not-the-password' }), drop: ['failure'] };
  await expect(runChain({ steps: [locked], inputs: ['a'] })).rejects.toThrow(/Cannot connect.*not authorized/);
});

it('relays between topics with the mqtt operators of a pipeline', async () => {
  const [from, to] = [await newTopic('$share/relay/'), await newTopic()];
  await send(from, numbered(30));
  const address = `address: "127.0.0.1:${broker.port}"`;
  const flow = await bench().load(
    `version: 1
name: Relay
source:
  mqtt: { ${address}, topicFilter: ${from}, groupName: relay, identifier: ${from} }
sink:
  mqtt: { ${address}, topic: ${to}, qos: exactly_once }
`,
    { continuous: true },
  );
  const stop = new AbortController();
  const running = flow.run({ stop: stop.signal });
  await eventually(() => expect(flow.status().read).toBe(30));
  stop.abort();
  await running;
  expect(await take(to)).toEqual(numbered(30));
});
