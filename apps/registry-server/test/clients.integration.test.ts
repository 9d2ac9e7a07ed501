import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../packages/registry/test/api.ts';
import { ordersFlow } from '../../../packages/registry/test/flows.ts';
import { makeCertificates } from '../../../test/certificates.ts';
import { toolPath } from '../../../test/servers/tools.ts';
import { pathTo, run, spawnRegistry } from './processes.ts';

const PASSWORD = 'the-password-of-this-test';
const TOKEN = 'the-token-of-this-test';
const QUICK_JVM = '-XX:TieredStopAtLevel=1';

it.each([false, true])('serves nipyapi, with a login: %s', async (secured) => {
  const folder = temporaryFolder();
  const { server, ca, remove } = makeCertificates();
  onTestFinished(remove);
  const { url } = await spawnRegistry(
    ['--data', folder, ...(secured ? ['--tls-cert', server.certFile, '--tls-key', server.keyFile] : [])],
    secured ? { HEADRACE_REGISTRY_ADMIN_PASSWORD: PASSWORD } : {},
  );
  const files = ([1, 2] as const).map((stage) => {
    const file = join(folder, `${stage}.json`);
    writeFileSync(
      file,
      JSON.stringify({
        ...ordersFlow(stage),
        snapshotMetadata: { version: stage, bucketIdentifier: 'other', flowIdentifier: 'other' },
      }),
    );
    return file;
  });
  const args = [pathTo('clients/nipyapi_check.py'), url, ...files, ...(secured ? [PASSWORD, ca.certFile] : [])];
  expect((await run('python3', args, { env: { ...process.env, PYTHONPATH: toolPath('nipyapi') } })).stdout).toBe(
    'ok\n',
  );
});

it.each(['1.28.1', '2.3.0'])("serves NiFi's Java client %s", async (version) => {
  const api = await spawnRegistry(['--data', temporaryFolder()]);
  await api.newBucket('nars');
  await api.call('PUT', 'maven/nars/org/example/tools/1/tools-1.nar', 'bytes');
  const classPath = toolPath(`nifi-registry-client-${version}`, 'lib', '*');
  const { stdout } = await run(toolPath('java', 'bin', 'java'), [
    QUICK_JVM,
    '-cp',
    classPath,
    pathTo('clients/JavaClientCheck.java'),
    api.url,
  ]);
  expect(stdout.trim().split('\n')).toEqual([
    'can write: true',
    'count: 2',
    'item: Orders',
    'listed: comment 2',
    'listed: comment 1',
    'first: step 1',
    'latest: step 2',
    'difference: NAME_CHANGED',
    'user: anonymous',
    'bundle: bytes',
    'deleted: Orders',
  ]);
});

it('lets mvn deploy with a token, fetch, and never change a release', async () => {
  const cwd = temporaryFolder();
  const api = (await spawnRegistry(['--data', cwd], { HEADRACE_REGISTRY_ADMIN_TOKEN: TOKEN })).as(TOKEN);
  await api.newBucket('nars');
  const repository = `${api.url}/maven/nars`;
  // The installed plug-ins are the only other repository, so that Maven reaches no network.
  writeFileSync(
    join(cwd, 'settings.xml'),
    `<settings>
      <localRepository>${cwd}/local</localRepository>
      <servers><server><id>registry</id><username>token</username><password>${TOKEN}</password></server></servers>
      <mirrors><mirror><id>plugins</id><mirrorOf>*,!registry</mirrorOf><url>file://${toolPath('maven-plugins')}</url></mirror></mirrors>
    </settings>`,
  );
  const mvn = (...args: string[]) =>
    run('mvn', ['-B', '-q', '-s', 'settings.xml', '-gs', 'settings.xml', ...args], {
      cwd,
      env: { ...process.env, MAVEN_OPTS: QUICK_JVM },
    });
  const deploy = (version: string, content: string) => {
    writeFileSync(join(cwd, 'tools.nar'), content);
    const coordinates = ['-DgroupId=org.example', '-DartifactId=tools', `-Dversion=${version}`, '-Dpackaging=nar'];
    return mvn(
      'org.apache.maven.plugins:maven-deploy-plugin:3.1.1:deploy-file',
      '-Dfile=tools.nar',
      '-DrepositoryId=registry',
      `-Durl=${repository}`,
      ...coordinates,
    );
  };

  await deploy('1.0', 'release');
  await expect(deploy('1.0', 'changed')).rejects.toMatchObject({ stdout: expect.stringContaining('409') });
  await deploy('2.0-SNAPSHOT', 'snapshot');
  expect(await api.call('GET', 'maven/nars/org/example/tools/2.0-SNAPSHOT/tools-2.0-SNAPSHOT.nar')).toBe('snapshot');
  await mvn(
    'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:get',
    '-Dartifact=org.example:tools:1.0:nar',
    `-DremoteRepositories=registry::::${repository}`,
  );
  expect(readFileSync(join(cwd, 'local/org/example/tools/1.0/tools-1.0.nar'), 'utf8')).toBe('release');
});
