import { AtomicMapCache, defineService, MapCache, property } from '@headrace/sdk';
import { stagedCache } from '../staged-cache.ts';
import type { Store } from '../store.ts';
import { RedisConnection } from './redis-connection.ts';
import { redisStore } from './redis-store.ts';

/** Clients that are alike share a store, so that each sees what the others have staged. */
const stores = new WeakMap<RedisConnection, Map<number, Store>>();

export default defineService({
  type: 'org.apache.nifi.redis.service.RedisDistributedMapCacheClientService',
  formerly: ['org.apache.nifi.redis.service.SimpleRedisDistributedMapCacheClientService'],
  summary: 'A map cache in Redis, which several processes can share.',
  differences: [
    'Writes are stored when the transaction commits, and not at all if it rolls back.',
    'Wait and Notify also work with a cluster, and with SimpleRedisDistributedMapCacheClientService.',
  ],
  provides: [AtomicMapCache, MapCache],
  joinsUsers: true,
  properties: {
    connection: property.service('Redis Connection Pool', RedisConnection, {
      description: 'The Redis to use.',
      formerly: 'redis-connection-pool',
      required: true,
    }),
    timeToLive: property.duration('TTL', {
      description: 'Redis removes an entry this long after it was written. With 0 it stays.',
      formerly: 'redis-cache-ttl',
      default: '0 secs',
    }),
  },
  create({ connection, timeToLive }) {
    const alike = stores.get(connection) ?? new Map<number, Store>();
    const store = alike.get(timeToLive) ?? redisStore(connection, Math.ceil(timeToLive));
    stores.set(connection, alike.set(timeToLive, store));
    return stagedCache(() => store);
  },
});
