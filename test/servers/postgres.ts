import { execFile, execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './free-port.ts';

const VERSIONS = '/usr/lib/postgresql';

export interface Postgres {
  readonly port: number;
  readonly user: string;
  readonly database: string;
  /** With the user. Any password is accepted. */
  readonly url: string;
  readonly jdbcUrl: string;
  /** Drops every connection and comes back on the same port, with the same data. */
  restart(): Promise<void>;
  /** Also deletes the data. */
  stop(): Promise<void>;
}

/** PostgreSQL refuses to run as root. */
function account(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres']));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts an empty server from Debian's binaries on a free loopback port. */
export async function startPostgres(): Promise<Postgres> {
  if (!existsSync(VERSIONS)) throw new Error('PostgreSQL is not installed: run .ci/install.d/postgres.sh');
  const bin = join(VERSIONS, String(Math.max(...readdirSync(VERSIONS).map(Number))), 'bin');
  const folder = mkdtempSync(join(tmpdir(), 'headrace-postgres-'));
  const owner = account();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const run = async (command: string, ...args: string[]): Promise<void> => {
    await promisify(execFile)(join(bin, command), ['-D', 'data', ...args], { cwd: folder, ...owner });
  };

  const port = await freePort();
  await run('initdb', '--no-sync', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--locale=C.UTF-8');
  await run('pg_ctl', 'start', '--wait', '--log=log', `--options=-p ${port} -h 127.0.0.1 -k ${folder}`);
  return {
    port,
    user: 'postgres',
    database: 'postgres',
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    jdbcUrl: `jdbc:postgresql://127.0.0.1:${port}/postgres`,
    restart: () => run('pg_ctl', 'restart', '--wait', '--log=log', '--mode=fast'),
    async stop() {
      await run('pg_ctl', 'stop', '--wait', '--mode=immediate');
      rmSync(folder, { recursive: true });
    },
  };
}
