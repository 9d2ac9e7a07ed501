import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipelineSchema } from '@headrace/pipeline/json-schema';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { compareFlows, convertFlow } from '../src/convert/index.ts';
import { openFlow, stockComponents } from '../src/index.ts';
import { bench } from './pipeline-kit.ts';

const EVERYTHING = `version: 1
name: Everything
nifi: 1.23.2
parameterContexts:
  Base:
    parameters:
      token:
        sensitive: true
  Own:
    inherits: [ Base ]
    parameters:
      empty: null
      zero: '007'
parameterContext: Own
variables:
  dir: in
resources:
  - name: Reader
    CSVReader: {}
steps:
  - GetFile:
      Input Directory: \${dir}
    cron: 0 0 * * * ?
    routes:
      success: [ { to: Inner, port: a }, { to: Inner, port: b, name: late, expiration: 5 min } ]
  - name: Inner
    group:
      concurrency: SINGLE_FLOWFILE_PER_NODE
      steps:
        - name: a
          input: {}
          to: Funnel
        - name: b
          input: {}
          to: Funnel
        - name: Funnel
          funnel: {}
          to: Twin
        - name: Twin
          org.example.Custom:
            Note: \${{ $ }}{env:NOT_OURS}
          bundle: org.example:custom:1.0.0
          retry:
            relationships: [ failure ]
            count: 3
          routes:
            failure: [ Twin, drop ]
            success: Twin 2
        - name: Twin
          id: Twin 2
          ConvertRecord:
            Record Reader: Reader
          disabled: true
          routes:
            success: drop 2
        - name: drop
          id: drop 2
          output: {}
    routes:
      drop 2: Remote
  - name: Remote
    remote-group:
      urls:
        - https://example.org/nifi
      inputs:
        - name: In
          targetId: abc
`;

async function converted(source, to, options?) {
  const { text, notes } = await convertFlow(source, to, options);
  return { text, notes, file: bench().write(`flow.${to}`, text) };
}

const changes = async (before, after, options?) =>
  (await compareFlows(await openFlow(before), await openFlow(after, options))).changes;

const flowWith = (type, properties, more = {}) => ({
  flowContents: {
    identifier: 'root',
    name: 'Flow',
    processors: [{ identifier: 'p', name: 'Step', type, properties, ...more }],
  },
});

test("every construct comes back the same through NiFi's JSON", async () => {
  const original = bench().write('flow.yaml', EVERYTHING);
  const json = await converted(original, 'json');
  expect(await changes(original, json.file)).toEqual([]);
  expect((await converted(json.file, 'yaml')).text).toBe(EVERYTHING);
  const { processors, controllerServices, processGroups } = JSON.parse(json.text).flowContents;
  expect(processors[0].type).toBe('org.apache.nifi.processors.standard.GetFile');
  expect(processGroups[0].processors[1].properties['Record Reader']).toBe(controllerServices[0].identifier);
});

test('the order of an export makes no difference', async () => {
  const json = JSON.parse((await converted(bench().write('flow.yaml', EVERYTHING), 'json')).text);
  const reversed = JSON.parse(JSON.stringify(json), (key, value) =>
    Array.isArray(value) ? value.toReversed() : value,
  );
  expect((await converted(reversed, 'yaml')).text).toBe(EVERYTHING);
});

test('defaults are left out, and a real change still shows', async () => {
  const type = 'org.apache.nifi.processors.standard.GetFile';
  const flow = flowWith(
    type,
    { 'Input Directory': 'in', 'Batch Size': '10', 'Keep Source File': 'true', 'Path Filter': null },
    { penaltyDuration: '30 secs' },
  );
  const { text, file } = await converted(flow, 'yaml');
  expect(parse(text).steps).toEqual([{ name: 'Step', GetFile: { 'Input Directory': 'in', 'Keep Source File': true } }]);
  expect(await changes(flow, file)).toEqual([]);
  expect(await changes(flowWith(type, { 'Input Directory': 'in' }), file)).toHaveLength(1);
});

test('a template from before bundles gets none, and keeps its release', async () => {
  const template = bench().write(
    'flow.xml',
    `<template><name>Old</name><snippet>
      <processors><id>a</id><type>org.apache.nifi.processors.standard.GenerateFlowFile</type></processors>
    </snippet></template>`,
  );
  const { text, file } = await converted(template, 'yaml');
  expect(parse(text)).toEqual({ version: 1, name: 'Old', nifi: '1.1', steps: [{ GenerateFlowFile: {} }] });
  expect(await changes(template, file)).toEqual([]);
  expect((await openFlow(file)).root.processors[0].bundle?.version).toBe('1.1');
});

test('any text comes back as it was', async () => {
  const pieces = [
    '$',
    '${',
    '${{',
    '}',
    '}}',
    '#{',
    'env:',
    'a:b',
    ' ',
    '\n',
    '\r\n',
    '\t',
    '"',
    "'",
    '\\',
    '~',
    'null',
    '<<',
    '1.10',
    '0',
    '- ',
    '#',
    '\u00a0',
  ];
  const texts = fc
    .sample(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), { seed: 1, numRuns: 3000 })
    .map((parts) => parts.join(''));
  const properties = Object.fromEntries(texts.map((text, index) => [index % 10 ? `p${index}` : text, text]));
  const { file } = await converted(flowWith('UpdateAttribute', properties), 'yaml');
  expect((await openFlow(file)).root.processors[0].properties).toEqual(properties);
});

test('a clear-text password becomes a variable, unless it is asked for', async () => {
  const flow = flowWith('InvokeHTTP', { 'Request Password': 'clear-text-password' });
  const yaml = await converted(flow, 'yaml');
  expect(yaml.text).toContain('Request Password: ${secret:env:STEP_REQUEST_PASSWORD}');
  expect(yaml.notes).toEqual([expect.stringContaining('STEP_REQUEST_PASSWORD')]);
  const environment = { STEP_REQUEST_PASSWORD: 'clear-text-password' };
  expect(await changes(flow, yaml.file, { environment })).toEqual([]);
  expect((await converted(yaml.file, 'json', { environment })).text).not.toContain('clear-text');
  expect(await changes(flow, (await converted(yaml.file, 'json', { environment, withSecrets: true })).file)).toEqual(
    [],
  );
});

test('the JSON Schema takes what the reader takes, and a placeholder for any scalar', async () => {
  const schema = pipelineSchema(await Promise.all(stockComponents.map((entry) => entry.load())));
  const isValid = new Ajv({ strict: false, inlineRefs: false }).compile(JSON.parse(JSON.stringify(schema)));
  const examples = join(import.meta.dirname, '../../../examples/pipelines');
  const texts = readdirSync(examples).flatMap((name) =>
    name.endsWith('.yaml') ? readFileSync(join(examples, name), 'utf8') : [],
  );
  const typed =
    'version: 1\nname: a\nsource: { generate: { tps: 5, maxEventCount: 2 } }\nsink: { mqtt: { qos: AT_MOST_ONCE, retain: true } }';
  for (const text of [EVERYTHING, typed, ...texts.filter((each) => each.includes('version: 1'))]) {
    expect(isValid(parse(text)) || isValid.errors).toBe(true);
    expect(isValid(parse(text, (key, value) => (typeof value === 'object' ? value : '${x}'))) || isValid.errors).toBe(
      true,
    );
  }
  for (const [right, wrong] of [
    ['tps: 5', 'tps: fast'],
    ['qos', 'qoss'],
    ['mqtt', 'mqt'],
    ['name: a', 'title: a'],
  ]) {
    expect(isValid(parse(typed.replace(right, wrong)))).toBe(false);
  }
});
