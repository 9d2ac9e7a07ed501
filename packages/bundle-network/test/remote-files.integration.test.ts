import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { chainFlow, runChain } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificates } from '../../../test/certificates.ts';
import { startOpenSsh, startVsftpd } from '../../../test/servers/file-servers.ts';
import { LONG_AGO, remoteFolder } from './remote-folder.ts';
import { newFolder } from './sockets.ts';

const named = (filename, content = 'new', more = {}) => ({ content, attributes: { filename, ...more } });
const attribute = (name, outputs = []) => outputs.map(({ attributes }) => attributes[name]);

describe.each([
  ['SFTP', startOpenSsh],
  ['FTP', startVsftpd],
])('%s', (protocol, start) => {
  let server;
  beforeAll(async () => void (server = await start()));
  afterAll(() => server.stop());
  const step = (verb, properties, more?) => ({
    type: verb + protocol,
    properties: { ...server.login, ...properties },
    ...more,
  });
  const put = (properties, inputs) => runChain({ steps: [step('Put', properties)], inputs });

  test('List finds what is new or changed, and Fetch reads it', async () => {
    const folder = remoteFolder(server, {
      'a.csv': 'a',
      'b.txt': 'b',
      '.c.csv': 'c',
      'in/dä ta.csv': 'd',
      'out/e.csv': 'e',
    });
    const filters = { 'Search Recursively': 'true', 'File Filter Regex': '.*\\.csv', 'Path Filter Regex': 'in' };
    const steps = [
      step('List', { 'Remote Path': `${folder.name}/`, ...filters }, { next: 'success' }),
      step('Fetch', { 'Remote File': '${path}/${filename}' }),
    ];
    const workDirectory = newFolder();
    const run = async () => (await runChain({ source: true, steps, workDirectory })).ports['2.success'] ?? [];
    const first = await run();
    expect(first.map(({ content }) => content)).toEqual(['a', 'd']);
    expect(first[1].attributes).toMatchObject({
      filename: 'dä ta.csv',
      path: `${folder.name}/in`,
      'file.size': '1',
      'file.permissions': 'rw-r--r--',
      [`${protocol.toLowerCase()}.remote.port`]: `${server.port}`,
    });
    expect(new Date(first[0].attributes['file.lastModifiedTime'])).toEqual(LONG_AGO);
    expect(await run()).toEqual([]);
    folder.write('a.csv', 'longer');
    folder.write('late.csv', 'late', new Date(1e12));
    expect(attribute('filename', await run())).toEqual(['late.csv', 'a.csv']);
  });

  test('List writes records, and follows links without going round in circles', async () => {
    const [folder, other] = [remoteFolder(server, { a: 'a' }), remoteFolder(server, { b: 'bb' })];
    symlinkSync(other.path, join(folder.path, 'linked'));
    symlinkSync(folder.path, join(other.path, 'back'));
    const properties = {
      'Remote Path': folder.name,
      'follow-symlink': 'true',
      'listing-strategy': 'time-window',
      'Record Writer': 'json',
    };
    const { ports } = await runChain({
      source: true,
      steps: [step('List', properties)],
      services: { json: { type: 'JsonRecordSetWriter' } },
    });
    expect(JSON.parse(ports['1.success'][0].content)).toMatchObject([
      { filename: 'a', path: folder.name, size: 1 },
      { filename: 'b', path: `${folder.name}/linked`, size: 2 },
    ]);
  });

  test('a missing directory is an error, not an empty listing', async () => {
    await expect(runChain({ source: true, steps: [step('List', { 'Remote Path': 'nowhere' })] })).rejects.toThrow(
      /Cannot list .*nowhere/,
    );
  });

  test('Get drains a directory, and skips what it may not read', async () => {
    const folder = remoteFolder(server, { a: 'a', b: '', c: 'c', closed: 'x' });
    chmodSync(join(folder.path, 'closed'), 0);
    const { ports } = await runChain({
      source: true,
      steps: [step('Get', { 'Remote Path': folder.name, 'Max Selects': '2' })],
    });
    expect(attribute('filename', ports['1.success'])).toEqual(['a', 'b', 'c']);
    expect(ports['1.success'][0].attributes).toMatchObject({
      path: `${folder.name}/`,
      'absolute.path': `${folder.path}/`,
    });
    chmodSync(join(folder.path, 'closed'), 0o644);
    expect(folder.contents()).toEqual({ closed: 'x' });
  });

  test('a file is deleted only at the commit, and not if it changed, even within its second', async () => {
    const folder = remoteFolder(server, { same: 'a', grown: 'b' });
    const time = new Date(Date.now() + 3_600_000);
    folder.write('swapped', 'c', time);
    const options = { workDirectory: newFolder(), log: { write() {} } };
    const flow = await loadFlow(
      await chainFlow({ source: true, steps: [step('Get', { 'Remote Path': folder.name })] }),
      options,
    );
    onTestFinished(() => flow.close());
    await flow.run({
      onOutput() {
        expect(folder.contents().same).toBe('a');
        folder.write('grown', 'bb');
        folder.write('swapped', 'C', time);
      },
    });
    expect(folder.contents()).toEqual({ grown: 'bb', swapped: 'C' });
  });

  test('Fetch tells its failures apart, and moves without overwriting', async () => {
    const folder = remoteFolder(server, { a: 'new', closed: 'x', 'done/a': 'old' });
    chmodSync(join(folder.path, 'closed'), 0);
    const properties = {
      'Remote File': `${folder.name}/\${filename}`,
      'Completion Strategy': 'Move File',
      'Move Destination Directory': `${folder.name}/done`,
    };
    const inputs = ['a', 'gone', 'closed', '../x', 'x\r\nDELE a'].map((name) => named(name));
    const { ports } = await runChain({ steps: [step('Fetch', properties)], inputs });
    expect(ports['1.success'][0].content).toBe('new');
    expect(attribute('fetch.failure.reason', ports['1.not.found'])).toEqual(['not.found']);
    expect(ports['1.permission.denied']).toHaveLength(3);
    chmodSync(join(folder.path, 'closed'), 0o644);
    const { closed: _, 'done/a': kept, ...moved } = folder.contents();
    expect([kept, Object.entries(moved)]).toEqual(['old', [[expect.stringMatching(/^done\/.+-a$/), 'new']]]);
  });

  test('a large file goes there and back', async () => {
    const [folder, bytes] = [remoteFolder(server), randomBytes(9_000_001)];
    const steps = [
      step('Put', { 'Remote Path': `${folder.name}/x/y`, 'Create Directory': 'true' }, { next: 'success' }),
      step('Fetch', { 'Remote File': `${folder.name}/x/y/big` }),
    ];
    const { ports } = await runChain({ steps, inputs: [named('big', bytes)] });
    expect(readFileSync(join(folder.path, 'x/y/big')).equals(bytes)).toBe(true);
    expect(ports['2.success'][0].bytes.equals(bytes)).toBe(true);
  });

  test.each([
    ['NONE', 'new', 'success', { a: 'new' }],
    ['REPLACE', 'new', 'success', { a: 'new' }],
    ['IGNORE', 'new', 'success', { a: 'old' }],
    ['RENAME', 'new', 'success', { a: 'old', '1.a': 'new' }],
    ['REJECT', 'new', 'reject', { a: 'old' }],
    ['FAIL', 'new', 'failure', { a: 'old' }],
    ['FAIL', 'old', 'success', { a: 'old' }],
    ['NONE', '', 'reject', { a: 'old' }],
  ])('Put with %s and the content "%s" goes to %s', async (conflict, content, relationship, expected) => {
    const folder = remoteFolder(server, { a: 'old' });
    const { ports } = await put({ 'Remote Path': folder.name, 'Conflict Resolution': conflict }, [named('a', content)]);
    expect([Object.keys(ports), folder.contents()]).toEqual([[`1.${relationship}`], expected]);
  });

  test('no attribute steers Put', async () => {
    const folder = remoteFolder(server, { 'in/keep': 'x' });
    const names = ['../a', '/a', 'sub/a', '..', '..\\a', 'a\0b', 'a\r\nDELE keep'].map((name) =>
      named(name, 'new', { to: '.' }),
    );
    const { ports } = await put({ 'Remote Path': `${folder.name}/in/\${to}` }, [
      ...names,
      named('a', 'new', { to: '..' }),
    ]);
    expect([ports['1.failure'].length, folder.contents()]).toEqual([8, { 'in/keep': 'x' }]);
  });

  test('Put removes the partial uploads of long-dead runs only', async () => {
    const folder = remoteFolder(server, { '.headrace-1.part': 'dead', '.a': 'theirs' });
    folder.write('.headrace-2.part', 'alive', new Date());
    await put({ 'Remote Path': folder.name }, [named('a')]);
    expect(folder.contents()).toEqual({ a: 'new', '.a': 'theirs', '.headrace-2.part': 'alive' });
  });

  test('a file that is got and put back in its place is not deleted', async () => {
    const folder = remoteFolder(server);
    folder.write('a', 'a', new Date());
    const place = { 'Remote Path': folder.name, 'Conflict Resolution': 'FAIL' };
    await runChain({
      source: true,
      steps: [step('Get', { 'Remote Path': folder.name }, { next: 'success' }), step('Put', place)],
    });
    expect(folder.contents()).toEqual({ a: 'a' });
  });

  if (protocol === 'SFTP') {
    test('Put sets permissions and the time', async () => {
      const folder = remoteFolder(server);
      await put(
        {
          'Remote Path': folder.name,
          Permissions: 'rw-rw----',
          'Last Modified Time': '2024-03-05T11:20:30+0100',
          'Temporary Filename': '${filename}.tmp',
        },
        [named('a')],
      );
      expect(statSync(join(folder.path, 'a'))).toMatchObject({ mode: 0o100660, mtime: LONG_AGO });
    });

    test('a marker appears after the large file before it, and that file appears whole', async () => {
      const folder = remoteFolder(server);
      const seen = new Set();
      const look = () => {
        const isMarked = existsSync(join(folder.path, 'done'));
        seen.add(`${isMarked} ${statSync(join(folder.path, 'data'), { throwIfNoEntry: false })?.size}`);
      };
      const timer = setInterval(look, 1);
      const split = { type: 'SplitContent', properties: { 'Byte Sequence': 'ff' }, next: 'splits', drop: ['original'] };
      const name = {
        type: 'UpdateAttribute',
        properties: { filename: "${fragment.index:equals(1):ifElse('data','done')}" },
        next: 'success',
      };
      const inputs = [Buffer.concat([Buffer.alloc(3_000_000), Buffer.from([255, 1])])];
      await runChain({ steps: [split, name, step('Put', { 'Remote Path': folder.name })], inputs }).finally(() =>
        clearInterval(timer),
      );
      look();
      for (const allowed of ['false undefined', 'false 3000000']) seen.delete(allowed);
      expect([...seen]).toEqual(['true 3000000']);
    });

    test('Delete removes files and then their directory, but nothing on a rollback', async () => {
      const folder = remoteFolder(server, { 'in/a': 'a', 'full/a': 'a', 'full/b': 'b' });
      const steps = [step('Delete', {}, { next: 'success' }), step('Delete', { 'Removal Strategy': 'DIRECTORY' })];
      const at = (directory) => [named('a', '', { path: `${folder.name}/${directory}` })];
      await expect(runChain({ steps, inputs: at('full'), failOn: ['failure'] })).rejects.toThrow('is not empty');
      const { ports } = await runChain({ steps, inputs: [...at('in'), ...at('in')] });
      expect(Object.keys(ports)).toEqual(['2.success', '1.not found']);
      expect([existsSync(join(folder.path, 'in')), folder.contents()]).toEqual([
        false,
        { 'full/a': 'a', 'full/b': 'b' },
      ]);
    });
  } else {
    test('ASCII mode keeps line feeds, and commands run around an upload', async () => {
      const folder = remoteFolder(server);
      const mode = { 'Transfer Mode': 'ASCII' };
      const properties = { ...mode, 'Remote Path': folder.name, 'pre.cmd.1': `MKD ${folder.name}/made` };
      const steps = [
        step('Put', properties, { next: 'success' }),
        step('Fetch', { ...mode, 'Remote File': `${folder.name}/a` }),
      ];
      const { ports } = await runChain({ steps, inputs: [named('a', 'one\ntwo\r\n')] });
      expect([folder.contents().a, ports['2.success'][0].content]).toEqual(['one\ntwo\n', 'one\ntwo\n']);
      expect(existsSync(join(folder.path, 'made'))).toBe(true);
    });
  }
});

test('FTP goes over TLS to a trusted server only', async () => {
  const [ours, theirs] = [makeCertificates(), makeCertificates()];
  const server = await startVsftpd(ours.issue('server', { keyType: 'rsa' }));
  onTestFinished(() => (ours.remove(), theirs.remove(), server.stop()));
  const steps = [{ type: 'PutFTP', properties: { ...server.login, 'SSL Context Service': 'tls' } }];
  const trusting = (certificates) =>
    runChain({ steps, services: { tls: certificates.service() }, inputs: [named('a')] });
  expect(Object.keys((await trusting(theirs)).ports)).toEqual(['1.failure']);
  expect(Object.keys((await trusting(ours)).ports)).toEqual(['1.success']);
  expect(readFileSync(join(server.home, 'a'), 'utf8')).toBe('new');
});
