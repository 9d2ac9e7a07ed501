import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import { messagesNamed } from '../../../test/delivery/probes.ts';
import { firstTime, Trial } from '../../../test/delivery/trial.ts';
import { startKafka } from '../../../test/servers/kafka.ts';
import { connection, consume, publish } from './steps.ts';
import { Topics } from './topics.ts';

let kafka;
let topics: Topics;
beforeAll(async () => {
  kafka = await startKafka();
  topics = new Topics(kafka.address);
});
afterAll(() => (topics.close(), kafka.stop()));

/** With names that outlast a process, its successor need not wait for timeouts. */
const services = (name: string) => ({
  kafka: connection(kafka.address, { 'group.instance.id': name, 'transactional.id': name }),
});
const spread = (messages) => messages.map((value, index) => ({ value, partition: index % 3 }));

describeSourceDelivery('ConsumeKafka', {
  async open() {
    const topic = await topics.create(3);
    return {
      step: consume(topic),
      services: services(topic),
      send: (messages) => topics.write(topic, spread(messages)),
    };
  },
  restart: () => kafka.restart(),
});

for (const isTransactional of [true, false])
  describeSinkDelivery(`PublishKafka ${isTransactional ? 'with' : 'without'} transactions`, {
    async open() {
      const topic = await topics.create(3);
      const step = publish(topic, { 'Transactions Enabled': String(isTransactional), 'Kafka Key': '${message}' });
      return { step, services: services(topic), received: () => topics.texts(topic) };
    },
    restart: () => kafka.restart(),
    rollsBack: isTransactional,
  });

describe('Kafka to Kafka with transactions', () => {
  const ALL = messagesNamed('once', 30);

  async function prepare() {
    const [from, to, copy] = await Promise.all([topics.create(3), topics.create(), topics.create()]);
    await topics.write(from, spread(ALL));
    const trial = new Trial([consume(from), publish(to), publish(copy)], services(from));
    async function finish(reactions = {}) {
      const run = trial.start(reactions);
      await expect.poll(() => topics.committed(from, from, 3), { timeout: 90_000 }).toBe(ALL.length);
      await run.stop();
      expect((await topics.texts(to)).sort()).toEqual(ALL);
      expect((await topics.texts(copy)).sort()).toEqual(ALL);
    }
    return { trial, finish };
  }

  it('doubles nothing when another sink cannot commit', async () => {
    const { finish } = await prepare();
    await finish({ deliver: firstTime(() => ({ fault: 'exception' })) });
  });

  it('doubles nothing after kill -9', async () => {
    const { trial, finish } = await prepare();
    let isKilled = false;
    const run = trial.spawn({ deliver: () => run.signal('SIGKILL').then(() => void (isKilled = true)) });
    await trial.until('it is killed', () => isKilled);
    await finish();
  });

  it('shuts out a stalled replica whose partitions have gone to another', async () => {
    const [from, to] = await Promise.all([topics.create(3), topics.create()]);
    await topics.write(from, spread(ALL));
    const impatient = {
      kafka: connection(kafka.address, { 'max.poll.interval.ms': '1000', 'heartbeat.interval.ms': '100' }),
    };
    const replica = () => new Trial([consume(from), publish(to)], impatient);
    let other;
    let hasWoken = false;
    const trial = replica();
    const stalled = trial.start({
      deliver: firstTime(async () => {
        other = replica().start({});
        await expect.poll(() => topics.committed(from, from, 3), { timeout: 90_000 }).toBe(ALL.length);
        hasWoken = true;
      }),
    });
    await trial.until('the other has done the work', () => hasWoken);
    await Promise.all([stalled.stop(), other.stop()]);
    expect((await topics.texts(to)).sort()).toEqual(ALL);
  });
});
