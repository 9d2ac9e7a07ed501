import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runChain } from '@headrace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';

const step = (operation: string, spec: unknown) => ({
  type: 'JoltTransformJSON',
  properties: { 'Jolt Specification': JSON.stringify([{ operation, spec }]) },
});

async function transform(operation: string, spec: unknown, ...inputs: string[]) {
  const { ports } = await runChain({ steps: [step(operation, spec)], inputs });
  return ports['1.success']?.map(({ content }) => content);
}

describe('where NiFi loses data', () => {
  test('a decimal longer than a double keeps its digits', async () => {
    const input = '{"amount":12345678901234567890.123456789}';
    expect(await transform('shift', { '*': '&' }, input)).toEqual([input]);
  });

  test('whole numbers do not wrap', async () => {
    const spec = {
      total: '=intSum(@(1,v))',
      v: '=toInteger',
      big: '=toLong',
      square: '=multiply(@(1,total),@(1,total))',
    };
    expect(
      await transform('modify-overwrite', spec, '{"v":[2000000000,"3000000000"],"big":"18446744073709551617"}'),
    ).toEqual([
      '{"v":[2000000000,3000000000],"big":18446744073709551617,"total":5000000000,"square":25000000000000000000}',
    ]);
  });

  test.each([
    ['a shift under a scalar', { a: 'x', b: 'x.y' }, '{"a":1,"b":2}', '"x.y"'],
    ['JSON Lines read as one document', { a: 'b' }, '{"a":1}\n{"a":2}\n', 'line 2'],
  ])('%s is parked', async (_, spec, input, reason) => {
    const { ports, parked } = await runChain({
      steps: [{ ...step('shift', spec), drop: ['failure'] }],
      inputs: [input],
    });
    expect(ports).toEqual({});
    expect(parked).toMatchObject([{ content: input, reason: expect.stringContaining(reason) }]);
  });
});

test('max compares fractions exactly', async () => {
  expect(await transform('modify-overwrite', { a: '=max' }, '{"a":[1,1.5]}')).toEqual(['{"a":1.5}']);
});

test('names from the data are only names', async () => {
  const input = '[{"k":"__proto__","v":1},{"k":"constructor","v":2},{"k":"9","v":3},{"k":"1","v":4}]';
  expect(await transform('shift', { '*': { v: '@(1,k).x' } }, input)).toEqual([
    '{"__proto__":{"x":1},"constructor":{"x":2},"9":{"x":3},"1":{"x":4}}',
  ]);
  expect({}).not.toHaveProperty('x');
});

test.each([
  ['a huge index', { v: 'list[@(1,at)]' }, '{"at":2000000000,"v":1}'],
  ['an object that is put inside itself', { a: ['x', 'x.y'] }, '{"a":{}}'],
])('%s fails only its FlowFile', async (_, spec, input) => {
  const { ports } = await runChain({ steps: [step('shift', spec)], inputs: [input, '{}'] });
  expect(ports).toMatchObject({ '1.failure': [{ content: input }], '1.success': [{ content: 'null' }] });
});

test('one document leaves nothing behind for the next', async () => {
  const spec = [
    { operation: 'modify-default', spec: { seen: [[]] } },
    { operation: 'shift', spec: { seen: 'all', id: 'all' } },
  ];
  const steps = [{ type: 'JoltTransformJSON', properties: { 'Jolt Specification': JSON.stringify(spec) } }];
  const { ports } = await runChain({ steps, inputs: ['{"id":1}', '{"id":2}'] });
  expect(ports['1.success']!.map(({ content }) => content)).toEqual(['{"all":[1]}', '{"all":[2]}']);
});

test('a value that an earlier step parsed is not changed', async () => {
  const { ports } = await runChain({
    steps: [
      { type: 'SplitJson', properties: { 'JsonPath Expression': '$[0,0]' }, next: 'split' },
      step('modify-overwrite', { n: '=intSum(@(1,n),1)' }),
    ],
    inputs: ['[{"n":1}]'],
  });
  expect(ports['2.success']!.map(({ content }) => content)).toEqual(['{"n":2}', '{"n":2}']);
});

test("NiFi 1's names work, with the specification in a file", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'jolt-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'spec.json'), '\ufeff// Renames.\r\n{"a":"b"}\r\n');
  const properties = {
    'jolt-transform': 'jolt-transform-shift',
    'jolt-spec': join(folder, 'spec.json'),
    pretty_print: 'true',
  };
  const steps = [{ type: 'org.apache.nifi.processors.standard.JoltTransformJSON', properties }];
  const { ports } = await runChain({ steps, inputs: ['{"a":1}'] });
  expect(ports['1.success']![0]!.content).toBe('{\n  "b" : 1\n}');
});

test.each([
  ['shift', { a: { b: 'x[y]' } }, 'at operation 1 > "a" > "b": "[y]" is not an index'],
  ['shfit', {}, 'Did you mean "shift"'],
  ['org.example.Mine', {}, 'Java class'],
])('a bad %s is refused with its place', async (operation, spec, message) => {
  await expect(transform(operation, spec)).rejects.toThrow(message);
});

test('a function that Jolt lacks gets a warning', async () => {
  const { logs } = await runChain({ steps: [step('modify-overwrite', { a: '=toUper' })] });
  expect(logs.map(({ message }) => message).join()).toContain('toUpper');
});
