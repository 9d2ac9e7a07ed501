import { resolve } from 'node:path';
import { defineService, property, TlsContext } from '@headrace/sdk';
import { EVICTION_STRATEGIES } from '../embedded/entries.ts';
import { lease } from '../embedded/ports.ts';

export default defineService({
  type: 'org.apache.nifi.distributed.cache.server.map.MapCacheServer',
  formerly: ['org.apache.nifi.distributed.cache.server.map.DistributedMapCacheServer'],
  summary: "Holds a map cache in this process, for the flow's cache clients.",
  differences: [
    'It opens no socket, so other processes cannot reach it. Use Redis for a cache that they share.',
    "The Persistence Directory has a format of its own, which is synced at each commit. NiFi's files there are not read.",
    'Entries are evicted when a transaction commits, so a transaction sees all that it has written.',
  ],
  provides: [],
  standalone: true,
  properties: {
    port: property.integer('Port', {
      description: 'Clients with this Server Port use this cache.',
      default: '4557',
      min: 0,
      max: 65535,
    }),
    capacity: property.integer('Maximum Cache Entries', {
      description: 'Entries beyond this number are evicted.',
      default: '10000',
      min: 1,
    }),
    eviction: property.oneOf('Eviction Strategy', EVICTION_STRATEGIES, {
      description: 'Which entries go first.',
      default: 'Least Frequently Used',
    }),
    directory: property.text('Persistence Directory', {
      description: 'Keeps the entries across restarts. One process can use it at a time.',
    }),
    tls: property.service('SSL Context Service', TlsContext, {
      description: 'Not needed: nothing leaves the process.',
    }),
    readSize: property.tuning('Maximum Read Size', { formerly: 'maximum-read-size' }),
  },
  async create({ port, capacity, eviction, directory: given }, context) {
    const directory = given ? resolve(given) : undefined;
    const cache = lease(context, 'server', port, { capacity, eviction, directory });
    try {
      await cache.loaded;
      if (cache.store.settings.directory !== directory) {
        throw new Error(`Another cache server has port ${port}, with a different Persistence Directory.`);
      }
    } catch (error) {
      await cache.release();
      throw error;
    }
    return { close: () => cache.release() };
  },
});
