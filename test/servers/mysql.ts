import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './free-port.ts';
import type { MariaDb } from './mariadb.ts';
import { startServer } from './server-process.ts';
import { toolPath } from './tools.ts';

/** Starts an empty server on a free loopback port. It offers TLS, with a certificate that it signed itself. */
export async function startMySql(): Promise<MariaDb> {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-mysql-'));
  const mysqld = toolPath('mysql', 'bin', 'mysqld');
  const common = [
    '--no-defaults',
    `--datadir=${join(folder, 'data')}`,
    `--user=${userInfo().username}`,
    '--innodb-redo-log-capacity=32M',
    '--skip-log-bin',
  ];
  const setUp = join(folder, 'set-up.sql');
  writeFileSync(setUp, 'CREATE DATABASE test;\n');
  await promisify(execFile)(mysqld, [...common, '--initialize-insecure', `--init-file=${setUp}`]);

  const port = await freePort();
  const address = [`--port=${port}`, '--bind-address=127.0.0.1', `--socket=${join(folder, 'socket')}`, '--mysqlx=OFF'];
  const server = await startServer(port, mysqld, [...common, ...address]);
  return {
    port,
    user: 'root',
    database: 'test',
    jdbcUrl: `jdbc:mysql://127.0.0.1:${port}/test`,
    async stop() {
      await server.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
