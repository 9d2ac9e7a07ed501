import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../../../test/servers/free-port.ts';
import { startPostgres } from '../../../test/servers/postgres.ts';
import { definition, putFile } from './flows.ts';
import { workspace } from './kit.ts';

let postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

const patiently = { timeout: 60_000 };

test('a listing source runs on one replica at a time, and the next goes on where it stopped', async () => {
  const steps = [
    { type: 'ListFile', properties: { 'Input Directory': 'in' }, next: 'success' },
    { ...putFile, properties: { Directory: '#{out}' }, drop: ['success', 'failure'] },
  ];
  const flow = await definition({ source: true, steps }, { out: 'out' });
  const { launch, headrace, write, read } = workspace({
    'flow.json': flow,
    'in/a': '',
    'one/.keep': '',
    'two/.keep': '',
  });
  const env = { HEADRACE_STATE_STORE: postgres.url };
  const listedBy = (replica) => Object.keys(read(replica)).filter((name) => !name.startsWith('.'));
  const stored = async () => (await headrace(['state', 'show'], { env })).stdout;
  const start = (name, ...more) => launch(['run', 'flow.json', '--continuous', '-p', `out=${name}`, ...more], { env });

  const one = start('one');
  await expect.poll(stored, patiently).toContain('chain / ListFile');
  const port = await freePort();
  const two = start('two', `--metrics-port=${port}`);
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/ready`)).status, patiently).toBe(200);
  expect(await headrace(['run', 'flow.json'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Another process'),
  });

  one.child.kill('SIGKILL');
  await one.done;
  write('in/b', '');
  await expect.poll(() => listedBy('two'), patiently).toEqual(['b']);
  expect(listedBy('one')).toEqual(['a']);

  await postgres.restart();
  expect(await two.done).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Standing by.*held the state broke/s),
  });
  await headrace(['state', 'clear', 'flow.json'], { env });
  expect(await stored()).toBe('');
});

test('a database that is out of reach stops the start, and its password stays hidden', async () => {
  const steps = [{ type: 'ListFile', properties: { 'Input Directory': '.' } }];
  const url = `postgres://user:the-marked-password@127.0.0.1:${await freePort()}/db`;
  const { status, stderr } = await workspace({ 'flow.json': await definition({ source: true, steps }) }).headrace([
    'run',
    'flow.json',
    '--state-store',
    url,
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot open the state in PostgreSQL')]);
  expect(stderr).not.toContain('marked');
});
