import { join } from 'node:path';
import { runChain } from '@headrace/testing';
import { Content, DataLossError, FlowFile, validateFlow } from 'headrace';
import { installBundles, openStore } from 'headrace/extensions';
import { expect, it, onTestFinished } from 'vitest';
import { startMavenRepository } from '../../../test/servers/maven-repository.ts';
import { finders } from '../../headrace/src/finders.generated.ts';
import { packBundle } from '../src/index.ts';
import { appending, site, step } from './kit.ts';

it('finds bundles in each kind of directory, but not in subdirectories', async () => {
  const { pack, run, configure, path, list } = site();
  configure([], { 'readonly.extensions.directory.a': path('shared') });
  for (const [index, into] of ['lib', 'extensions', 'shared', 'given', 'shared/below'].entries())
    await pack(`com.acme:tools:${index}.0.0`, { into });
  const steps = [0, 1, 2, 3].map((major) => step(`com.acme:tools:${major}.0.0`));
  expect(await run(steps, { extensionDirectories: [path('given')] })).toBe('in 0.0.0 1.0.0 2.0.0 3.0.0');
  expect(list('shared')).toEqual(['below', 'tools-2.0.0.tgz']);
  await expect(run([step('com.acme:tools:^4')])).rejects.toThrow('which is not in');
});

it('gives a bundle the running classes', async () => {
  const { pack, run } = site();
  const source = `import * as sdk from '@headrace/sdk'; globalThis.seenByBundle = sdk;
    ${appending(`typeof (await import('@headrace/java-compat')).compileRegex`)}`;
  await pack('com.acme:tools:1.0.0', { into: 'lib', source });
  delete globalThis.seenByBundle;
  expect(await run([step('com.acme:tools:1.0.0')])).toBe('infunction');
  for (const shared of [FlowFile, Content, DataLossError]) expect(globalThis.seenByBundle[shared.name]).toBe(shared);
});

it('resolves a type without a bundle only when one bundle has it', async () => {
  const { pack, run } = site();
  await pack('com.acme:tools:1.0.0', { into: 'lib' });
  expect(await run([step(undefined, 'Append')])).toBe('in 1.0.0');
  await expect(run([step(undefined, 'Apend')])).rejects.toThrow('Did you mean "Append"?');
  await pack('com.acme:tools:2.0.0', { into: 'lib' });
  await expect(run([step(undefined, 'Append')])).rejects.toThrow(
    'is in com.acme:tools:1.0.0 and in com.acme:tools:2.0.0',
  );
  expect(await run([step(), step('com.acme:tools:2.0.0')])).toBe('in 2.0.0 2.0.0');
});

it('lets the only installed version stand in when offline, with a warning', async () => {
  const { pack, chain } = site();
  await pack('com.acme:tools:1.0.0', { into: 'lib' });
  const { ports, logs } = await runChain(chain([step('com.acme:tools:1.1.0')]));
  expect(ports['1.success'][0].content).toBe('in 1.0.0');
  expect(logs[0].message).toContain('com.acme:tools:1.1.0 is not installed, so com.acme:tools:1.0.0 will stand in');
});

it('sees an archive that was replaced', async () => {
  const { pack, run } = site();
  for (const text of ['a', 'b']) {
    await pack('com.acme:tools:1.0.0', { into: 'lib', source: appending(`'${text}'`) });
    expect(await run([step('com.acme:tools:1.0.0')])).toBe(`in${text}`);
  }
});

it("answers for NiFi's bundles of any version without a request or an expansion", async () => {
  const { pack, run, configure, list } = site();
  const repository = await startMavenRepository();
  configure([repository.url]);
  await pack('com.acme:tools:1.0.0', { into: 'lib' });
  expect(await run([step('org.apache.nifi:nifi-update-attribute-nar:9.9.9', 'UpdateAttribute')])).toBe('in');
  expect(list('work')).toEqual([]);
  await expect(run([step('org.apache.nifi:nifi-hadoop-nar:2.0.0', 'org.apache.nifi.PutHDFS')])).rejects.toThrow(
    /org.apache.nifi.PutHDFS.*Java NAR org.apache.nifi:nifi-hadoop-nar:2.0.0/,
  );
  expect(repository.requests).toEqual([]);
});

it('says that a bundle is a Java NAR, for each type', async () => {
  const { run, write, configure } = site();
  const steps = [step('com.acme:tools:1.0', 'com.acme.One'), step('com.acme:tools:1.0', 'com.acme.Two')];
  write('lib/tools-1.0.nar', 'PK');
  await expect(run(steps)).rejects.toThrow(/com.acme.One is in the Java NAR .*tools-1.0.nar.*com.acme.Two is in/s);
  const repository = await startMavenRepository();
  repository.put('com/acme/tools/1.0/tools-1.0.nar', 'PK');
  configure([repository.url]);
  await expect(run(steps)).rejects.toThrow(/com.acme.One.*only a Java NAR.*com.acme.Two/s);
});

it('refuses a bundle for another SDK, and a type that the bundle lacks', async () => {
  const { pack, run } = site();
  await expect(pack('com.acme:tools:1.0.0', { headrace: { sdk: '^99' } })).rejects.toThrow('needs the SDK >=99.0.0');
  await pack('com.acme:tools:1.0.0', { into: 'lib' });
  await expect(run([step('com.acme:tools:1.0.0', 'Other')])).rejects.toThrow('It has com.acme.Append.');
});

it('downloads dependencies, each in the version that its dependent asks for', async () => {
  const { publish, run, configure, list } = site();
  const { url } = await startMavenRepository();
  for (const major of [1, 2]) {
    await publish(url, `com.acme:base:${major}.1.0`, {
      source: `export const components = [], word = ' base${major}';`,
    });
    await publish(url, `com.acme:tools:${major}.0.0`, {
      source: `import { word } from 'base'; ${appending('word')}`,
      headrace: { bundles: { base: `com.acme:base:^${major}` } },
    });
  }
  configure([url]);
  const steps = [step('com.acme:tools:1.0.0'), step('com.acme:tools:2.0.0')];
  expect(await run(steps)).toBe('in base1 base2');
  expect(list('extensions')).toHaveLength(4);
  configure();
  expect(await run(steps)).toBe('in base1 base2');
});

it('refuses bundles that depend on each other', async () => {
  const { pack } = site();
  await pack('com.acme:tools:1.0.0');
  await pack('com.acme:base:1.0.0', { headrace: { bundles: { tools: 'com.acme:tools:1.0.0' } } });
  await expect(
    pack('com.acme:tools:1.0.0', { headrace: { bundles: { base: 'com.acme:base:1.0.0' } } }),
  ).rejects.toThrow('com.acme:tools:1.0.0 needs com.acme:base:1.0.0 needs com.acme:tools:1.0.0');
});

it('downloads for reporting tasks and parameter providers, but never for validation', async () => {
  const { publish, configure, write, path, options, list } = site();
  const repository = await startMavenRepository();
  for (const kind of ['ReportingTask', 'ParameterProvider']) {
    const source = `import { define${kind} as define } from '@headrace/sdk';
      export const components = [define({ type: 'com.acme.${kind}', summary: '', properties: {}, create: () => ({}) })];`;
    await publish(repository.url, `com.acme:${kind}:1.0.0`, { source });
  }
  configure([repository.url]);
  write('flow.json', JSON.stringify({ flowContents: { identifier: 'root', name: 'Empty' } }));
  const keys = [
    `flow.snapshot.file=${path('flow.json')}`,
    ...['type=ReportingTask', 'bundle=com.acme:ReportingTask:1.0.0', 'frequency=1 min'].map(
      (key) => `reporting.task.a.${key}`,
    ),
    ...['type=ParameterProvider', 'bundle=com.acme:ParameterProvider:1.0.0'].map(
      (key) => `parameter.provider.a.${key}`,
    ),
  ];
  write('flow.properties', keys.map((key) => `nifi.stateless.${key}\n`).join(''));
  const missing = async () =>
    (await validateFlow(path('flow.properties'), options)).filter(({ code }) => code === 'missing-dependency');
  repository.requests.length = 0;
  expect(await missing()).toHaveLength(2);
  expect(repository.requests).toEqual([]);
  expect(await installBundles(path('flow.properties'), options)).toEqual([]);
  expect(list('extensions')).toHaveLength(2);
  expect(await missing()).toEqual([]);
});

it('asks a finder only for flows that need it', async () => {
  const { run, path } = site();
  const { default: replaceText } = await import('../../standard-processors/src/text/replace-text.ts');
  const asked = [];
  finders['org.apache.nifi:found'] = async () => ({
    default: async ({ directories }) => {
      asked.push(directories);
      return [{ kind: 'processor', type: 'UpdateAttribute', load: async () => replaceText }];
    },
  });
  onTestFinished(() => void delete finders['org.apache.nifi:found']);
  expect(await run([step(undefined, 'UpdateAttribute')])).toBe('in');
  expect(asked).toEqual([]);
  const found = { ...step('org.apache.nifi:found:1', 'UpdateAttribute'), properties: { 'Replacement Value': 'found' } };
  expect(await run([found])).toBe('found');
  expect(asked[0]).toEqual([path('lib'), path('extensions')]);
});

it('runs a stock bundle that is packed like any other', async () => {
  const { path, options } = site();
  const { manifest } = await packBundle(
    join(import.meta.dirname, '../../bundle-jolt'),
    path('lib'),
    await openStore({}),
  );
  const jolt = {
    ...step(`headrace:bundle-jolt:${manifest.version}`, 'JoltTransformJSON'),
    properties: { 'Jolt Specification': '[{"operation":"shift","spec":{"a":"b"}}]' },
  };
  const { ports, logs } = await runChain({
    ...options,
    log: {},
    workDirectory: path('work'),
    steps: [jolt],
    inputs: ['{"a":1}'],
  });
  expect([ports['1.success'][0].content, logs]).toEqual(['{"b":1}', []]);
});
