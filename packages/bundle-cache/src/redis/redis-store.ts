import { pipelined, untilSwapped, type Derivation, type Store, type Stored } from '../store.ts';
import type { RedisClient, RedisConnection } from './redis-connection.ts';

/** ARGV: whether a value is expected, which; whether one is to be set, which; and the time to live. */
const COMPARE_AND_SET = `
if redis.call('GET', KEYS[1]) ~= (ARGV[1] == '1' and ARGV[2]) then return 0 end
if ARGV[3] == '0' then redis.call('DEL', KEYS[1])
elseif ARGV[5] == '0' then redis.call('SET', KEYS[1], ARGV[4])
else redis.call('SET', KEYS[1], ARGV[4], 'PX', ARGV[5]) end
return 1`;

const optional = (value: Stored): [number, Buffer | string] => (value ? [1, value] : [0, '']);

/** Entries are plain Redis strings, as NiFi's are. `timeToLive` is in milliseconds, or 0 for none. */
export function redisStore(connection: RedisConnection, timeToLive: number): Store {
  const get = async (client: RedisClient, key: string): Promise<Stored> => (await client.getBuffer(key)) ?? undefined;
  function write(client: RedisClient, key: string, value: Stored): Promise<unknown> {
    if (!value) return client.del(key);
    return timeToLive > 0 ? client.set(key, value, 'PX', timeToLive) : client.set(key, value);
  }
  async function swap(client: RedisClient, key: string, derivation: Derivation): Promise<boolean> {
    const current = await get(client, key);
    const values = [...optional(current), ...optional(derivation.from(current))];
    return (await client.eval(COMPARE_AND_SET, 1, key, ...values, timeToLive)) === 1;
  }
  return {
    read: (keys) => connection.use((client) => pipelined(keys, (key) => get(client, key))),
    commit: ({ written, derived }) =>
      connection.use(async (client) => {
        await pipelined(written, ([key, value]) => write(client, key, value));
        await pipelined(derived, ([key, derivation]) => untilSwapped(key, () => swap(client, key, derivation)));
      }),
  };
}
