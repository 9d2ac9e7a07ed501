import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { Content } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { Header } from 'tar';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { outputWriter } from '../../apps/runner/src/outputs.ts';
import { sampling } from './damage.ts';

let root, out, names;

// `out` lies deep enough that no name can lead out of `root`, even if the guards fail.
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'paths-'));
  out = join(root, ...'123456789', 'out');
  mkdirSync(out, { recursive: true });
  const parts = fc.array(fc.constantFrom('..', '../', '/..', '.', './', 'a', 'a/', '\\', '\0', ' ', '%2e'), {
    maxLength: 4,
  });
  const random = fc.sample(parts, sampling(60)).map((list) => list.join('').replace(/^\//, 'a/'));
  names = ['good', '..', '../escaped', 'a/../../escaped', '../out-other/escaped', join(root, 'escaped'), ...random];
});
afterEach(() => rmSync(root, { recursive: true }));

function expectConfined() {
  const paths = readdirSync(root, { recursive: true }).map((path) => relative(out, join(root, path)));
  expect(paths.filter((path) => path.startsWith('../') && !/^(\.\.\/)+\.\.$/.test(path))).toEqual([]);
  expect(paths.some((path) => path.includes('good'))).toBe(true);
}

const inputsWith = (attribute) => names.map((name) => ({ content: '{"a":1}', attributes: { [attribute]: name } }));

test.each([
  ['PutFile', 'filename'],
  ['PutFile', 'folder'],
  ['PutParquet', 'filename'],
  ['PutParquet', 'folder'],
])('%s stays in its directory whatever the %s', async (type, attribute) => {
  const properties = { Directory: `${out}/\${folder}`, ...(type === 'PutParquet' && { 'Record Reader': 'json' }) };
  await runChain({
    steps: [{ type, properties }],
    services: { json: { type: 'JsonTreeReader' } },
    inputs: inputsWith(attribute),
  });
  expectConfined();
});

test('FetchFile moves a file only to below its destination', async () => {
  const inputs = inputsWith('folder').map(({ attributes }, at) => {
    writeFileSync(join(out, `${at}`), 'x');
    return { content: '', attributes: { ...attributes, filename: `${at}`, 'absolute.path': out } };
  });
  const properties = { 'Completion Strategy': 'Move File', 'Move Destination Directory': `${out}/\${folder}` };
  await runChain({ steps: [{ type: 'FetchFile', properties }], inputs });
  expectConfined();
});

test("an archive's entries are written only below the directory", async () => {
  const archiveOf = (path) => {
    const archive = Buffer.alloc(2048);
    new Header({ path, type: 'File', size: 1, mode: 0o644, mtime: new Date(0) }).encode(archive);
    return archive;
  };
  await runChain({
    steps: [
      { type: 'UnpackContent', properties: { 'Packaging Format': 'tar' }, next: 'success' },
      { type: 'PutFile', properties: { Directory: `${out}/\${path}` } },
    ],
    inputs: names.map(archiveOf),
  });
  expectConfined();
});

test('--output stays in its directory whatever the port and the filename', async () => {
  const outputOf = (name) => ({ port: name, flowFile: { attribute: () => name, content: Content.from('x') } });
  await outputWriter(out, false)(names.map(outputOf));
  expectConfined();
});
