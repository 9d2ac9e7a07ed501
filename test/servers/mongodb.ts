import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

export interface MongoServer {
  /** It asks for no password. */
  readonly uri: string;
  /** Kills it, and starts it again with its data. */
  restart(): Promise<void>;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

/** Starts an empty server on a free loopback port. */
export async function startMongoDb(): Promise<MongoServer> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-mongodb-'));
  const port = await freePort();
  const server = await startServer(port, toolPath('mongodb', 'bin', 'mongod'), [
    `--dbpath=${folder}`,
    `--port=${port}`,
    '--bind_ip=127.0.0.1',
    '--nounixsocket',
    '--wiredTigerCacheSizeGB=0.25',
    '--setParameter=diagnosticDataCollectionEnabled=false',
  ]);
  return {
    uri: `mongodb://127.0.0.1:${port}`,
    restart: () => server.restart(),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
