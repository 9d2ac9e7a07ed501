import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { runChain } from '@headrace/testing';
import { Header } from 'tar';
import { expect, it } from 'vitest';
import { startMavenRepository } from '../../../test/servers/maven-repository.ts';
import { site, step, TOOLS } from './kit.ts';

const MANIFEST = {
  format: 1,
  group: 'com.acme',
  artifact: 'tools',
  version: '1.0.0',
  sdk: '*',
  imports: [],
  bundles: {},
  components: [],
};

function tarball(entries, headrace = {}, json = {}) {
  const sound = [
    {
      path: 'package/package.json',
      content: JSON.stringify({ ...json, headrace: headrace && { ...MANIFEST, ...headrace } }),
    },
    { path: 'package/dist/index.cjs', content: '' },
  ];
  const blocks = [...sound, ...entries].flatMap(({ content = '', ...fields }) => {
    const header = new Header({ type: 'File', mode: 0o644, size: content.length, ...fields });
    header.encode();
    return [header.block, Buffer.from(content), Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

const refused = [
  ['an entry above the folder', tarball([{ path: 'package/../../escaped' }]), 'lies outside'],
  ['an entry beside the folder', tarball([{ path: 'other/file' }]), 'lies outside'],
  ['a backslash', tarball([{ path: 'package/..\\escaped' }]), 'lies outside'],
  ['a symbolic link', tarball([{ path: 'package/link', type: 'SymbolicLink', linkpath: 'dist' }]), 'is a link'],
  ['a hard link', tarball([{ path: 'package/link', type: 'Link', linkpath: 'package/package.json' }]), 'is a link'],
  ['a pipe', tarball([{ path: 'package/pipe', type: 'FIFO' }]), 'is not a plain file'],
  ['a huge entry', tarball([{ path: 'package/huge', size: 2 ** 31 }]), 'expands to more than 1 GB'],
  ['a missing end', tarball([]).subarray(0, -30), 'is damaged'],
  ['a web page', Buffer.from('<html>Sign in</html>'), 'is damaged'],
  ['no bytes', Buffer.alloc(0), 'is damaged'],
  ['no manifest', tarball([], null), 'was not made by'],
  ['a later format', tarball([], { format: 2 }), 'has format 2'],
  ['dots in its coordinates', tarball([], { artifact: '..' }), '"headrace.artifact" cannot be'],
];

it.each([...refused, ['other coordinates', tarball([], { version: '2.0.0' }), 'holds another bundle']])(
  'keeps nothing of a download with %s',
  async (_name, archive, message) => {
    const { run, configure, list } = site();
    const repository = await startMavenRepository();
    repository.put(TOOLS, archive);
    configure([repository.url]);
    await expect(run([step('com.acme:tools:1.0.0')])).rejects.toThrow(message);
    expect([list('extensions'), list('work')]).toEqual([[], []]);
  },
);

it('skips such archives in a directory, with a warning each', async () => {
  const { write, pack, chain, list } = site();
  refused.forEach(([, archive], index) => write(`lib/bad-${String(index).padStart(2, '0')}.tgz`, archive));
  await pack('com.acme:tools:1.0.0', { into: 'lib' });
  const { logs } = await runChain(chain([step()]));
  expect(logs.map(({ message }) => message)).toEqual(refused.map(([, , message]) => expect.stringContaining(message)));
  expect(list('work/bundles')).toHaveLength(1);
});

it('runs no install script', async () => {
  const { write, run, path, list } = site();
  const scripts = Object.fromEntries(
    ['preinstall', 'install', 'postinstall'].map((name) => [name, `touch ${path('ran')}`]),
  );
  write('lib/tools-1.0.0.tgz', tarball([], {}, { scripts }));
  await expect(run([step('com.acme:tools:1.0.0')])).rejects.toThrow('It has no types');
  expect(readFileSync(path('work/bundles', list('work/bundles')[0], 'package.json'), 'utf8')).toContain('postinstall');
  expect(existsSync(path('ran'))).toBe(false);
});
