import type { Secret, TlsContext } from '@headrace/sdk';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import type { RedisClient } from './redis-connection.ts';

export interface RedisSettings {
  readonly mode: 'Standalone' | 'Sentinel' | 'Cluster';
  readonly nodes: { host: string; port: number }[];
  readonly database: number;
  readonly timeout: number;
  readonly redirects: number;
  readonly master: string | undefined;
  readonly username: string | undefined;
  readonly password: Secret | undefined;
  readonly sentinelUsername: string | undefined;
  readonly sentinelPassword: Secret | undefined;
  readonly tls: TlsContext | undefined;
}

const never = (): null => null;

function clientFor(settings: RedisSettings): RedisClient {
  const { mode, nodes, timeout, tls } = settings;
  const behaviour = { lazyConnect: true, enableAutoPipelining: true };
  const server = {
    username: settings.username || undefined,
    password: settings.password?.reveal() || undefined,
    connectTimeout: timeout,
    commandTimeout: timeout || undefined,
    autoResendUnfulfilledCommands: false,
    tls: tls && { ...tls.options },
  } satisfies RedisOptions;
  if (mode === 'Cluster') {
    const routing = { maxRedirections: settings.redirects, clusterRetryStrategy: never };
    return new Cluster(nodes, { ...behaviour, ...routing, redisOptions: server });
  }
  const place =
    mode === 'Standalone'
      ? nodes[0]
      : {
          sentinels: nodes,
          name: settings.master,
          sentinelUsername: settings.sentinelUsername || undefined,
          sentinelPassword: settings.sentinelPassword?.reveal() || undefined,
          sentinelCommandTimeout: server.commandTimeout,
          sentinelRetryStrategy: never,
          sentinelTLS: server.tls,
          enableTLSForSentinelMode: tls !== undefined,
        };
  return new Redis({ ...behaviour, ...server, ...place, retryStrategy: never });
}

/** A client that ends with its connection. The engine's retries, with their back-off, bring a new one. */
export async function connect(settings: RedisSettings): Promise<RedisClient> {
  const client = clientFor(settings);
  // The promise says only that the connection closed. The reason comes as an event.
  let reason: unknown;
  client.on('error', (error: unknown) => (reason ??= error));
  try {
    await client.connect();
    // As an option, an index that the server refuses would leave the client in database 0.
    if (settings.database !== 0) await client.select(settings.database);
    return client;
  } catch (error) {
    client.disconnect();
    throw reason ?? error;
  }
}
