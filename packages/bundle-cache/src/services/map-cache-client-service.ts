import { AtomicMapCache, defineService, MapCache, property, TlsContext } from '@headrace/sdk';
import type { EmbeddedSettings } from '../embedded/embedded-store.ts';
import { hasServer, lease } from '../embedded/ports.ts';
import { NifiStore } from '../remote/nifi-store.ts';
import { stagedCache } from '../staged-cache.ts';
import type { Store } from '../store.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?)$/i;
const IMPLIED: EmbeddedSettings = { capacity: 1_000_000, eviction: 'Least Recently Used' };

export default defineService({
  type: 'org.apache.nifi.distributed.cache.client.MapCacheClientService',
  formerly: ['org.apache.nifi.distributed.cache.client.DistributedMapCacheClientService'],
  summary: "Gives access to a map cache: the flow's own, or a NiFi cache server on another host.",
  details:
    'If the flow holds a MapCacheServer with this port, that is the cache. Otherwise a loopback host name gets a cache in memory, and any other host is connected to.',
  differences: [
    'Writes are stored when the transaction commits, and not at all if it rolls back.',
    'A loopback host name, or the port of a server in the flow, means a cache in this process.',
  ],
  provides: [AtomicMapCache, MapCache],
  joinsUsers: ({ port }) => `map cache ${port}`,
  properties: {
    host: property.parsed('Server Hostname', (text) => text.trim(), {
      description: 'The host of the cache server.',
      required: true,
    }),
    port: property.integer('Server Port', { description: 'Its port.', default: '4557', min: 1, max: 65535 }),
    tls: property.service('SSL Context Service', TlsContext, { description: 'Encrypts a connection to another host.' }),
    timeout: property.duration('Communications Timeout', {
      description: 'How long another host may stay silent.',
      default: '30 secs',
    }),
  },
  create({ host, port, tls, timeout }, context) {
    let opened: { readonly store: Store; release(): void | Promise<void> } | undefined;
    // Chosen at first use, when all the flow's servers have started.
    function open(): NonNullable<typeof opened> {
      if (hasServer(context, port)) {
        if (!LOOPBACK.test(host)) context.log.warn(`It uses the flow's own cache server for ${host}:${port}.`);
        return lease(context, 'server', port, IMPLIED);
      }
      if (LOOPBACK.test(host)) {
        context.log.warn(
          `The flow has no cache server with port ${port}, so the cache lasts only as long as this process. To keep it, add a MapCacheServer with a Persistence Directory.`,
        );
        return lease(context, 'implied', port, IMPLIED);
      }
      const store = new NifiStore({ host, port, tls, timeout });
      return { store, release: () => store.close() };
    }
    return { ...stagedCache(() => (opened ??= open()).store), close: () => opened?.release() };
  },
});
