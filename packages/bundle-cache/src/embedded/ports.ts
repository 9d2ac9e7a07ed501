import type { ComponentContext } from '@headrace/sdk';
import { EmbeddedStore, type EmbeddedSettings } from './embedded-store.ts';

/** `server` is a cache that a flow declares; `implied` stands in for a server on this host that it leaves out. */
export type Origin = 'server' | 'implied';

export interface Lease {
  readonly store: EmbeddedStore;
  readonly loaded: Promise<void>;
  release(): Promise<void>;
}

/** Services in different groups cannot refer to each other, so they meet here, as they would at a TCP port. */
const occupied = new Map<string, Pick<Lease, 'store' | 'loaded'> & { users: number }>();

const addressOf = ({ workDirectory }: ComponentContext, origin: Origin, port: number): string =>
  `${origin}:${port}:${workDirectory}`;

export const hasServer = (context: ComponentContext, port: number): boolean =>
  occupied.has(addressOf(context, 'server', port));

/** The cache at a port. The first to ask gives it its settings, and it ends when the last releases it. */
export function lease(context: ComponentContext, origin: Origin, port: number, settings: EmbeddedSettings): Lease {
  const address = addressOf(context, origin, port);
  if (!occupied.has(address)) {
    const store = new EmbeddedStore(settings, context.log);
    occupied.set(address, { store, loaded: store.load(), users: 0 });
  }
  const cache = occupied.get(address)!;
  cache.users++;
  return {
    store: cache.store,
    loaded: cache.loaded,
    async release() {
      if (--cache.users > 0) return;
      occupied.delete(address);
      await cache.store.close();
    },
  };
}
