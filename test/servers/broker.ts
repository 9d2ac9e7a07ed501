import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServerProcess } from './server-process.ts';

export interface Broker {
  readonly port: number;
  /** Brings it back on the same ports, with the same data. */
  restart(): Promise<void>;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

/** Starts a message broker with a folder for its data. `signal` ends it for a restart. */
export async function startBroker(
  port: number,
  start: (folder: string) => Promise<ServerProcess>,
  signal: NodeJS.Signals = 'SIGKILL',
): Promise<Broker> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-broker-'));
  const server = await start(folder);
  return {
    port,
    restart: () => server.restart(signal),
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true, maxRetries: 3 });
    },
  };
}
