import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DEPENDENCY_GET, DEPLOY_FILE, mavenIn } from '../../../test/servers/maven.ts';
import { startMavenRepository } from '../../../test/servers/maven-repository.ts';
import { site, step, TOOLS } from './kit.ts';

it('agrees with Maven, in both directions', async () => {
  const { pack, publish, configure, run, path } = site();
  const { url } = await startMavenRepository();
  const mvn = mavenIn(path());
  const deploy = async (version: string) => {
    const file = await pack(`com.acme:tools:${version}`);
    const coordinates = ['-DgroupId=com.acme', '-DartifactId=tools', `-Dversion=${version}`, '-Dpackaging=tgz'];
    await mvn(DEPLOY_FILE, `-Dfile=${file}`, '-DrepositoryId=loopback', `-Durl=${url}`, ...coordinates);
  };

  await publish(url, 'com.acme:tools:1.0.0');
  await deploy('2.0.0');
  await deploy('3.0.0-SNAPSHOT');
  await publish(url, 'com.acme:tools:0.9.0');
  const artifact = '-Dartifact=com.acme:tools:[1.0,2.0):tgz';
  await mvn('--strict-checksums', DEPENDENCY_GET, artifact, `-DremoteRepositories=loopback::::${url}`);
  expect(readFileSync(path('local', TOOLS))).toEqual(readFileSync(path('packed/tools-1.0.0.tgz')));

  configure([url]);
  expect(await run([step('com.acme:tools:[2,3)'), step('com.acme:tools:3.0.0-SNAPSHOT')])).toBe(
    'in 2.0.0 3.0.0-SNAPSHOT',
  );
});
