import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CLI, workspace } from './kit.ts';

const example = (name) => readFileSync(join(import.meta.dirname, '../../../examples', name), 'utf8');
const ORDERS = { 'flow.json': example('orders/flow.json'), 'orders.csv': example('orders/orders.csv') };
const RUN = ['run', 'flow.json', '--input', 'orders.csv'];

test('test reports failures with their places, as JUnit too, and holds coverage to a minimum', async () => {
  const tests = ['{ name: good, expect: { Report: 1 } }', '{ name: a <bad> one, expect: { Report: 2 } }'];
  const { headrace, read } = workspace({
    ...ORDERS,
    'a.test.yaml': `version: 1\nflow: flow.json\ninput: { file: orders.csv }\ntests:\n  - ${tests.join('\n  - ')}\n`,
  });
  const all = await headrace(['test', '--junit', 'reports/junit.xml']);
  expect(all).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/✓ good\n {2}✗ a <bad> one {2}a.test.yaml:6:5[^]*1 failed, 1 passed/),
  });
  expect(read('reports')['junit.xml']).toMatch(
    /tests="2" failures="1" errors="0"[^]*name="a &#60;bad&#62; one".*\n.*<failure message="Report: expected 2/,
  );
  expect((await headrace(['test', '-t', 'good'])).status).toBe(0);
  expect(await headrace(['test', '-t', 'good', '--min-coverage', '90'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('not taken    CSV to JSON: failure'),
  });
});

test('a trace shows what each step changed, and follows no more than it is told', async () => {
  const { stdout, stderr } = await workspace(ORDERS).headrace([...RUN, '--trace', '--trace-limit', '2']);
  expect(stdout).toContain('Orders of 100 or more');
  expect(stderr).toMatch(/│ {2}Work out the total → success {2}[\d.]+ m?s\n│ {4}\+ total = "222.0"/);
  expect(stderr).toMatch(/unmatched .* ■ auto-terminated[^]*4 more FlowFiles went untraced/);
});

test('the trace of a failed run is there too, with data as text and no secret', async () => {
  const { headrace, read } = workspace({ ...ORDERS, 'orders.csv': 'a,b\n"<script>hush4711' });
  const { status, stderr } = await headrace(
    [...RUN, '--trace', '--trace-html', 't.html', '--set', 'Work out the total:key=env{KEY}'],
    { env: { KEY: 'hush4711' } },
  );
  const page = read('.')['t.html'];
  expect(status).toBe(1);
  expect(stderr).toMatch(/CSV to JSON → failure .* failure port "Failure"/);
  expect(page).toMatch(/<svg[^]*&#60;script&#62;\*{8}[^]*class="hop failed"/);
  expect(page + stderr).not.toContain('hush4711');
  expect(page).not.toMatch(/ (src|href)=/);
});

test('a dry run starts from the stored state, and does not move it', async () => {
  const { headrace, write, read } = workspace({
    'in/a': 'a',
    'flow.yaml': `version: 1\nname: List\nsteps:\n  - name: List\n    ListFile: { Input Directory: in }\n    routes: { success: Out }\n  - { name: Out, output: {} }\n`,
  });
  const listed = async (...flags) =>
    (await headrace(['run', 'flow.yaml', '--json', ...flags])).stdout.match(/(?<="filename":")\w+/g);
  expect(await listed('--dry-run')).toEqual(['a']);
  expect(Object.keys(read('.')).sort()).toEqual(['flow.yaml', 'in/a']);
  expect(await listed()).toEqual(['a']);
  write('in/b', 'b');
  expect([await listed('--dry-run'), await listed()]).toEqual([['b'], ['b']]);
  expect((await headrace(['run', 'flow.yaml', '--dry-run', '--dead-letter', 'x'])).status).toBe(2);
});

test('--watch runs again when the flow changes, until it is stopped', async () => {
  const hello = example('pipelines/hello.yaml');
  const { launch, write, read } = workspace();
  const flow = (word) => hello.replace('stdout: {}', `file: { dirPath: out/${word} }`);
  write('flow.yaml', flow('first'));
  const { child, done } = launch(['run', 'flow.yaml', '--watch']);
  const ran = (word) =>
    vi.waitFor(() => expect(Object.values(read(`out/${word}`)).join()).toContain('Hello'), { timeout: 25_000 });
  await ran('first');
  write('flow.yaml', flow('second'));
  await ran('second');
  child.kill('SIGTERM');
  expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining('A file has changed.') });
});

test('validate warns of hazards, and sums up a folder', async () => {
  const risky = (password) => `version: 1
name: Risky
source: stdin
processors:
  - InvokeHTTP: { HTTP URL: 'http://example.org', Request Username: me, Request Password: '${password}' }
    routes: { Response: next, Failure: drop }
  - PutFile: { Directory: a }
sink: stdout
`;
  const { headrace } = workspace({
    'flows/orders.json': ORDERS['flow.json'],
    'flows/data.json': '[]',
    'flows/risky.yaml': risky('hush4711'),
    'flows/more/lacking.json': ORDERS['flow.json'].replace('standard.SplitJson', 'standard.SplitAtoms'),
    'kept.yaml': risky('${env:KEY}'),
  });
  const { stdout, stderr } = await headrace(['validate', 'flows']);
  for (const hazard of [
    '"Failure" is auto-terminated',
    'cannot read its data again',
    'shares its transactions',
    '"Request Password" holds a secret',
  ])
    expect(stdout).toContain(hazard);
  expect(stdout).not.toMatch(/orders.json|hush4711/);
  expect(stderr).toMatch(/Of 3 flows:\n +2 {2}would run\n +1 {2}would need a type.*\n.*SplitAtoms \(1\)/);
  const kept = (...flags) => headrace(['validate', 'kept.yaml', ...flags], { env: { KEY: 'hush4711' } });
  expect(await kept()).toMatchObject({ status: 0, stdout: expect.not.stringContaining('clear text') });
  expect((await kept('--strict')).status).toBe(2);
});

test("graph takes the format from the file's name", async () => {
  const { headrace, read } = workspace(ORDERS);
  await headrace(['graph', 'flow.json', '-o', 'a.mmd']);
  expect(read('.')['a.mmd']).toMatch(/flowchart[^]*Keep large orders/);
  expect((await headrace(['graph', 'flow.json'])).stdout).toMatch(/^<svg/);
  expect((await headrace(['graph', 'flow.json', '-o', 'a.png'])).status).toBe(2);
});

test('diff sees through formats, and compares code by its text', async () => {
  const code = example('pipelines/dead-letters.ts');
  const { headrace, write, read } = workspace({ ...ORDERS, 'a.ts': code, 'b.ts': code.replace('a + b', 'a * b') });
  const { stdout: yaml } = await headrace(['convert', 'flow.json', '--to', 'yaml']);
  write('flow.yaml', yaml);
  expect(await headrace(['diff', 'flow.json', 'flow.yaml'])).toMatchObject({ status: 0, stdout: '' });
  write('flow.yaml', yaml.replace('total:ge', 'total:gt'));
  expect(await headrace(['diff', 'flow.json', 'flow.yaml', '--svg', 'a.svg'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('→ ${total:gt'),
  });
  expect(read('.')['a.svg']).toContain('changed: large');
  expect((await headrace(['diff', 'a.ts', 'b.ts'])).stdout).toMatch(/a \* b[^]*\n1 changed\n$/);
});

test('diff is a driver for git', () => {
  const { folder, write } = workspace({
    '.gitattributes': '*.json diff=headrace\n',
    'flow.json': ORDERS['flow.json'],
    'data.json': '[]',
  });
  const git = (...args) =>
    execFileSync('git', ['-c', `diff.headrace.command="${process.execPath}" "${CLI}" diff`, ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { PATH: process.env.PATH },
    });
  git('init');
  git('add', '.');
  expect(git('diff', '--cached')).toMatch(/does not read as a flow[^]*\+ processor "CSV to JSON"/);
  write('flow.json', JSON.stringify(JSON.parse(ORDERS['flow.json'].replace('total:ge', 'total:gt'))));
  expect(git('diff')).toMatch(
    /^headrace diff a\/flow.json b\/flow.json\n~ processor "Keep large orders".*\n.*\n\n1 changed\n/,
  );
});
