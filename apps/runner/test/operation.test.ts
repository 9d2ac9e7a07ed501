import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../../test/servers/free-port.ts';
import { definition, echo, filesIn, getFile, moveFiles, putFile } from './flows.ts';
import { workspace } from './kit.ts';

const patiently = { timeout: 30_000 };

/** It fails the transaction for a file that is not JSON. */
const checkJson = () =>
  definition({
    source: true,
    failOn: ['failure'],
    steps: [getFile, { type: 'FlattenJson', next: 'success' }, { ...putFile, drop: ['success'] }],
  });

test.each([
  ['--concurrency', '3'],
  ['--workers', '3'],
  ['--workers', '2', '--concurrency', '2'],
])('%s %s moves each file once', async (...flags) => {
  const { headrace, read } = workspace({ 'flow.json': await moveFiles(), ...filesIn('in/', 60) });
  const { status, stderr } = await headrace(['run', 'flow.json', '--output', 'none', ...flags]);
  expect([status, stderr]).toEqual([0, expect.stringContaining(' 60 FlowFiles in, 60 to output ports, ')]);
  expect([read('in'), read('out')]).toEqual([{}, filesIn('', 60)]);
});

test('--workers is refused with the reason where it is not safe', async () => {
  const { headrace } = workspace({ 'echo.json': await echo('x'), 'move.json': await moveFiles(), 'in/a': 'a' });
  expect(await headrace(['run', 'echo.json', '--workers', '2', '--output', 'none'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('GenerateFlowFile: It cannot run with --concurrency or --workers: each copy'),
  });
  expect(await headrace(['run', 'move.json', '--workers', '2'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('give --output DIR'),
  });
});

test.each(['a', 'b', 'c', 'd'])('a failure in any thread fails the run and keeps the file: %s', async (name) => {
  const { headrace, read } = workspace({ 'flow.json': await checkJson(), [`in/${name}`]: 'not JSON' });
  const { status, stderr } = await headrace(['run', 'flow.json', '--workers', '2']);
  expect([status, stderr, read('in')]).toEqual([1, expect.stringContaining('failure port'), { [name]: 'not JSON' }]);
});

test('a dead letter is listed, and replayed', async () => {
  const files = { 'flow.json': await checkJson(), 'mended.json': await moveFiles() };
  const { headrace, read } = workspace({ ...files, 'in/a': '{}', 'in/b': '{', 'in/c': '{}' });
  const { status, stderr } = await headrace(['run', 'flow.json', '--dead-letter', 'dead', '--max-attempts', '1']);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/3 FlowFiles in, .*1 set aside/)]);
  expect([read('in'), read('out')]).toEqual([{}, { a: '{}', c: '{}' }]);
  expect((await headrace(['parked', 'list', '--dead-letter', 'dead'])).stdout).toMatch(/GetFile +b +1 B.*failure port/);
  await headrace(['parked', 'replay', 'mended.json', '--dead-letter', 'dead']);
  expect([read('dead'), read('out').b]).toEqual([{}, '{']);
});

test('metrics add up all threads, probes answer, and SIGTERM stops them all', async () => {
  const port = await freePort();
  const { launch } = workspace({ 'flow.json': await moveFiles(), ...filesIn('in/', 20) });
  const { child, done } = launch([
    'run',
    'flow.json',
    '--continuous',
    '--output=none',
    '--workers=2',
    `--metrics-port=${port}`,
  ]);
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`).then((response) => response.text());
  await expect
    .poll(() => get('/metrics'), patiently)
    .toMatch(/^headrace_processor_received_total\{.*type="PutFile".*\} 20$/m);
  expect(await get('/metrics')).toMatch(/^headrace_transaction_seconds_count\{flow="chain"\} [1-9]/m);
  expect([await get('/live'), await get('/ready')]).toEqual(['live\n', 'ready\n']);
  child.kill('SIGTERM');
  expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining('20 FlowFiles in') });
});

test('spans go to the OpenTelemetry endpoint', async () => {
  const received = [];
  const collector = createServer((request, response) => {
    void buffer(request).then((body) => response.end(void received.push([request.url, body.toString('latin1')])));
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void collector.close());
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_SERVICE_NAME: 'mover',
  };
  await workspace({ 'flow.json': await checkJson(), 'in/a': '{' }).headrace(['run', 'flow.json'], { env });
  expect(received).toEqual([
    ['/v1/traces', expect.stringMatching(/mover.*GetFile.*FlattenJson.*chain.*failure port/s)],
  ]);
});
