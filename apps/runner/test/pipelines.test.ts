import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { receiver } from '../../../packages/headrace/test/pipeline-kit.ts';
import { workspace } from './kit.ts';

const example = (path) => join(import.meta.dirname, '../../../examples', path);

test('the examples run as their comments say', async () => {
  const { headrace, read } = workspace();
  const run = (name, ...args) => headrace(['run', example(`pipelines/${name}`), ...args]);
  expect(await run('hello.yaml')).toMatchObject({ status: 0, stdout: 'Hello, world!\nHello, Headrace!\n' });
  expect(await run('branches.yaml')).toMatchObject({ status: 0, stdout: '{"customer":"Harbour Books","total":222}\n' });
  expect(Object.values(read('small-orders'))).toEqual(['{"customer":"Corner Shop","total":18.5}\n']);
  expect(await run('dead-letters.ts')).toMatchObject({
    status: 0,
    stdout: '{"count":3,"sum":7}\n{"count":1,"sum":5}\n',
  });
  expect(Object.values(read('rejected'))).toEqual(['three\n']);

  const { port, lines } = await receiver();
  const args = ['run', example('pipelines/http.ts'), '-c', example('pipelines/http-config.yaml')];
  expect(await headrace(args, { env: { HOST: '127.0.0.1', PORT: String(port) } })).toMatchObject({ status: 0 });
  expect(lines()).toEqual(['POST /process {"element":"one"}', 'POST /process {"element":"two"}']);
});

const ECHO =
  'version: 1\nname: Echo\nsource: stdin\nprocessors:\n  - javascript:\n      script: (line) => `${a:none} ${b:none} ${line}`\nsink: stdout\n';

test('--system-property wins over JAVA_OPTS', async () => {
  const { headrace } = workspace({ 'p.yaml': ECHO });
  const options = { input: '1\n2', env: { JAVA_OPTS: '-Xmx1g -Da="two words" -Db=java' } };
  expect(await headrace(['run', 'p.yaml', '--system-property', 'b=flag'], options)).toMatchObject({
    status: 0,
    stdout: 'two words flag 1\ntwo words flag 2\n',
  });
});

test.each(['p.js', 'p.mjs', 'p.mts'])('%s needs no installed package', async (name) => {
  const { headrace } = workspace({
    'package.json': { type: 'module' },
    'double.ts': 'export const double = (n: number) => n * 2;',
    [name]: `import { Sinks, Sources } from 'headrace/pipeline';\nimport { double } from './double.ts';
      export default (stream) => stream.consumeFromSource(Sources.collection(1, 2)).processWith(double).terminateWithSink(Sinks.stdout());`,
  });
  expect(await headrace(['run', name])).toMatchObject({ status: 0, stdout: '2\n4\n' });
});

test('config says where each value came from', async () => {
  const { headrace } = workspace({
    'p.yaml':
      'version: 1\nname: P\nparameters: { a: 1, b: 2 }\nsource: file\nsink:\n  file:\n    dirPath: ${env:OUT:out}\n',
    'c.yaml': 'source:\n  file:\n    path: ${in}\n',
    's.yaml': 'sink:\n  file:\n    delimiter: "<hidden>"\n',
  });
  const args = [
    'config',
    'p.yaml',
    '-c',
    'c.yaml',
    '-cs',
    's.yaml',
    '--system-property',
    'in=in.txt',
    '-p',
    'b=3',
    '--json',
  ];
  const { settings, parameters } = JSON.parse((await headrace(args)).stdout);
  expect([...settings, ...parameters]).toEqual(
    expect.arrayContaining([
      { name: 'source.file.path', value: 'in.txt', origin: 'c.yaml:3:11, system property in' },
      { name: 'sink.file.dirPath', value: 'out', origin: 'p.yaml:7:14, default for environment variable OUT' },
      { name: 'sink.file.delimiter', value: '********', origin: 's.yaml:3:16' },
      { name: 'P:a', value: '1', origin: 'flow' },
      { name: 'P:b', value: '3', origin: '-p' },
    ]),
  );
});

test('a converted flow gives the same output', async () => {
  const { headrace, write } = workspace({ 'orders.csv': readFileSync(example('orders/orders.csv')) });
  write('flow.yaml', (await headrace(['convert', example('orders/flow.json'), '--to', 'yaml'])).stdout);
  expect(await headrace(['convert', 'flow.yaml', '-o', 'flow.json'])).toMatchObject({ status: 0, stdout: '' });
  const outputOf = async (flow) => (await headrace(['run', flow, '--input', 'orders.csv'])).stdout;
  const expected = await outputOf(example('orders/flow.json'));
  expect(expected).not.toBe('');
  expect([await outputOf('flow.yaml'), await outputOf('flow.json')]).toEqual([expected, expected]);
});
