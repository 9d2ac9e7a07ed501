import { randomUUID } from 'node:crypto';
import { runChain } from '@headrace/testing';
import { connect, type ConfirmChannel, type GetMessage, type Options } from 'amqplib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import { startRabbitMq } from '../../../test/servers/rabbitmq.ts';
import { contents, numbered } from './flows.ts';

const certificates = makeCertificates();
let broker: Awaited<ReturnType<typeof startRabbitMq>>;
beforeAll(async () => void (broker = await startRabbitMq(certificates)));
afterAll(() => (certificates.remove(), broker?.stop()));

async function onChannel<T>(work: (channel: ConfirmChannel) => Promise<T>): Promise<T> {
  const connection = await connect(`amqp://127.0.0.1:${broker.port}`, { noDelay: true });
  return work(await connection.createConfirmChannel()).finally(() => connection.close());
}

const newQueue = () => onChannel(async (channel) => (await channel.assertQueue(randomUUID(), { durable: true })).queue);

const send = (queue: string, messages: readonly string[], options?: Options.Publish) =>
  onChannel((channel) => {
    for (const message of messages) channel.sendToQueue(queue, Buffer.from(message), { persistent: true, ...options });
    return channel.waitForConfirms();
  });

/** Leaves the messages in the queue. */
const peek = (queue: string) =>
  onChannel(async (channel) => {
    const messages: GetMessage[] = [];
    for (let message; (message = await channel.get(queue));) messages.push(message);
    await channel.close();
    return messages;
  });
const textsIn = async (queue: string) => (await peek(queue)).map(({ content }) => content.toString());

const login = () => ({ Brokers: `127.0.0.1:${broker.port}`, Username: 'guest', Password: 'guest' });
const consume = (Queue: string, more = {}) => ({ type: 'ConsumeAMQP', properties: { ...login(), Queue, ...more } });
const publish = (key: string, more = {}) => ({
  type: 'PublishAMQP',
  properties: { ...login(), 'Routing Key': key, ...more },
});
const drain = async (queue: string, more = {}) =>
  (await runChain({ source: true, steps: [consume(queue, more)] })).ports['1.success'] ?? [];
const restart = () => broker.restart();

describeSourceDelivery('ConsumeAMQP', {
  restart,
  async open() {
    const queue = await newQueue();
    return { step: consume(queue), send: (messages) => send(queue, messages) };
  },
});

describeSinkDelivery('PublishAMQP', {
  restart,
  async open() {
    const queue = await newQueue();
    return { step: publish(queue), received: () => textsIn(queue) };
  },
});

it.each([
  [{}, { amqp$headers: '{a=x=y,n=1,none}' }],
  [{ 'header.separator': '|', 'remove.curly.braces': 'True' }, { amqp$headers: 'a=x=y|n=1|none' }],
  [{ 'Header Output Format': 'JSON String' }, { amqp$headers: '{"a":"x=y","n":1,"none":null}' }],
  [{ 'Header Output Format': 'FlowFile Attributes' }, { 'consume.amqp.a': 'x=y', 'consume.amqp.n': '1' }],
])('writes headers as %o says', async (properties, expected) => {
  const queue = await newQueue();
  await send(queue, ['a'], { headers: { a: 'x=y', n: 1, none: null } });
  expect((await drain(queue, properties))[0]!.attributes).toMatchObject(expected);
});

it('carries properties and headers from one queue to another, over TLS', async () => {
  const [from, to] = [await newQueue(), await newQueue()];
  const properties = {
    contentType: 'text/plain',
    type: 'note',
    priority: 3,
    timestamp: 1_700_000_000,
    headers: { a: 'x=y', b: '' },
  };
  await send(from, ['a'], properties);
  const secure = { Brokers: `localhost:${broker.tlsPort}`, 'SSL Context Service': 'tls' };
  const steps = [{ ...consume(from, secure), next: 'success' }, publish(to, secure)];
  const { ports } = await runChain({ source: true, steps, services: { tls: certificates.service() } });
  expect(ports['2.success']![0]!.attributes).toMatchObject({ amqp$timestamp: '1700000000000', amqp$routingKey: from });
  expect((await peek(to)).map((message) => message.properties)).toMatchObject([{ ...properties, deliveryMode: 2 }]);
  expect(await peek(from)).toEqual([]);
});

it('lets a merge hold more than is fetched ahead', async () => {
  const [queue, messages] = [await newQueue(), numbered(1500)];
  await send(queue, messages);
  const merge = {
    type: 'MergeContent',
    properties: {
      'Minimum Number of Entries': '1500',
      'Maximum Number of Entries': '1500',
      'Delimiter Strategy': 'Text',
      Demarcator: ',',
    },
  };
  const { ports } = await runChain({ source: true, steps: [{ ...consume(queue), next: 'success' }, merge] });
  expect(contents(ports['2.merged'])).toEqual([messages.join()]);
  expect(await peek(queue)).toEqual([]);
});

it('fails only the messages that reach no queue or no exchange', async () => {
  const queue = await newQueue();
  const steps = [
    { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' },
    { type: 'ExtractText', properties: { exchange: '(.*),', key: ',(.*)' }, next: 'matched' },
    publish('${key}', { 'Exchange Name': '${exchange}' }),
  ];
  const { ports } = await runChain({ steps, inputs: [`absent,${queue}\n,absent\n,${queue}`] });
  expect(ports['3.failure']!.map(({ attributes }) => attributes['headrace.failure'])).toEqual([
    expect.stringContaining("no exchange 'absent'"),
    expect.stringContaining('No queue is bound'),
  ]);
  expect([contents(ports['3.success']), await textsIn(queue)]).toEqual([[`,${queue}`], [`,${queue}`]]);
});

it('names a missing queue, a wrong password and a message that is too large', async () => {
  const queue = await newQueue();
  await send(queue, ['three']);
  await expect(drain('absent')).rejects.toThrow(/Cannot read the queue "absent".*NOT_FOUND/);
  await expect(drain(queue, { Password: 'not-the-password' })).rejects.toThrow(/Login was refused/);
  await expect(drain(queue, { 'Max Inbound Message Body Size': '2 B' })).rejects.toThrow(/5 B is larger/);
  expect(await textsIn(queue)).toEqual(['three']);
});
