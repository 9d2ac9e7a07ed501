import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './free-port.ts';
import { startServer } from './server-process.ts';

export interface MariaDb {
  readonly port: number;
  /** It has no password. */
  readonly user: string;
  readonly database: string;
  readonly jdbcUrl: string;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

/** Starts an empty server from Debian's binaries on a free loopback port. */
export async function startMariaDb(): Promise<MariaDb> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-mariadb-'));
  const common = [
    '--no-defaults',
    `--datadir=${folder}`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=32M',
    '--character-set-server=utf8mb4',
  ];
  await promisify(execFile)('mariadb-install-db', [
    ...common,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  ]);
  // The installer's own would not hold all of Unicode.
  mkdirSync(join(folder, 'test'));

  const port = await freePort();
  const address = [`--port=${port}`, '--bind-address=127.0.0.1', `--socket=${join(folder, 'socket')}`];
  const server = await startServer(port, '/usr/sbin/mariadbd', [...common, ...address]);
  return {
    port,
    user: 'root',
    database: 'test',
    jdbcUrl: `jdbc:mariadb://127.0.0.1:${port}/test`,
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
