import { runChain } from '@headrace/testing';
import { describe, expect, test } from 'vitest';

const node = process.execPath;
const ECHO_ARGUMENTS = '-p;JSON.stringify(process.argv.slice(1));--';
const stream = (properties, run = {}) =>
  runChain({
    steps: [{ type: 'ExecuteStreamCommand', properties: { 'Command Path': node, ...properties } }],
    inputs: ['text'],
    ...run,
  });

describe('ExecuteStreamCommand', () => {
  test('streams content larger than any pipe through the program', async () => {
    const content = Buffer.alloc(5_000_000, Buffer.from([0, 255, 10]));
    const properties = { 'Command Arguments': '-e;process.stdin.pipe(process.stdout)', 'Output MIME Type': 'a/b' };
    const { ports } = await stream(properties, { inputs: [content] });
    expect(ports['1.output stream'][0].bytes.equals(content)).toBe(true);
    expect(ports['1.original'][0].attributes).toMatchObject({ 'execution.status': '0', 'mime.type': 'a/b' });
  });

  test('reports a status and error output, from a program that reads nothing', async () => {
    const properties = { 'Command Arguments': '-e;"console.error(process.env.WHY);process.exit(3)"', WHY: 'no' };
    const { ports } = await stream(properties, { inputs: [Buffer.alloc(5_000_000)] });
    expect(ports['1.nonzero status'][0].attributes).toMatchObject({
      'execution.status': '3',
      'execution.error': 'no\n',
    });
  });

  test('before NiFi 1.5, the output goes on whatever the status', async () => {
    const properties = { 'Command Path': node, 'Command Arguments': '-e;console.log(1),process.exitCode=3' };
    const bundle = { group: 'org.apache.nifi', artifact: 'nifi-standard-nar', version: '1.4.0' };
    const { ports } = await runChain({
      steps: [{ type: 'ExecuteStreamCommand', properties, options: { bundle } }],
      inputs: [''],
    });
    expect(ports['1.output stream']).toMatchObject([{ content: '1\n', attributes: { 'execution.status': '3' } }]);
  });

  test.each([
    [`${ECHO_ARGUMENTS};"a;b";;$HOME *`, ['a;b', '', '$HOME *']],
    [`${ECHO_ARGUMENTS};--name=\${odd};z`, ['--name=x";y\n', 'z']],
    ['${all}', ['a', 'b']],
  ])('splits %s', async (text, expected) => {
    const attributes = { odd: 'x";y\n', all: `${ECHO_ARGUMENTS};a;b` };
    const { ports } = await stream({ 'Command Arguments': text }, { attributes });
    expect(JSON.parse(ports['1.output stream'][0].content)).toEqual(expected);
  });

  test('takes numbered arguments in order, and cuts an attribute between characters', async () => {
    const { ports } = await stream({
      argumentsStrategy: 'Dynamic Property Arguments',
      'command.argument.10': '"${filename}é"',
      'command.argument.2': '-p',
      'Output Destination Attribute': 'out',
      'Max Attribute Length': '10',
    });
    expect(ports).toMatchObject({ '1.original': [{ content: 'text', attributes: { out: 'input.dat' } }] });
  });

  test('rolls back when the program is missing or hangs', async () => {
    await expect(stream({ 'Command Path': 'no-such-program' })).rejects.toThrow('"no-such-program" was not found');
    await expect(stream({ 'Command Arguments': '-e;setInterval(()=>{},99)' }, { timeout: 300 })).rejects.toThrow(
      /progress/,
    );
  });
});

describe('ExecuteProcess', () => {
  const run = (script, properties = {}) =>
    runChain({
      source: true,
      steps: [
        { type: 'ExecuteProcess', properties: { Command: node, 'Command Arguments': `-e "${script}"`, ...properties } },
      ],
    });

  test('brings in the output, and logs or merges the error output', async () => {
    const script = "console.log('out'); console.error('err')";
    const { ports, logs } = await run(script, { 'Output MIME type': 'a/b' });
    expect(ports['1.success']).toMatchObject([{ content: 'out\n', attributes: { command: node, 'mime.type': 'a/b' } }]);
    expect(logs).toContainEqual(expect.objectContaining({ level: 'warn', message: 'err' }));
    const merged = await run(script, { 'Redirect Error Stream': 'true' });
    expect(merged.ports['1.success'][0].content.split('\n').sort()).toEqual(['', 'err', 'out']);
  });

  test('makes no FlowFile of no output', async () => expect((await run('0')).ports).toEqual({}));

  test('cuts batches at line ends, and loses nothing', async () => {
    const script = "process.stdout.write('a\\nb'); setTimeout(() => process.stdout.write('c\\nd'), 300)";
    const contents = (await run(script, { 'Batch Duration': '20 ms' })).ports['1.success'].map((each) => each.content);
    expect(contents.join('')).toBe('a\nbc\nd');
    expect(contents.slice(0, -1).filter((content) => !content.endsWith('\n'))).toEqual([]);
  });
});
