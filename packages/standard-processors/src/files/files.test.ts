import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { runChain } from '@headrace/testing';
import { beforeEach, describe, expect, test } from 'vitest';

const HOUR = 3_600_000;
/** Permissions do not bind the superuser. */
const ignoresPermissions = (process.getuid?.() ?? 0) === 0;

let folder;
const at = (...names) => join(folder, ...names);
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'files-'));
  fs.mkdirSync(at('in'));
  return () => {
    fs.chmodSync(at('in'), 0o755);
    fs.rmSync(folder, { recursive: true });
  };
});

function append(name, content, age) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.appendFileSync(at(name), content);
  if (age !== undefined) fs.utimesSync(at(name), new Date(), new Date(Date.now() - age));
}

function filesIn(directory) {
  const entries = fs.readdirSync(at(directory), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(at(directory), path), fs.readFileSync(path, 'utf8')]));
}

const step = (type, properties) => ({ type, properties, options: { penaltyDuration: '0 sec' } });
/** The runs of one test share their state, as restarts do. */
const poll = async (type, properties, more = {}) =>
  (await runChain({ steps: [step(type, properties)], source: true, workDirectory: at('work'), ...more })).ports[
    '1.success'
  ] ?? [];
const names = (flowFiles) => flowFiles.map(({ attributes }) => attributes.filename).sort();
const from = (properties = {}) => ({ 'Input Directory': at('in'), ...properties });

/** Runs `first`, and then appends to in/a before the transaction commits. */
function changingMidway(first, run) {
  const steps = [{ ...first, next: 'success' }, step('LogMessage', { 'Log Message': 'midway' })];
  const log = { write: (entry) => entry.message.includes('midway') && append('in/a', ' and more') };
  return runChain({ steps, log, ...run });
}

describe.each(['GetFile', 'ListFile'])('%s selects', (type) => {
  test.each([
    [{}, 'big deep future old sub'],
    [{ 'Recurse Subdirectories': 'false' }, 'big future old'],
    [{ 'File Filter': 'b.g|ol' }, 'big'],
    [{ 'File Filter': '\\..*' }, ''],
    [{ 'File Filter': '\\..*', 'Ignore Hidden Files': 'false' }, '.hidden'],
    [{ 'Path Filter': 'x' }, 'sub'],
    [{ 'Path Filter': 'x/y' }, 'deep'],
    [{ 'Minimum File Age': '1 hour' }, 'old'],
    [{ 'Maximum File Age': '1 hour' }, 'big deep future sub'],
    [{ 'Minimum File Size': '4 B' }, 'big'],
    [{ 'Maximum File Size': '1 B' }, 'deep future old sub'],
  ])('with %j: %s', async (properties, expected) => {
    for (const name of ['.hidden', 'x/sub', 'x/y/deep']) append(`in/${name}`, 'x');
    append('in/big', 'xxxx');
    append('in/old', 'x', 2 * HOUR);
    append('in/future', 'x', -HOUR);
    expect(names(await poll(type, from(properties))).join(' ')).toBe(expected);
  });

  test('each file once, though a link leads in a circle', async () => {
    append('in/x/a', 'x');
    fs.symlinkSync(at('in'), at('in/x/back'));
    expect(await poll(type, from())).toMatchObject([
      { attributes: { filename: 'a', path: 'x/', 'absolute.path': at('in/x/') } },
    ]);
  });
});

describe('GetFile', () => {
  test('reads in order of name, over several batches, and deletes only what it read', async () => {
    for (const name of ['c', 'a', 'b', '.d']) append(`in/${name}`, name);
    expect((await poll('GetFile', from({ 'Batch Size': '2' }))).map(({ content }) => content)).toEqual(['a', 'b', 'c']);
    expect(filesIn('in')).toEqual({ '.d': '.d' });
  });

  test('keeps a file when the flow fails, or when it changes after it was read', async () => {
    append('in/a', 'one');
    await expect(poll('GetFile', from(), { failOn: ['success'] })).rejects.toThrow('Failure');
    await changingMidway(step('GetFile', from()), { source: true });
    expect(filesIn('in')).toEqual({ a: 'one and more' });
  });

  test('with Keep Source File reads a read-only directory, in every run', async () => {
    append('in/a', 'one');
    fs.chmodSync(at('in'), 0o555);
    const get = async () => names(await poll('GetFile', from({ 'Keep Source File': 'true' })));
    expect([await get(), await get()]).toEqual([['a'], ['a']]);
  });

  test.each(['fail', 'ignore', 'replace'])('loses no file that PutFile puts back, with %s', async (conflict) => {
    append('in/a', 'one');
    const put = step('PutFile', { Directory: at('in'), 'Conflict Resolution Strategy': conflict });
    await runChain({ steps: [{ ...step('GetFile', from()), next: 'success' }, put], source: true });
    expect(filesIn('in')).toEqual({ a: 'one' });
  });
});

describe('ListFile', () => {
  const list = async (properties, more) => names(await poll('ListFile', from(properties), more));

  test.each(['timestamps', 'entities'])('by %s lists what is new, late or changed, once', async (strategy) => {
    const properties = { 'Listing Strategy': strategy };
    for (const name of ['a', 'b']) append(`in/${name}`, 'x');
    await expect(list(properties, { failOn: ['success'] })).rejects.toThrow('Failure');
    expect([await list(properties), await list(properties)]).toEqual([['a', 'b'], []]);
    append('in/late', 'x', 100 * HOUR);
    append('in/b', 'more');
    expect(await list(properties)).toEqual(['b', 'late']);
  });

  test('without tracking lists everything each time', async () => {
    append('in/a', 'x');
    const properties = { 'Listing Strategy': 'none' };
    expect([await list(properties), await list(properties)]).toEqual([['a'], ['a']]);
  });

  test('does not list a file again when a filter changes', async () => {
    for (const name of ['a', 'b']) append(`in/${name}`, 'x');
    expect([await list({ 'File Filter': 'a' }), await list({ 'File Filter': 'a|b' })]).toEqual([['a'], ['b']]);
  });

  test('can start from a time window', async () => {
    append('in/old', 'x', 4 * HOUR);
    append('in/new', 'x');
    const properties = { 'Listing Strategy': 'entities', 'Entity Tracking Initial Listing Target': 'window' };
    expect([await list(properties), await list(properties)]).toEqual([['new'], []]);
  });

  test.each([
    ['true', 'rw-r-----'],
    ['false', undefined],
  ])('with Include File Attributes %s gives the permissions %s', async (include, permissions) => {
    append('in/a', 'four');
    fs.chmodSync(at('in/a'), 0o640);
    const [{ attributes }] = await poll('ListFile', from({ 'Include File Attributes': include }));
    expect([attributes['file.size'], attributes['file.permissions']]).toEqual(['4', permissions]);
  });

  test('writes records', async () => {
    append('in/a', 'four');
    const services = { writer: { type: 'JsonRecordSetWriter' } };
    const [{ content }] = await poll('ListFile', from({ 'Record Writer': 'writer' }), { services });
    expect(JSON.parse(content)).toMatchObject([{ filename: 'a', path: at('in'), size: 4, directory: false }]);
  });
});

describe('FetchFile', () => {
  const DELETE = { 'Completion Strategy': 'Delete File' };
  const moving = (more) => ({ 'Completion Strategy': 'Move File', 'Move Destination Directory': at('done'), ...more });
  const input = (more) => ({ inputs: [''], attributes: { 'absolute.path': at('in'), filename: 'a', ...more } });
  const fetch = (properties, attributes, more) =>
    runChain({ steps: [step('FetchFile', properties)], ...input(attributes), ...more });
  const route = async (properties, attributes) => Object.keys((await fetch(properties, attributes)).ports).join();
  beforeEach(() => append('in/a', 'new'));

  test.each([
    [{}, { a: 'new' }],
    [DELETE, {}],
  ])('with %j leaves %j', async (properties, left) => {
    expect((await fetch(properties)).ports['1.success'][0].content).toBe('new');
    expect(filesIn('in')).toEqual(left);
  });

  test.each([
    ['Rename', '1.success', ['new', 'old'], {}],
    ['Replace File', '1.success', ['new'], {}],
    ['Keep Existing', '1.success', ['old'], {}],
    ['Fail', '1.failure', ['old'], { a: 'new' }],
  ])('moves onto a name that is taken with %s', async (conflict, port, moved, left) => {
    append('done/a', 'old');
    expect(await route(moving({ 'Move Conflict Strategy': conflict }))).toBe(port);
    expect([Object.values(filesIn('done')).sort(), filesIn('in')]).toEqual([moved, left]);
  });

  test.each(['Delete File', 'Move File'])('does not %s after a failure or a change', async (completion) => {
    const properties = moving({ 'Completion Strategy': completion });
    await expect(fetch(properties, {}, { failOn: ['success'] })).rejects.toThrow('Failure');
    await changingMidway(step('FetchFile', properties), input());
    expect(filesIn('in')).toEqual({ a: 'new and more' });
  });

  test('logs a missing file at the chosen level, and fails a directory', async () => {
    const { ports, logs } = await fetch({ 'File not Found Log Level': 'WARN' }, { filename: 'b' });
    expect(Object.keys(ports)).toEqual(['1.not.found']);
    expect(logs.filter(({ message }) => message.includes('Could not fetch'))).toMatchObject([{ level: 'warn' }]);
    expect(await route({ 'File to Fetch': at('in') })).toBe('1.failure');
  });

  test('follows no .. from an attribute', async () => {
    expect(await route({}, { filename: '../in/a' })).toBe('1.failure');
    expect(await route(moving({ 'Move Destination Directory': at('done/${to}') }), { to: '../up' })).toBe('1.failure');
    expect(filesIn('.')).toEqual({ 'in/a': 'new' });
  });

  test.skipIf(ignoresPermissions)('turns away a file that it could not delete', async () => {
    fs.chmodSync(at('in'), 0o555);
    expect([await route(DELETE), await route({})]).toEqual(['1.permission.denied', '1.success']);
  });
});

describe('PutFile', () => {
  const run = (properties, attributes = {}) =>
    runChain({
      steps: [step('PutFile', { Directory: at('in'), ...properties })],
      inputs: ['new'],
      attributes: { filename: 'a', ...attributes },
    });
  const put = async (properties, attributes) => Object.keys((await run(properties, attributes)).ports).join();

  test.each([
    ['replace', 'old', '1.success', 'new'],
    ['ignore', 'old', '1.success', 'old'],
    ['fail', 'old', '1.failure', 'old'],
    ['fail', 'new', '1.success', 'new'],
  ])('with %s and the %s content there goes to %s', async (conflict, before, port, after) => {
    append('in/a', before);
    expect(await put({ 'Conflict Resolution Strategy': conflict })).toBe(port);
    expect(filesIn('in')).toEqual({ a: after });
  });

  test('creates directories only if it may', async () => {
    expect(await put({ Directory: at('in/x/y'), 'Create Missing Directories': 'false' })).toBe('1.failure');
    expect(await put({ Directory: at('in/x/y') })).toBe('1.success');
    expect(filesIn('in')).toEqual({ 'x/y/a': 'new' });
  });

  test('holds to the Maximum File Count', async () => {
    const ports = [];
    for (const filename of ['a', 'b', 'a']) ports.push(await put({ 'Maximum File Count': '1' }, { filename }));
    expect([ports, filesIn('in')]).toEqual([['1.success', '1.failure', '1.success'], { a: 'new' }]);
  });

  test('follows no path from an attribute', async () => {
    expect(await put({}, { filename: 'x/a' })).toBe('1.failure');
    expect(await put({ Directory: at('in/${to}') }, { to: '..' })).toBe('1.failure');
    expect(await put({ Directory: '${unset}' })).toBe('1.failure');
    expect(filesIn('.')).toEqual({});
  });

  test('sets the time, permissions and owners', async () => {
    const [uid, gid] = ignoresPermissions ? [1234, 2345] : [process.getuid(), process.getgid()];
    const time = { 'Last Modified Time': '2024-03-05T10:20:30+0100' };
    await put({ Directory: at('in/x'), Permissions: 'rw-r-----', Owner: `${uid}`, Group: `${gid}`, ...time });
    const mtimeMs = Date.parse('2024-03-05T09:20:30Z');
    expect(fs.statSync(at('in/x/a'))).toMatchObject({ mode: 0o100640, uid, gid, mtimeMs });
    expect(fs.statSync(at('in/x')).mode & 0o777).toBe(0o750);
  });

  test('delivers with a warning when the owner is no local account', async () => {
    const { logs } = await run({ Owner: 'no-such-account' });
    expect(logs.map(({ message }) => message).join()).toContain('Could not set Owner');
    expect(filesIn('in')).toEqual({ a: 'new' });
  });
});

describe('TailFile', () => {
  const LOG = 'in/app.log';
  const ROLLING = { 'Rolling Filename Pattern': '${filename}.log.*' };
  const tail = async (properties = {}, more = {}) =>
    (await poll('TailFile', { 'Files to Tail': at(LOG), ...properties }, more)).map(({ content }) => content).join('');
  const many = (more) => ({
    'Tailing Mode': 'Multiple files',
    'Base Directory': at('in'),
    'Files to Tail': '.*\\.log',
    ...more,
  });

  test('reads whole lines once, and again after a failure', async () => {
    append(LOG, 'one\ntw');
    expect([await tail(), await tail()]).toEqual(['one\n', '']);
    append(LOG, 'o\r\nthree\r');
    await expect(tail({}, { failOn: ['success'] })).rejects.toThrow('Failure');
    expect(await poll('TailFile', { 'Files to Tail': at(LOG) })).toMatchObject([
      { content: 'two\r\n', attributes: { filename: 'app.4-9.log', 'tailfile.original.path': at(LOG) } },
    ]);
  });

  test.each([
    ['Beginning of Time', 'rolled\nnow\n'],
    ['Beginning of File', 'now\n'],
    ['Current Time', ''],
  ])('starts at the %s', async (start, expected) => {
    const properties = { ...ROLLING, 'Initial Start Position': start };
    append(`${LOG}.1`, 'rolled\n', HOUR);
    append(LOG, 'now\n');
    expect(await tail(properties)).toBe(expected);
    append(LOG, 'later\n');
    expect(await tail(properties)).toBe('later\n');
  });

  test('reads a file that appears later from its beginning', async () => {
    const properties = { 'Initial Start Position': 'Current Time' };
    await tail(properties);
    append(LOG, 'one\n');
    expect(await tail(properties)).toBe('one\n');
  });

  test.for(['one\n', 'half a line', ''])(
    'finishes a renamed file that held %j, with no pattern',
    async (held, { skip }) => {
      append(LOG, held);
      if (fs.statSync(at(LOG)).birthtimeMs === 0) skip('The file system keeps no time of creation.');
      const first = await tail();
      append(LOG, 'two\nend');
      fs.renameSync(at(LOG), at('in/other'));
      append(LOG, 'three\n');
      expect([first + (await tail()), await tail()]).toEqual([`${held}two\nendthree\n`, '']);
    },
  );

  test('does not take a new file for an empty one that was deleted', async () => {
    append(LOG, '');
    await tail();
    await new Promise((resolve) => setTimeout(resolve, 20));
    fs.rmSync(at(LOG));
    append('in/other', 'unrelated\n');
    append(LOG, 'one\n');
    expect(await tail()).toBe('one\n');
  });

  test('follows two copy-and-truncate rollovers between polls', async () => {
    append(LOG, 'one\n');
    await tail(ROLLING);
    append(`${LOG}.2`, 'one\ntwo\n', 2000);
    append(`${LOG}.1`, 'three\n', 1000);
    fs.writeFileSync(at(LOG), 'four, which is longer\n');
    expect([await tail(ROLLING), await tail(ROLLING)]).toEqual(['two\nthree\nfour, which is longer\n', '']);
  });

  test('stays with a rolled file for the Post-Rollover Tail Period', async () => {
    const properties = { ...ROLLING, 'Post-Rollover Tail Period': '1 hour' };
    append(LOG, 'one\n');
    await tail(properties);
    fs.renameSync(at(LOG), at(`${LOG}.1`));
    append(LOG, 'new\n');
    append(`${LOG}.1`, 'two\n');
    expect(await tail(properties)).toBe('two\n');
    append(`${LOG}.1`, 'three\n', 2 * HOUR);
    expect(await tail(properties)).toBe('three\nnew\n');
  });

  test('waits at a NUL', async () => {
    const properties = { 'Reread on NUL Encountered': 'true' };
    append(LOG, 'one\nt\0\0\n');
    expect(await tail(properties)).toBe('one\n');
    fs.writeFileSync(at(LOG), 'one\ntwo\n');
    expect(await tail(properties)).toBe('two\n');
  });

  test('holds back the last message, up to the Max Buffer Size', async () => {
    const properties = { 'Line Start Pattern': '\\d', 'Max Buffer Size': '20 B' };
    append(LOG, '1 a\n b\n2 c\n d\n');
    expect(await tail(properties)).toBe('1 a\n b\n');
    append(LOG, ' and a long line too\n');
    expect(await tail(properties)).toBe('2 c\n d\n and a long line too\n');
  });

  test('finds recent files by pattern, and below only if asked', async () => {
    for (const name of ['a.log', 'b.txt', 'x/c.log']) append(`in/${name}`, `${name}\n`);
    append('in/old.log', 'old\n', 25 * HOUR);
    expect([await tail(many()), await tail(many({ 'Recursive Lookup': 'true' }))]).toEqual(['a.log\n', 'x/c.log\n']);
  });

  test('keeps the position of a file that passes the Maximum Age', async () => {
    append(LOG, 'one\n');
    await tail(many());
    append(LOG, '', 25 * HOUR);
    await tail(many());
    append(LOG, 'two\n');
    expect(await tail(many())).toBe('two\n');
  });
});
