import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chainFlow, runChain } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { expect, onTestFinished, test } from 'vitest';

const step = (body, properties = {}) => ({
  type: 'ExecuteScript',
  properties: { 'Script Engine': 'ECMAScript', 'Script Body': body, ...properties },
});
const run = (body, properties = {}, more = {}) =>
  runChain({ steps: [step(body, properties)], inputs: ['é text'], ...more });
const contents = ({ ports }) => ports['1.success'].map(({ content }) => content);

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-script-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('runs a script written for Nashorn', async () => {
  const { ports, logs } = await run(
    `flowFile = session.get();
     if (flowFile != null) {
       var StreamCallback = Java.type("org.apache.nifi.processor.io.StreamCallback");
       var IOUtils = Java.type("org.apache.commons.io.IOUtils");
       var StandardCharsets = java.nio.charset.StandardCharsets;
       flowFile = session.write(flowFile, new StreamCallback(function (input, output) {
         output.write(IOUtils.toString(input, StandardCharsets.UTF_8).toUpperCase().getBytes(StandardCharsets.ISO_8859_1));
       }));
       var names = new java.util.ArrayList();
       for each (var name in flowFile.getAttributes().keySet()) names.add(name);
       flowFile = session.putAllAttributes(flowFile, { names: names.sort().join(), count: names.size() });
       flowFile = session.putAttribute(flowFile, 'greeting', greeting.evaluateAttributeExpressions(flowFile).getValue());
       log.warn('Saw {} of {}', [flowFile.getAttribute('absent'), greeting.value]);
       session.transfer(flowFile, REL_SUCCESS);
     }`,
    { greeting: 'hi ${filename}', 'no variable': 'x', class: 'y' },
  );
  expect(ports['1.success'][0].bytes.toString('latin1')).toBe('É TEXT');
  expect(ports['1.success'][0].attributes).toMatchObject({
    names: 'filename,path,uuid',
    count: '3',
    greeting: 'hi input.dat',
  });
  expect(logs).toContainEqual(expect.objectContaining({ message: 'Saw null of hi ${filename}' }));
  expect(['flowFile' in globalThis, 'getBytes' in String.prototype]).toEqual([false, false]);
});

test('reads lines across chunks, and splits', async () => {
  const long = 'é'.repeat(200_000);
  const script = `const parent = session.get();
    const reader = new java.io.BufferedReader(new java.io.InputStreamReader(session.read(parent), 'UTF-8'));
    for (let line; (line = reader.readLine()) !== null; ) session.transfer(session.write(session.create(parent), line), REL_SUCCESS);
    session.remove(parent);`;
  expect(contents(await run(script, {}, { inputs: [`a\r\n${long}\n\nb\rc`] }))).toEqual(['a', long, '', 'b', 'c']);
});

test('TypeScript, from a UTF-16 file, imports modules', async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'twice.cjs'), 'exports.twice = (text) => text + text;');
  const text = `import { twice } from './twice.cjs';\r\nconst file = session.get();\r\nif (!file) return;\r\nconst text: string = twice(file.text());\r\nsession.transfer(session.write(file, text), REL_SUCCESS);`;
  writeFileSync(join(folder, 'a.ts'), `\ufeff${text}`, 'utf16le');
  expect(contents(await run(null, { 'Script Engine': 'TypeScript', 'Script File': join(folder, 'a.ts') }))).toEqual([
    'é texté text',
  ]);
});

test('is a source when nothing feeds it, and keeps state', async () => {
  const script = `const Scope = Java.type('org.apache.nifi.components.state.Scope');
    const n = Number(context.stateManager.getState(Scope.LOCAL).get('n')) + 1;
    context.stateManager.setState({ n }, Scope.LOCAL);
    session.transfer(session.write(session.create(), (out) => out.write(String(n))), REL_SUCCESS);`;
  const options = { source: true, inputs: [], workDirectory: scratch() };
  expect([contents(await run(script, {}, options)), contents(await run(script, {}, options))]).toEqual([['1'], ['2']]);
});

test('runs SQL through a pool that it finds by name', async () => {
  const services = {
    db: {
      type: 'DBCPConnectionPool',
      properties: { 'Database Connection URL': `jdbc:sqlite:${join(scratch(), 'a.db')}` },
    },
  };
  const script = `const file = session.get();
    const db = context.controllerServiceLookup.getControllerService('db');
    await db.execute('create table if not exists seen (text text)');
    await db.execute('insert into seen values (?)', [file.text()]);
    session.transfer(session.write(file, JSON.stringify(await db.rows('select text from seen'))), REL_SUCCESS);`;
  expect(contents(await run(script, {}, { services, inputs: ["a'", 'b'] }))).toEqual([
    `[{"text":"a'"}]`,
    `[{"text":"a'"},{"text":"b"}]`,
  ]);
});

test.each([
  ['session.get();\nnull.x', /Script Body, line 2: Cannot read/],
  ['session.get();\n\nsession.putAttribute(null, "a", "b")', /line 3: Expected a FlowFile/],
  ['session.get();\nawait 0;\nthrow new Error("late")', /line 3: late/],
  ['\nlet let = 1', /line 2: /],
  ['session.get()', /neither transferred nor removed the FlowFile "input.dat"/],
  ['1', /left its input waiting/],
  ['session.get(); session.rollback()', /rolled its session back/],
  ['Java.type("java.net.Socket")', /has no java.net.Socket/],
  ['for (;;);', /no progress/],
])('%j fails with a clear error', async (script, message) => {
  await expect(run(script, {}, { timeout: script.startsWith('for') ? 200 : undefined })).rejects.toThrow(message);
});

test.each([200, 9000])(
  'a run of %i FlowFiles keeps its order and its transaction, after a rollback too',
  async (count) => {
    const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits', drop: ['original'] };
    const script = step(`const file = session.get();
    globalThis.runs = (globalThis.runs ?? 0) + 1;
    if (runs === 150) throw new Error('only once');
    session.transfer(file, REL_SUCCESS);`);
    const merge = { type: 'MergeContent', properties: { 'Merge Strategy': 'Defragment' }, drop: ['original'] };
    const flow = await chainFlow({ steps: [split, { ...script, next: 'success' }, merge] });
    const dataflow = await loadFlow(flow, { workDirectory: scratch(), log: { level: 'off' } });
    onTestFinished(() => dataflow.close());
    const lines = Array.from({ length: count }, (_, index) => index);
    dataflow.enqueue(lines.join('\n'));
    dataflow.enqueue(lines.join('\n'));
    await expect(dataflow.trigger()).rejects.toThrow('only once');
    const result = await dataflow.trigger();
    expect(result.outputs('3.merged').map(({ content }) => content.text())).toEqual([lines.join('')]);
    await result.acknowledge();
  },
);
