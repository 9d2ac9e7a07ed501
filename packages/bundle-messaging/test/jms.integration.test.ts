import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { runChain } from '@headrace/testing';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CLI } from '../../../apps/runner/test/kit.ts';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import type { Broker } from '../../../test/servers/broker.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { JAVA, javaFlags, startActiveMq, startArtemis } from '../../../test/servers/jms.ts';
import { startKafka } from '../../../test/servers/kafka.ts';
import { Topics } from '../../bundle-kafka/test/topics.ts';
import { contents, eventually, newFolder, numbered, RECORD_SERVICES, RECORDS } from './flows.ts';
import { sendTo, takeFrom, textOf } from './jms-queues.ts';

const run = promisify(execFile);

function stepsFor(broker: () => Broker) {
  const step =
    (type: string, own = {}) =>
    (name: string, properties = {}, more = {}) => ({
      type,
      properties: {
        'JMS Broker URI': `tcp://127.0.0.1:${broker().port}`,
        'Destination Name': name,
        ...own,
        ...properties,
      },
      ...more,
    });
  const consume = step('ConsumeJMS', { 'Maximum Batch Size': '5' });
  const drain = (name: string, properties = {}) =>
    runChain({ source: true, services: RECORD_SERVICES, steps: [consume(name, properties)] });
  return { consume, drain, publish: step('PublishJMS') };
}

function describeAnyBroker(broker: () => Broker) {
  const { consume, drain, publish } = stepsFor(broker);
  const restart = () => broker().restart();

  describeSourceDelivery('ConsumeJMS', {
    restart,
    open() {
      const queue = randomUUID();
      return { step: consume(queue), send: (messages) => sendTo(broker().port, queue, messages) };
    },
  });

  describeSinkDelivery('PublishJMS', {
    restart,
    open() {
      const [queue, seen] = [randomUUID(), [] as string[]];
      return {
        step: publish(queue),
        received: async () => (seen.push(...(await takeFrom(broker().port, queue)).map(textOf)), seen),
      };
    },
  });

  it('keeps order, and lets a merge hold more than is fetched ahead', async () => {
    const [queue, messages] = [randomUUID(), numbered(1500)];
    const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' };
    await runChain({ steps: [split, publish(queue)], inputs: [messages.join('\n')] });
    const merge = {
      type: 'MergeContent',
      properties: {
        'Minimum Number of Entries': '1500',
        'Maximum Number of Entries': '1500',
        'Delimiter Strategy': 'Text',
        Demarcator: ',',
      },
    };
    const { ports } = await runChain({
      source: true,
      steps: [consume(queue, { Timeout: '3 sec' }, { next: 'success' }), merge],
    });
    expect(contents(ports['2.merged'])).toEqual([messages.join()]);
  });

  it('keeps the messages of a durable subscription between runs, by its selector', async () => {
    const topic = randomUUID();
    const kind = { 'Destination Type': 'TOPIC' };
    const subscription = {
      ...kind,
      'Durable Subscription': 'true',
      'Subscription Name': 'north',
      'Connection Client ID': topic,
      'Message Selector': 'size > 5',
    };
    await drain(topic, { ...subscription, Timeout: '1 ms' });
    const inputs = ['3', '10'].map((size) => ({ content: size, attributes: { size, 'size.type': 'integer' } }));
    await runChain({ steps: [publish(topic, kind)], inputs });
    expect(contents((await drain(topic, subscription)).ports['1.success'])).toEqual(['10']);
  });

  it('names a selector that the broker cannot parse', async () => {
    await expect(drain(randomUUID(), { 'Message Selector': 'a ===' })).rejects.toThrow(/Cannot read ".*a ===/s);
  });
}

describe('ActiveMQ', () => {
  let broker: Awaited<ReturnType<typeof startActiveMq>>;
  beforeAll(async () => void (broker = await startActiveMq()));
  afterAll(() => broker?.stop());
  const { drain, publish } = stepsFor(() => broker);
  describeAnyBroker(() => broker);

  it('says what to change when the port speaks only OpenWire', async () => {
    const uri = { 'JMS Broker URI': `tcp://127.0.0.1:${broker.openWirePort}` };
    await expect(drain('any', uri)).rejects.toThrow(/answers in OpenWire.*from tcp:\/\/ to auto:\/\//);
  });

  it('exchanges every kind of message with a Java client', async () => {
    const attributes = {
      jms_correlationId: 'order-2',
      jms_type: 'note',
      jms_replyTo: 'topic-a',
      jms_priority: '7',
      big: '-9007199254740993',
      'big.type': 'long',
    };
    await runChain({ steps: [publish('to-java', { 'Message Body Type': 'text' })], inputs: ['hello'], attributes });
    const client = [join(import.meta.dirname, 'JavaClient.java'), `tcp://127.0.0.1:${broker.openWirePort}`];
    const { stdout } = await run(JAVA, [...javaFlags('activemq'), ...client]);
    expect(stdout.trim()).toBe('hello|order-2|note|topic://topic-a|7|2|-9007199254740993');

    const messages = (await drain('from-java', { 'Character Set': 'ISO-8859-1' })).ports['1.success']!;
    expect(messages.map(({ attributes, bytes }) => [attributes['jms.messagetype'], bytes.toString('latin1')])).toEqual([
      ['TextMessage', 'grüß'],
      ['BytesMessage', '\x00\xff'],
      ['MapMessage', '{"bytes":[1,-1]}'],
      ['StreamMessage', '\x00\x00\x00\x01\x00\x01a\x01'],
      ['ObjectMessage', '\xac\xed\x00\x05t\x00\x01a\x79'],
    ]);
    expect(messages[0]!.attributes).toMatchObject({
      jms_correlationId: 'order-1',
      jms_type: 'greeting',
      jms_replyTo: 'answers',
      jms_destination: 'from-java',
      jms_messageId: expect.stringMatching(/^ID:/),
      jms_deliveryMode: '2',
      jms_priority: '4',
      jms_expiration: '0',
      jms_redelivered: 'false',
      'jms.source.destination': 'from-java',
      big: '9007199254740993',
      ratio: '1.0',
      flag: 'true',
    });
  });

  it('moves a queue to Kafka with the command line of NiFi Stateless', async () => {
    const kafka = await startKafka();
    const topics = new Topics(kafka.address);
    onTestFinished(() => (topics.close(), kafka.stop()));
    const [topic, messages] = [await topics.create(1, {}, 'Sensor-Data'), numbered(300)];
    await sendTo(broker.port, 'sensors', messages);
    const engine = join(newFolder(), 'stateless.properties');
    writeFileSync(engine, `nifi.stateless.working.directory=${newFolder()}\n`);
    const parameters = [
      `Kafka Parameter Context:Kafka Brokers=${kafka.address}`,
      `Kafka Topic=${topic}`,
      `JMS Broker URI=tcp://127.0.0.1:${broker.port}`,
    ].flatMap((parameter) => ['-p', parameter]);
    const files = ['-e', engine, '-f', 'examples/jms-to-kafka/jms-to-kafka.properties'];
    const child = spawn(process.execPath, [CLI, 'stateless', '-c', ...parameters, ...files], {
      cwd: join(import.meta.dirname, '../../..'),
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    let log = '';
    child.stderr.on('data', (chunk) => (log += chunk));
    const exited = once(child, 'exit');
    await eventually(async () => expect(await topics.texts(topic), log).toEqual(messages));
    child.kill('SIGTERM');
    expect(await exited).toEqual([0, null]);
    expect(await takeFrom(broker.port, 'sensors')).toEqual([]);
  });
});

describe('Artemis', () => {
  let broker: Broker;
  beforeAll(async () => void (broker = await startArtemis()));
  afterAll(() => broker?.stop());
  const { consume, drain, publish } = stepsFor(() => broker);
  describeAnyBroker(() => broker);

  it('logs in through either service, at the first broker that answers', async () => {
    const uri = `failover:(tcp://127.0.0.1:${await freePort()},tcp://127.0.0.1:${broker.port})`;
    const services = {
      direct: {
        type: 'JMSConnectionFactoryProvider',
        properties: { broker: uri, user: 'me', password: 'broker-password' },
      },
      jndi: {
        type: 'JndiJmsConnectionFactoryProvider',
        properties: {
          'java.naming.factory.initial': 'org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory',
          'connection.factory.name': 'Main',
          'connectionFactory.Main': `tcp://127.0.0.1:${broker.port}`,
        },
      },
    };
    const through = (service: string, password?: string) => ({
      'JMS Broker URI': null,
      'Connection Factory Service': service,
      ...(password && { 'User Name': 'me', Password: password }),
    });
    await runChain({ services, steps: [publish('login', through('direct'))], inputs: ['a'] });
    const read = (password: string) =>
      runChain({ services, source: true, steps: [consume('login', through('jndi', password))] });
    await expect(read('not-the-password')).rejects.toThrow(/refuses the login/);
    expect(contents((await read('broker-password')).ports['1.success'])).toEqual(['a']);
  });

  it('has shared durable subscriptions', async () => {
    const kind = { 'Destination Type': 'TOPIC' };
    const shared = {
      ...kind,
      'Durable Subscription': 'true',
      'Shared Subscription': 'true',
      'Subscription Name': 'all',
    };
    await drain('news', { ...shared, Timeout: '1 ms' });
    await runChain({ steps: [publish('news', kind)], inputs: numbered(20) });
    const both = await Promise.all([drain('news', shared), drain('news', shared)]);
    expect(both.flatMap(({ ports }) => contents(ports['1.success'])).sort()).toEqual(numbered(20).sort());
  });

  it('fails only the FlowFile whose destination is refused, and carries a large one', async () => {
    const large = 'x'.repeat(3_000_000);
    const inputs = [
      ['missing.queue', 'a'],
      ['large', large],
    ].map(([to, content]) => ({ content, attributes: { to } }));
    const { ports } = await runChain({ steps: [publish('${to}')], inputs });
    expect(ports['1.failure']!.map(({ attributes }) => attributes['headrace.failure'])).toEqual([
      expect.stringContaining('Cannot send to "missing.queue"'),
    ]);
    expect(contents((await drain('large')).ports['1.success']).map((text) => text === large)).toEqual([true]);
  });

  it('hands messages back after a failed run without counting a delivery', async () => {
    await sendTo(broker.port, 'failing', ['a']);
    await expect(runChain({ source: true, steps: [consume('failing')], failOn: ['success'] })).rejects.toThrow(
      /Failure/,
    );
    expect((await takeFrom(broker.port, 'failing')).map((message) => message.delivery_count ?? 0)).toEqual([0]);
  });

  it('sends what cannot be converted to the error queue, or parks it', async () => {
    await sendTo(broker.port, 'wide', ['日本', 'plain']);
    const { ports } = await drain('wide', { 'Character Set': 'US-ASCII', 'Error Queue Name': 'errors' });
    expect(contents(ports['1.success'])).toEqual(['plain']);
    const { parked } = await drain('errors', { 'Character Set': 'US-ASCII' });
    expect(contents(parked)).toEqual([expect.stringContaining('日本')]);
  });

  it.each([
    ['USE_VALUE', [{ a: 1 }, { a: 2 }]],
    ['USE_WRAPPER', [1, 2].map((a) => ({ value: { a }, _: { region: 'north', jms_priority: '4' } }))],
    ['USE_APPENDER', [1, 2].map((a) => ({ a, _region: 'north', _jms_type: null }))],
  ])('sends records singly, and reads them back with %s', async (strategy, expected) => {
    const inputs = [{ content: '[{"a":1},{"a":2}]', attributes: { region: 'north' } }];
    await runChain({ services: RECORD_SERVICES, steps: [publish(strategy, RECORDS)], inputs });
    await sendTo(broker.port, strategy, ['{"a":3} {"a":']);
    const { ports } = await drain(strategy, { ...RECORDS, 'Output Strategy': strategy });
    expect(contents(ports['1.success']).flatMap((text) => JSON.parse(text))).toMatchObject(expected);
    expect(contents(ports['1.parse.failure'])).toEqual(['{"a":3} {"a":']);
  });

  it('ends a drain although the queue keeps filling', async () => {
    await sendTo(broker.port, 'circle', numbered(3));
    const { ports } = await runChain({
      source: true,
      steps: [consume('circle', {}, { next: 'success' }), publish('circle')],
    });
    expect(contents(ports['2.success']).slice(0, 3)).toEqual(numbered(3));
    expect((await takeFrom(broker.port, 'circle')).map(textOf).sort()).toEqual(numbered(3));
  });
});
