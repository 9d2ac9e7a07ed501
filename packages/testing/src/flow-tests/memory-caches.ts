import type { Plan } from '@headrace/engine';
import { MapCache, type AtomicMapCache, type Closeable } from '@headrace/sdk';
import { clearSettings } from '../sandbox/stand-in.ts';

/** A test ends at its first rollback, so these writes need no staging. */
function memoryCache(): AtomicMapCache & Closeable {
  const entries = new Map<string, Buffer | undefined>();
  return {
    get: (_, key) => Promise.resolve(entries.get(key)),
    put: (_, key, value) => Promise.resolve(void entries.set(key, value)),
    remove: (_, key) => Promise.resolve(void entries.delete(key)),
    update: (_, updates) => Promise.resolve(updates.forEach((next, key) => entries.set(key, next(entries.get(key))))),
  };
}

/** Gives each cache client among `services` an empty cache. Clients of one server get the same one. */
export function keepCachesInMemory(services: Plan['services']): void {
  const caches = new Map<unknown, AtomicMapCache & Closeable>();
  for (const service of services) {
    const { definition, values, isComplete, uses } = service;
    if (!definition?.provides.some(({ name }) => name === MapCache.name)) continue;
    const { joinsUsers } = definition;
    const server = typeof joinsUsers === 'function' && isComplete ? joinsUsers(values as never) : (uses[0] ?? service);
    const cache = caches.get(server) ?? memoryCache();
    caches.set(server, cache);
    service.definition = { ...definition, effect: undefined, joinsUsers: true, create: () => cache };
    clearSettings(service);
  }
}
