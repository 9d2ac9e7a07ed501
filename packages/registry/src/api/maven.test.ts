import { createHash, randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { startApi } from '../../test/api.ts';

const folder = 'maven/main/org/example/tools';
const nar = `${folder}/1.0/tools-1.0.nar`;

async function repository(settings = {}) {
  const api = await startApi(settings);
  await api.newBucket('main');
  return api;
}

it('serves what was published, with checksums and versions, also to NiFi', async () => {
  const api = await repository();
  const content = randomBytes(2_500_000);
  await api.call('PUT', nar, content);
  await api.call('PUT', `${folder}/1.1/tools-1.1.tgz`, 'other');
  expect((await api.send('GET', nar)).bytes.equals(content)).toBe(true);
  expect((await api.send('HEAD', nar)).headers['content-length']).toBe('2500000');
  expect(await api.call('GET', `${nar}.sha1`)).toBe(createHash('sha1').update(content).digest('hex'));
  expect(await api.call('GET', `${folder}/maven-metadata.xml`)).toMatch(
    /<release>1\.1<.*<version>1\.0<.*<version>1\.1</s,
  );
  expect(await api.status('GET', `${folder}/2.0/tools-2.0.nar`)).toBe(404);

  const bundles = await api.call('GET', '/bundles/versions');
  expect(bundles).toMatchObject([{ groupId: 'org.example', artifactId: 'tools', version: '1.0' }]);
  expect((await api.send('GET', `/bundles/${bundles[0].bundleId}/versions/1.0/content`)).bytes.equals(content)).toBe(
    true,
  );
});

it('never changes a release, in any bucket', async () => {
  const api = await repository();
  await api.newBucket('other', { allowBundleRedeploy: true });
  await api.call('PUT', nar, 'first');
  expect(await api.status('PUT', nar, 'first')).toBe(201);
  expect(await api.status('PUT', nar, 'second')).toBe(409);
  expect(await api.status('PUT', nar.replace('main', 'other'), 'second')).toBe(409);
  expect(await api.call('GET', nar)).toBe('first');
});

it('answers the plain name of a snapshot with its newest build', async () => {
  const api = await repository();
  for (const build of ['1', '2'])
    await api.call('PUT', `${folder}/2-SNAPSHOT/tools-2-20270101.10000${build}-${build}.nar`, build);
  expect(await api.call('GET', `${folder}/2-SNAPSHOT/tools-2-SNAPSHOT.nar`)).toBe('2');
});

it('refuses a wrong checksum, a bad path and too large a file', async () => {
  const api = await repository({ maxBundleSize: 10 });
  await api.call('PUT', nar, 'first');
  expect(await api.status('PUT', `${nar}.sha1`, 'abc')).toBe(400);
  expect(await api.status('PUT', 'maven/main/a/..%2F..%2Fb/1/c.nar', 'x')).toBe(400);
  expect(await api.status('PUT', `${folder}/3/tools-3.nar`, 'x'.repeat(11), { 'transfer-encoding': 'chunked' })).toBe(
    413,
  );
  expect(await api.status('GET', `${folder}/3/tools-3.nar`)).toBe(404);
});
