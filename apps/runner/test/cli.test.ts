import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { definition, echo, filesIn, moveFiles } from './flows.ts';
import { workspace } from './kit.ts';

const example = (name) => join(import.meta.dirname, '../../../examples/orders', name);

describe('run', () => {
  test('the bundled example writes its report, and leaves nothing behind', async () => {
    const { headrace, read } = workspace();
    const { status, stdout, stderr } = await headrace([
      'run',
      example('flow.json'),
      '--input',
      example('orders.csv'),
      '-p',
      'minimum=200',
    ]);
    expect(stdout.split('\n')).toEqual([
      'Orders of 200 or more',
      'Mon 02 Nov  DE  Harbour Books            222.0',
      'Tue 03 Nov  FR  Northwind Cycles         747.0',
      '',
    ]);
    expect(stderr).toMatch(/^Large orders: 1 FlowFile in, 1 to output ports, 1 transaction committed, .*s\.\n$/);
    expect([status, read('.')]).toEqual([0, {}]);
  });

  test('it drains every file, not only the first batch', async () => {
    const { headrace, read } = workspace({ 'flow.json': await moveFiles(), ...filesIn('in/', 25) });
    expect(await headrace(['run', 'flow.json', '--output', 'none'])).toMatchObject({ status: 0, stdout: '' });
    expect([read('in'), read('out')]).toEqual([{}, filesIn('', 25)]);
  });

  test('inputs come from files and stdin, and leave as JSON lines or as files that never replace one another', async () => {
    const flow = await definition({ steps: [{ type: 'UpdateAttribute', properties: { seen: '${k}' } }] });
    const { headrace, read } = workspace({ 'flow.json.gz': gzipSync(JSON.stringify(flow)), 'a.bin': Buffer.of(255) });
    const args = ['run', 'flow.json.gz', '--input', 'In=a.bin', '--input', '-', '--attribute', 'k=v=w'];
    const { stdout } = await headrace([...args, '--json'], { input: 'é' });
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { port: '1.success', attributes: { filename: 'a.bin', seen: 'v=w', path: './' }, contentBase64: '/w==' },
      { port: '1.success', content: 'é' },
    ]);
    await headrace([...args, '--attribute', 'filename=../x', '--output', 'got']);
    expect(Object.keys(read('got')).map((path) => path.split(/[\\/]/)[0])).toEqual(['1.success', '1.success']);
  });

  test('a flow comes from a URL, and --set takes a value from the environment', async () => {
    const flow = JSON.stringify(await echo('old'));
    const server = createServer((_, response) => response.end(flow));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const args = [
      'run',
      `http://127.0.0.1:${server.address().port}/flow`,
      '--set',
      'GenerateFlowFile:Custom Text=env{TEXT}',
    ];
    expect((await workspace().headrace(args, { env: { TEXT: 'brand new' } })).stdout).toBe('brand new');
  });

  test('SIGTERM ends a continuous run cleanly', async () => {
    const { launch, read, write } = workspace({ 'flow.json': await moveFiles(), 'in/a': 'a', 'out/kept': '' });
    const { child, done } = launch(['run', 'flow.json', '--continuous']);
    await vi.waitFor(() => expect(read('in')).toEqual({}), 30_000);
    write('in/b', '');
    await vi.waitFor(() => expect(read('in')).toEqual({}), 30_000);
    child.kill('SIGTERM');
    expect(await done).toMatchObject({ status: 0, stderr: expect.stringContaining('2 FlowFiles in') });
  });
});

describe("NiFi's form", () => {
  const engine =
    'nifi.stateless.nar.directory=lib\nnifi.stateless.working.directory=work\nnifi.stateless.sensitive.props.key=\n';
  const properties = (...more) =>
    ['flow.snapshot.file=flow.json', ...more].map((line) => `nifi.stateless.${line}\n`).join('');

  test.each([
    [
      [
        'stateless',
        '-e',
        'engine.properties',
        '-f',
        'flow.properties',
        '-p',
        'Kafka Parameter Context:Kafka Brokers=a:1,b:2',
      ],
      {},
    ],
    [['-p', 'Kafka Brokers=a:1,b:2', 'engine.properties', 'flow.properties'], {}],
    [
      [],
      {
        NIFI_STATELESS_ENGINE_CONFIG_FILE: 'engine.properties',
        NIFI_STATELESS_FLOW_CONFIG_FILE: 'flow.properties',
        'Kafka Brokers': 'a:1,b:2',
      },
    ],
  ])('F2, F9: %j keeps the output, and leaves the engine file alone', async (args, env) => {
    const { headrace, read, folder } = workspace({
      'engine.properties': engine,
      'flow.json': await echo('#{Kafka Topic} at #{Kafka Brokers}', { 'Kafka Topic': 'x', 'Kafka Brokers': 'y' }),
      'flow.properties': properties(
        'parameters.kafka=Kafka Parameter Context',
        'parameters.kafka.Kafka Topic=Sensor #Data',
        'reporting.task.stats.name=Stats',
        'reporting.task.stats.type=ControllerStatusReportingTask',
        'reporting.task.stats.bundle=org.apache.nifi:nifi-standard-nar:1.12.1',
        'reporting.task.stats.properties.Show Deltas=false',
        'reporting.task.stats.properties.Reporting Granularity=One Second # a remark',
        'reporting.task.stats.frequency=30 sec',
      ),
    });
    expect(await headrace(args, { env })).toMatchObject({ status: 0, stdout: '' });
    expect(Object.values(read('work/output'))).toEqual(['Sensor #Data at a:1,b:2']);
    expect(readFileSync(join(folder, 'engine.properties'), 'utf8')).toBe(engine);
  });

  test('it triggers once, says what remains, and does not copy what a sink has delivered', async () => {
    const files = {
      'engine.properties': engine,
      'flow.properties': properties(),
      'flow.json': await moveFiles(),
      ...filesIn('in/', 25),
    };
    const { headrace, read, folder } = workspace(files);
    expect((await headrace(['engine.properties', 'flow.properties'])).stderr).toContain('More data remains at GetFile');
    expect([Object.keys(read('out')).length, existsSync(join(folder, 'work'))]).toEqual([10, false]);
  });

  test('F1, F16: a failed trigger exits with 1, and the source file stays', async () => {
    const { headrace, read } = workspace({
      'flow.properties': properties('failure.port.names=2.failure'),
      'flow.json': await moveFiles(),
      'in/a': 'new',
      'out/a': 'old',
    });
    const { status, stderr } = await headrace(['-f', 'flow.properties']);
    expect([status, read('in')]).toEqual([1, { a: 'new' }]);
    expect(stderr).toContain('Rolled back. "a" reached the failure port "2.failure"');
  });
});

describe('errors', () => {
  test.each([
    [['rnu'], 'Did you mean "run"?'],
    [['run'], 'FLOW is missing'],
    [['run', 'flow.json', '--continous'], 'Did you mean "--continuous"?'],
    [['run', 'absent.json'], 'absent.json: error: Cannot read the flow'],
    [['run', 'flow.json', '--timeout', 'soon'], '--timeout cannot be "soon"'],
    [['run', 'flow.json', '--input', 'flow.json'], 'The flow has no input port'],
    [
      ['run', 'flow.json', '--set', 'GenerateFlowFile:Batch Size=many'],
      /flow\.json:\d+:\d+: error: GenerateFlowFile: "Batch Size" cannot be "many"/,
    ],
    [['eval', '${a:toUper()}'], 'toUpper'],
  ])('%j exits with 2, and no stack trace', async (args, message) => {
    const { status, stderr } = await workspace({ 'flow.json': await echo('') }).headrace(args);
    expect([status, stderr]).toEqual([2, expect.not.stringMatching(/^\s+at /m)]);
    expect(stderr).toMatch(message);
  });

  test('validate --json reports every file', async () => {
    const { headrace } = workspace({
      'good.json': await echo(''),
      'cut.json': '{"flowContents":',
      'odd.json': await definition({ steps: [{ type: 'org.example.Odd' }] }),
    });
    const { status, stdout } = await headrace(['validate', 'good.json', 'cut.json', 'odd.json', '--json']);
    const errors = JSON.parse(stdout).filter(({ severity }) => severity === 'error');
    expect([status, errors]).toMatchObject([
      2,
      [
        { file: 'cut.json', code: 'unreadable-flow' },
        { file: 'odd.json', code: 'unknown-type', component: 'org.example.Odd' },
      ],
    ]);
  });
});

test('eval prints the value, or only a newline for null', async () => {
  const { headrace } = workspace();
  expect((await headrace(['eval', '${a:toUpper()}', '--attribute', 'a=b'])).stdout).toBe('B\n');
  expect((await headrace(['eval', '${absent}'])).stdout).toBe('\n');
});

test('components --json lists every type with its former names', async () => {
  const listed = JSON.parse((await workspace().headrace(['components', '--json'])).stdout);
  expect(listed.find(({ type }) => type.endsWith('.ReplaceText'))).toMatchObject({
    kind: 'processor',
    formerTypes: [],
    properties: expect.arrayContaining([{ name: 'Search Value', formerNames: ['Regular Expression'] }]),
  });
});

test('state is shown and cleared', async () => {
  const properties = {
    'Store State': 'Store state locally',
    'Stateful Variables Initial Value': '0',
    count: "${getStateValue('count'):plus(1)}",
  };
  const { headrace } = workspace({
    'flow.json': await definition({ steps: [{ type: 'UpdateAttribute', properties }] }),
  });
  await headrace(['run', 'flow.json', '--input', 'flow.json', '--input', 'flow.json']);
  expect((await headrace(['state', 'show'])).stdout).toMatch(/chain \/ UpdateAttribute\n +count +2\n/);
  await headrace(['state', 'clear', 'flow.json']);
  expect((await headrace(['state', 'show', '--json'])).stdout).toBe('[]\n');
});

test('parked data is counted, listed and replayed', async () => {
  const flow = await definition({ steps: [{ type: 'LogAttribute' }] });
  const disabled = structuredClone(flow);
  disabled.flowContents.processors[0].scheduledState = 'DISABLED';
  const { headrace } = workspace({ 'flow.json': flow, 'disabled.json': disabled, 'a.txt': 'kept' });
  expect((await headrace(['run', 'disabled.json', '--input', 'a.txt'])).stderr).toContain('1 parked');
  expect((await headrace(['parked', 'list'])).stdout).toMatch(/a\.txt +4 B +The processor is disabled/);
  expect((await headrace(['parked', 'replay', 'flow.json'])).stdout).toBe('kept');
  expect((await headrace(['parked', 'list', '--json'])).stdout).toBe('[]\n');
});
