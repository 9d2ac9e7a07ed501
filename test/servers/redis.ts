import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

export interface RedisServer {
  readonly port: number;
  /** Kills it, and starts it again with its data. */
  restart(): Promise<void>;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

/** Starts an empty server on a free loopback port, with these lines of configuration. */
export async function startRedis(settings: readonly string[] = [], ...flags: readonly string[]): Promise<RedisServer> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-redis-'));
  const port = await freePort();
  const file = join(folder, 'redis.conf');
  writeFileSync(file, [`port ${port}`, 'bind 127.0.0.1', `dir ${folder}`, ...settings, ''].join('\n'));
  const server = await startServer(port, toolPath('redis', 'bin', 'redis-server'), [file, ...flags]);
  return {
    port,
    restart: () => server.restart(),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
