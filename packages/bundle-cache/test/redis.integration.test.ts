import { runChain } from '@headrace/testing';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { describeSinkDelivery } from '../../../test/delivery/index.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { startRedis, type RedisServer } from '../../../test/servers/redis.ts';
import { testLastingCache } from './shared-cache-suite.ts';
import { contents, detect, keyed, notify, put, wait } from './steps.ts';

const PASSWORD = 'open-sesame';
let server: RedisServer;
let redis: Redis;
let lastDatabase = 0;

const connect = (port: number, password?: string) =>
  new Redis({ host: '127.0.0.1', port, password }).on('error', () => {});

beforeAll(async () => {
  server = await startRedis([`requirepass ${PASSWORD}`, 'databases 64', 'appendonly yes']);
  redis = connect(server.port, PASSWORD);
});
afterAll(() => {
  redis.disconnect();
  return server.stop();
});

/** Each call gets a database of its own. */
const services = (pool = {}, cache = {}) => ({
  pool: {
    type: 'RedisConnectionPoolService',
    properties: {
      'Connection String': `127.0.0.1:${server.port}`,
      'Database Index': String(++lastDatabase),
      'Pool - Max Total': '8',
      Password: PASSWORD,
      ...pool,
    },
  },
  cache: { type: 'RedisDistributedMapCacheClientService', properties: { 'redis-connection-pool': 'pool', ...cache } },
});

describe('one server', () => testLastingCache(services));

test('entries and signals get the TTL', async () => {
  const steps = [put({}, { next: 'success' }), notify({ 'Release Signal Identifier': 'signal' })];
  await runChain({ services: services({}, { TTL: '1 hour' }), steps, inputs: keyed('a') });
  await redis.select(lastDatabase);
  for (const key of ['a', 'signal']) expect(await redis.ttl(key)).toBeGreaterThan(3000);
});

test.each([
  [{ Password: 'not-the-one' }, /WRONGPASS/],
  [{ 'Database Index': '64' }, /DB index is out of range/],
])('%j rolls back, and says why', async (pool, message) => {
  await expect(runChain({ services: services(pool), steps: [detect()], inputs: keyed('a') })).rejects.toThrow(message);
});

async function signalsWork(pool) {
  const steps = [detect({}, { next: 'non-duplicate' }), notify({ 'Release Signal Identifier': 's${key}' })];
  const all = services({ 'Database Index': '0', ...pool });
  const first = await runChain({ services: all, steps, inputs: keyed('a', 'b', 'a') });
  expect(contents(first)).toEqual({ '2.success': ['a', 'b'], '1.duplicate': ['a'] });
  const second = await runChain({ services: all, steps: [wait()], inputs: keyed('sa', 'sa') });
  expect(contents(second)).toEqual({ '1.success': ['sa'], '1.wait': ['sa'] });
}

test('the master is found through a sentinel', async () => {
  const lines = [`sentinel monitor main 127.0.0.1 ${server.port} 1`, `sentinel auth-pass main ${PASSWORD}`];
  const sentinel = await startRedis([...lines, 'requirepass watchword'], '--sentinel');
  onTestFinished(() => sentinel.stop());
  await signalsWork({
    'Redis Mode': 'Sentinel',
    'Connection String': `127.0.0.1:${sentinel.port}`,
    'Sentinel Master': 'main',
    'Sentinel Password': 'watchword',
  });
});

test('a cluster', async () => {
  const bus = await freePort();
  const node = await startRedis(['cluster-enabled yes', `cluster-port ${bus}`, 'cluster-announce-ip 127.0.0.1']);
  const admin = connect(node.port);
  onTestFinished(() => {
    admin.disconnect();
    return node.stop();
  });
  await admin.call('CLUSTER', 'ADDSLOTSRANGE', 0, 16383);
  await vi.waitFor(async () => expect(await admin.call('CLUSTER', 'INFO')).toMatch(/cluster_state:ok/), 30_000);
  await signalsWork({ 'Redis Mode': 'Cluster', 'Connection String': `127.0.0.1:${node.port}`, Password: '' });
});

describeSinkDelivery('PutDistributedMapCache with Redis', {
  async open() {
    const all = services();
    await redis.select(lastDatabase);
    return { step: put({ 'Cache Entry Identifier': '${message}' }), services: all, received: () => redis.keys('*') };
  },
  restart: () => server.restart(),
  rollsBack: true,
});
