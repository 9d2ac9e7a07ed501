import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runComponent } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { openStore } from 'headrace/extensions';
import { expect, it } from 'vitest';
import addTax from '../../../examples/bundle/src/add-tax.ts';
import fixedTaxRates from '../../../examples/bundle/src/fixed-tax-rates.ts';
import { startMavenRepository } from '../../../test/servers/maven-repository.ts';
import { startApi } from '../../registry/test/api.ts';
import { initBundle, packBundle } from '../src/index.ts';
import { appending, site, step, TOOLS } from './kit.ts';

const EXAMPLE = join(import.meta.dirname, '../../../examples/bundle');

async function packAndProcess({ path, options }, folder: string, input: string) {
  await packBundle(folder, path('lib'), await openStore(options));
  const flow = await loadFlow(join(folder, 'flow.json'), options);
  const [{ flowFile }] = await flow.process(input);
  await flow.close();
  return flowFile.content.text();
}

it('creates a project that packs and runs, and overwrites nothing', async () => {
  const here = site();
  initBundle(here.path('hello'), 'org.acme');
  expect(await packAndProcess(here, here.path('hello'), 'world')).toBe('Hello, world!');
  expect(() => initBundle(here.path('hello'))).toThrow('exists already');
});

it('runs the example, packed and in the test kit', async () => {
  expect(await packAndProcess(site(), EXAMPLE, '{"country":"de","cents":1000}')).toBe(
    '{"country":"de","cents":1000,"tax":190}',
  );
  const { routed } = await runComponent(addTax, {
    properties: { 'Tax Rates': 'rates' },
    services: { rates: { type: fixedTaxRates, properties: { de: '19' } } },
    inputs: ['{"country":"xx","cents":1}', 'no JSON'],
  });
  expect(routed).toMatchObject({ failure: { length: 2 } });
});

it('packs assets, and libraries either compiled in or copied', async () => {
  const { write, pack, run } = site();
  const library = (folder, code, dependencies = {}) => {
    write(`tools/node_modules/${folder}/package.json`, JSON.stringify({ dependencies }));
    write(`tools/node_modules/${folder}/index.js`, `module.exports = ${code};`);
  };
  library('compiled', `' compiled'`);
  library('copied', `require('inner') + require('fs').readFileSync(__dirname + '/data')`, { inner: '*' });
  library('inner', `' inner'`, { copied: '*' });
  write('tools/node_modules/copied/data', ' data');
  write('tools/assets/word.txt', ' asset');
  const source = `import { readFileSync } from 'node:fs'; import compiled from 'compiled'; import copied from 'copied';
    ${appending(`compiled + copied + readFileSync(new URL('../assets/word.txt', import.meta.url))`)}`;
  await pack('com.acme:tools:1.0.0', { into: 'lib', source, json: { bundleDependencies: ['copied'] } });
  expect(await run([step('com.acme:tools:1.0.0')])).toBe('in compiled inner data asset');
});

it.each([
  [{ source: 'export const = 1;' }, /src\/index.ts:1:14: error/],
  [{ source: `export * from '@headrace/engine';` }, 'cannot import @headrace/engine'],
  [{ source: 'export const other = 1;' }, 'must export `components`'],
  [{ source: `throw new Error('no licence');` }, 'failed to load'],
  [{ headrace: { bundels: {} } }, 'Did you mean "bundles"?'],
  [{ headrace: { bundles: { base: 'com.acme:base:1' } } }, 'needs the bundle com.acme:base:1'],
])('explains why a project does not pack', async (project, message) => {
  const { pack, list } = site();
  await expect(pack('com.acme:tools:1.0.0', project)).rejects.toThrow(message);
  expect(list('packed')).toEqual([]);
});

it('finishes an interrupted publication, and never changes a release', async () => {
  const { publish, path } = site();
  const repository = await startMavenRepository();
  repository.intercept = ({ url }, response) => url.endsWith('.sha1') && response.writeHead(403).end();
  await expect(publish(repository.url, 'com.acme:tools:1.0.0')).rejects.toMatchObject({
    cause: { message: expect.stringContaining('403') },
  });
  repository.intercept = undefined;
  await publish(repository.url, 'com.acme:tools:1.0.0');
  expect(repository.files.size).toBe(12);
  const packed = readFileSync(path('packed/tools-1.0.0.tgz'));
  await expect(publish(repository.url, 'com.acme:tools:1.0.0', { source: appending('1') })).rejects.toMatchObject({
    cause: { message: expect.stringContaining('Raise the version') },
  });
  expect(repository.files.get(TOOLS)).toEqual(packed);
});

it("publishes to Headrace's registry, and downloads from it", async () => {
  const { publish, configure, run } = site();
  const api = await startApi();
  await api.newBucket('bundles');
  const url = `${api.url}/maven/bundles`;
  for (const version of ['1.0.0', '1.0.0', '1.1.0', '2.0.0-SNAPSHOT']) await publish(url, `com.acme:tools:${version}`);
  configure([url]);
  expect(await run([step('com.acme:tools:^1'), step('com.acme:tools:2.0.0-SNAPSHOT')])).toBe('in 1.1.0 2.0.0-SNAPSHOT');
});
