import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Api, temporaryFolder } from '../../../packages/registry/test/api.ts';
import { definition } from '../../../packages/registry/test/flows.ts';
import { type Postgres, startPostgres } from '../../../test/servers/postgres.ts';
import { spawnRegistry } from './processes.ts';

const CLIENTS = 50;

let postgres: Postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

const setups = [
  { name: 'SQLite alone', replicas: 1, store: () => ['--data', temporaryFolder()] },
  { name: 'two replicas on PostgreSQL', replicas: 2, store: () => ['--database', postgres.url] },
];

const startAll = (replicas: number, args: string[]) =>
  Promise.all(Array.from({ length: replicas }, () => spawnRegistry(args)));
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

async function expectStored(api: Api, path: string, acknowledged: Map<number, string>) {
  const { versionCount } = await api.call('GET', path);
  const versions: { version: number }[] = await api.call('GET', `${path}/versions`);
  expect(versions.map(({ version }) => version).reverse()).toEqual(upTo(versionCount));
  for (const [version, name] of acknowledged)
    expect((await api.call('GET', `${path}/versions/${version}`)).flowContents.name).toBe(name);
}

it.each(setups)('leaves gapless versions when 50 clients commit at once, on $name', async ({ replicas, store }) => {
  const servers = await startAll(replicas, store());
  const { path } = await servers[0]!.newFlow(await servers[0]!.newBucket('gapless'), 'f');
  const acknowledged = new Map<number, string>();
  await Promise.all(
    upTo(CLIENTS).map(async (client) => {
      for (const round of upTo(4)) {
        const name = `${client}/${round}`;
        acknowledged.set(
          (await servers[client % replicas]!.commit(path, definition(name))).snapshotMetadata.version,
          name,
        );
      }
    }),
  );
  expect(acknowledged.size).toBe(CLIENTS * 4);
  for (const server of servers) await expectStored(server, path, acknowledged);

  const contested = { ...definition('x'), snapshotMetadata: { version: acknowledged.size + 1 } };
  const statuses = await Promise.all(
    upTo(CLIENTS).map((client) => servers[client % replicas]!.status('POST', `${path}/versions`, contested)),
  );
  expect(statuses.sort((a, b) => a - b)).toEqual([200, ...Array(CLIENTS - 1).fill(409)]);
  for (const server of servers)
    expect((await server.call('GET', `${path}/versions/latest`)).flowContents.name).toBe('x');
});

it.each(setups)('loses no acknowledged version to kill -9, on $name', async ({ replicas, store }) => {
  const args = store();
  let servers = await startAll(replicas, args);
  const { path } = await servers[0]!.newFlow(await servers[0]!.newBucket('killed'), 'f');
  const acknowledged = new Map<number, string>();
  for (const round of upTo(3)) {
    let commits = 0;
    const clients = upTo(CLIENTS).map(async (client) => {
      for (let attempt = 0; ; attempt++) {
        const name = `${round}/${client}/${attempt}`;
        const { version } = (await servers[client % replicas]!.commit(path, definition(name))).snapshotMetadata;
        expect(acknowledged.has(version)).toBe(false);
        acknowledged.set(version, name);
        if (++commits === 30 * round) await Promise.all(servers.map((server) => server.stop('SIGKILL')));
      }
    });
    for (const result of await Promise.allSettled(clients))
      expect(result).toMatchObject({ reason: { code: expect.stringMatching(/^E(CONN|PIPE)/) } });
    servers = await startAll(replicas, args);
    await expectStored(servers[0]!, path, acknowledged);
  }
  expect(acknowledged.size).toBeGreaterThanOrEqual(180);
});

it('outlives a restart of PostgreSQL, with its bundles', async () => {
  const server = await spawnRegistry(['--database', postgres.url]);
  await server.newBucket('restarted');
  const content = Buffer.alloc(1_500_000, '\0\xff', 'latin1');
  await server.call('PUT', 'maven/restarted/g/a/1/a-1.nar', content);
  await postgres.restart();
  await expect.poll(() => server.status('GET', 'health')).toBe(200);
  expect((await server.send('GET', 'maven/restarted/g/a/1/a-1.nar')).bytes.equals(content)).toBe(true);
  expect(await server.stop()).toBe(0);
});
