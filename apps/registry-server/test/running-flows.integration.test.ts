import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../../../packages/registry/test/api.ts';
import {
  appendingFlow,
  connection,
  definition,
  group,
  port,
  processor,
} from '../../../packages/registry/test/flows.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { toolPath } from '../../../test/servers/tools.ts';
import { headrace, run, spawnRegistry } from './processes.ts';

const { NIFI_LIB } = process.env;

/** Saves a flow with two levels of versioned groups, then moves the registry and changes only its alias file. */
async function movedRegistry() {
  const folder = temporaryFolder();
  const [data, aliases, out] = ['data', 'registry-aliases.xml', 'out'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  const startOn = (port: number) => {
    writeFileSync(
      aliases,
      `<aliases><alias><internal>HOME</internal><external>http://127.0.0.1:${port}</external></alias></aliases>`,
    );
    return spawnRegistry(['--data', data, '--aliases', aliases, `--port=${port}`]);
  };

  const old = await startOn(await freePort());
  const newPort = await freePort();
  const bucketId = await old.newBucket();
  const inner = await old.newFlow(bucketId, 'inner', appendingFlow('inner'));
  const asNifi1 = { registryUrl: old.url, bucketId, flowId: inner.flowId, version: 1 };
  const middle = await old.newFlow(
    bucketId,
    'middle',
    appendingFlow('middle', { name: 'inner', coordinates: asNifi1 }),
  );
  const asNifi2 = {
    storageLocation: `${old.url}/nifi-registry-api${middle.path}/versions/1`,
    bucketId,
    flowId: middle.flowId,
    version: '1',
  };

  const source = processor('Generate', 'standard.GenerateFlowFile', { 'Custom Text': 'start' });
  const sink = processor(
    'Write',
    'standard.PutFile',
    { Directory: out },
    { autoTerminatedRelationships: ['success', 'failure'] },
  );
  const stub = group('Middle', { versionedFlowCoordinates: asNifi2 });
  const connections = [
    connection(source, { ...port('INPUT_PORT', 'middle-in'), groupId: stub.identifier }, 'success'),
    connection({ ...port('OUTPUT_PORT', 'middle-out'), groupId: stub.identifier }, sink),
  ];
  const outer = await old.newFlow(
    bucketId,
    'outer',
    definition('outer'),
    definition('outer', { processors: [source, sink], processGroups: [stub], connections }),
  );
  expect(await old.stop()).toBe(0);

  const stored = readdirSync(data)
    .map((name) => readFileSync(join(data, name), 'latin1'))
    .join();
  expect(stored).toContain('"storageLocation":"HOME/nifi-registry-api/');
  expect(stored).not.toContain('http://');

  const { url } = await startOn(newPort);
  const properties = (entries: Record<string, string>) =>
    Object.entries(entries)
      .map(([key, value]) => `nifi.stateless.${key}=${value}\n`)
      .join('');
  writeFileSync(
    join(folder, 'flow.properties'),
    properties({ 'registry.url': url, 'flow.bucketId': bucketId, 'flow.id': outer.flowId }),
  );
  writeFileSync(
    join(folder, 'engine.properties'),
    properties({
      'nar.directory': NIFI_LIB ?? folder,
      'working.directory': 'work',
      'sensitive.props.key': 'only-for-this-test',
    }),
  );
  const written = () => readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'));
  return { folder, url, outer, written };
}

const NIFI_FORM = ['-e', 'engine.properties', '-f', 'flow.properties'];
const RESULT = 'start+middle+inner';

it('runs a nested flow after the registry has moved: by properties, by URL, and from a pulled file', async () => {
  const { folder, url, outer, written } = await movedRegistry();
  await headrace(NIFI_FORM, folder);
  await headrace(['run', `${url}/nifi-registry-api${outer.path}/versions/2`], folder);
  await headrace(['registry', 'pull', url, 'main', 'outer', '-o', 'pulled.json'], folder);
  await headrace(['run', 'pulled.json'], folder);
  expect(written()).toEqual([RESULT, RESULT, RESULT]);
});

it('lets real NiFi Stateless run the same flow', async ({ skip }) => {
  if (!NIFI_LIB) return skip('Set NIFI_LIB to the lib folder of NiFi Stateless 2.x.');
  const { folder, written } = await movedRegistry();
  const main = 'org.apache.nifi.stateless.bootstrap.RunStatelessFlow';
  await run(toolPath('java', 'bin', 'java'), ['-XX:TieredStopAtLevel=1', '-cp', `${NIFI_LIB}/*`, main, ...NIFI_FORM], {
    cwd: folder,
    env: {},
  });
  expect(written()).toEqual([RESULT]);
});

it('pushes, lists, imports and pulls from the command line', async () => {
  const folder = temporaryFolder();
  const token = 'the-token-of-this-test';
  const [source, target] = await Promise.all([
    spawnRegistry(['--data', join(folder, 'source')]),
    spawnRegistry(['--data', join(folder, 'target')], { HEADRACE_REGISTRY_ADMIN_TOKEN: token }),
  ]);
  const registry = (...args: string[]) => headrace(['registry', ...args], folder, { HEADRACE_REGISTRY_TOKEN: token });
  writeFileSync(join(folder, 'flow.json'), `\uFEFF${JSON.stringify(appendingFlow('Orders'))}\r\n`);
  await registry('push', source.url, 'team', 'flow.json', '-m', 'First cut');
  expect((await registry('push', source.url, 'team', 'flow.json')).stdout).toMatch(/\/versions\/2\n$/);
  expect((await registry('import', source.url, target.url)).stderr).toContain('Copied 2 versions of 1 flow.');
  expect((await registry('list', target.url, 'team', 'Orders')).stdout).toMatch(
    /^VERSION.*\n2 .*anonymous\n1 .*anonymous +First cut\n$/,
  );
  expect(JSON.parse((await registry('pull', target.url, 'team', 'Orders', '--version', '1')).stdout)).toMatchObject(
    appendingFlow('Orders'),
  );
  await expect(registry('pull', target.url, 'team', 'Order')).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"Orders"'),
  });
});
