import { defineService, property, TlsContext } from '@headrace/sdk';
import { RedisConnection, type RedisClient } from './redis-connection.ts';

const POOL_KNOBS = [
  'Max Total',
  'Max Idle',
  'Min Idle',
  'Block When Exhausted',
  'Max Wait Time',
  'Min Evictable Idle Time',
  'Time Between Eviction Runs',
  'Num Tests Per Eviction Run',
  'Test On Create',
  'Test On Borrow',
  'Test On Return',
  'Test While Idle',
].map((name) => [name, property.tuning(`Pool - ${name}`)] as const);

const parseNodes = (text: string): { host: string; port: number }[] =>
  text.split(',').map((node) => {
    const [, host, port] = /^\[?([^\s/@]+?)\]?:(\d{1,5})$/.exec(node.trim()) ?? [];
    if (!host) throw new Error('expected host:port, or several of them with commas between');
    return { host, port: Number(port) };
  });

const expressions = 'environment';

export default defineService({
  type: 'org.apache.nifi.redis.service.RedisConnectionPoolService',
  summary: 'Connects to Redis: one server, the master that sentinels name, or a cluster.',
  details: 'Requests are pipelined on one connection, so the settings of the pool have no effect.',
  provides: [RedisConnection],
  joinsUsers: true,
  properties: {
    ...(Object.fromEntries(POOL_KNOBS) as Record<never, never>),
    mode: property.oneOf('Redis Mode', ['Standalone', 'Sentinel', 'Cluster'], {
      description: 'How Redis is set up.',
      default: 'Standalone',
    }),
    nodes: property.parsed('Connection String', parseNodes, {
      description: 'The `host:port` of the server, or a list of those of the sentinels or of cluster nodes.',
      required: true,
      expressions,
    }),
    database: property.integer('Database Index', { description: 'The database.', default: '0', min: 0, expressions }),
    timeout: property.duration('Communication Timeout', {
      description: 'For connecting, and for each command.',
      default: '10 seconds',
    }),
    redirects: property.integer('Cluster Max Redirects', {
      description: 'How often a command may be sent on to another node.',
      default: '5',
      min: 0,
    }),
    master: property.text('Sentinel Master', { description: 'The name that the sentinels know.', expressions }),
    username: property.text('Username', { description: 'For Redis.', expressions }),
    password: property.secret('Password', { description: 'For Redis.', expressions }),
    sentinelUsername: property.text('Sentinel Username', { description: 'For the sentinels.', expressions }),
    sentinelPassword: property.secret('Sentinel Password', { description: 'For the sentinels.', expressions }),
    tls: property.service('SSL Context Service', TlsContext, { description: 'Connects with TLS.' }),
  },
  validate({ mode, nodes, master, database }, { error }) {
    if (mode === 'Standalone' && nodes.length > 1) error('In Standalone mode, "Connection String" is one host:port.');
    if (mode === 'Sentinel' && !master) error('Sentinel mode needs "Sentinel Master".');
    if (mode === 'Cluster' && database !== 0) error('A cluster has only "Database Index" 0.');
  },
  async create(settings) {
    const { connect } = await import('./connect.ts');
    const place = settings.nodes.map(({ host, port }) => `${host}:${port}`).join(',');
    let connecting: Promise<RedisClient> | undefined;
    function client(): Promise<RedisClient> {
      const attempt = (connecting ??= connect(settings).then((opened) => opened.once('end', () => forget(attempt))));
      return attempt;
    }
    function forget(attempt: Promise<RedisClient>): void {
      if (connecting === attempt) connecting = undefined;
    }
    const disconnect = (attempt = connecting): Promise<void> | undefined =>
      attempt?.then((opened) => opened.disconnect()).catch(() => {});
    return {
      async use(work) {
        const attempt = client();
        try {
          return await work(await attempt);
        } catch (cause) {
          // After a failover, this connection may lead to a replica.
          forget(attempt);
          await disconnect(attempt);
          throw new Error(`Redis at ${place} cannot be used`, { cause });
        }
      },
      close: () => disconnect(),
    };
  },
});
