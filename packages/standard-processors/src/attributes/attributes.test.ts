import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ambient } from '@headrace/expression';
import { chainFlow, runChain, type ChainResult } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';

// NiFi's recorded answers, in conformance/, cover the rest.

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'attributes-'))));
afterEach(() => {
  rmSync(folder, { recursive: true });
  vi.restoreAllMocks();
});

const valuesOf = ({ ports }: ChainResult, name: string, port = '1.success') =>
  ports[port]?.map(({ attributes }) => attributes[name]);

const rule = (name: string, condition: string, value: string) =>
  `<rules><name>${name}</name><conditions><expression>${condition}</expression></conditions>` +
  `<actions><attribute>a</attribute><value>${value}</value></actions></rules>`;

describe('UpdateAttribute', () => {
  test('keeps its state from one run to the next', async () => {
    const properties = {
      'Store State': 'Store state locally',
      'Stateful Variables Initial Value': '10',
      n: "${getStateValue('n'):plus(1)}",
    };
    const run = () =>
      runChain({ steps: [{ type: 'UpdateAttribute', properties }], inputs: ['', ''], workDirectory: folder });
    expect(valuesOf(await run(), 'n')).toEqual(['11', '12']);
    expect(valuesOf(await run(), 'n')).toEqual(['13', '14']);
  });

  test('gives each clone its own UUID', async () => {
    const rules = rule('one', '${a:isNull()}', '${uuid}') + rule('two', '${a:isNull()}', '${uuid}');
    const steps = [{ type: 'UpdateAttribute', annotationData: `<criteria>${rules}</criteria>` }];
    const result = await runChain({ steps, inputs: [''] });
    expect(new Set(valuesOf(result, 'uuid')).size).toBe(2);
    expect(valuesOf(result, 'a')).toEqual(valuesOf(result, 'uuid'));
  });

  test('fills parameters into rules as plain values', async () => {
    const rules = rule('one', '${b:equals(#{p})}', '#{p} ##{p}');
    const properties = { 'Annotation Data': `<criteria>${rules}</criteria>` };
    const flow = await chainFlow({ steps: [{ type: 'UpdateAttribute' }] });
    const processors = flow.root.processors.map((each) => ({ ...each, properties }));
    const dataflow = await loadFlow(
      {
        ...flow,
        root: { ...flow.root, processors, parameterContext: 'c' },
        parameterContexts: [{ name: 'c', parameters: [{ name: 'p', value: "<&'>", sensitive: false }], inherits: [] }],
      },
      { workDirectory: folder },
    );
    const [output] = await dataflow.process('', { attributes: { b: "<&'>" } });
    await dataflow.close();
    expect(output!.flowFile.attribute('a')).toBe("<&'> #{p}");
  });

  test('names every faulty rule at load', async () => {
    const rules = rule('one', '${a}', 'x') + rule('two', '${a:isNull()}', '${a:trimm()}');
    const run = runChain({ steps: [{ type: 'UpdateAttribute', annotationData: `<criteria>${rules}</criteria>` }] });
    await expect(run).rejects.toThrow(/Rule "one".*true or false.*Rule "two".*Did you mean "trim"/s);
  });

  test('refuses rules that are not XML', async () => {
    const run = runChain({ steps: [{ type: 'UpdateAttribute', annotationData: '<criteria><rules></criteria>' }] });
    await expect(run).rejects.toThrow(/not well-formed XML, at 1:\d+/);
  });
});

test('AttributesToJSON fails a nested value that it would have to cut short', async () => {
  const steps = [{ type: 'AttributesToJSON', properties: { 'JSON Handling Strategy': 'NESTED' } }];
  const { ports } = await runChain({ steps, inputs: [''], attributes: { a: '{"n":1} {"n":2}' } });
  expect(Object.keys(ports)).toEqual(['1.failure']);
});

describe('ScanAttribute', () => {
  async function scan(dictionary: string, properties: Record<string, string>, flowFiles: Record<string, string>[]) {
    const file = join(folder, 'terms.txt');
    writeFileSync(file, dictionary);
    const result = await runChain({
      steps: [
        { type: 'ScanAttribute', properties: { 'Dictionary File': file, 'Attribute Pattern': 'a|b', ...properties } },
      ],
      inputs: flowFiles.map((attributes) => ({ content: '', attributes })),
    });
    return valuesOf(result, 'a', '1.matched');
  }

  test('reads a dictionary with a byte order mark, CRLF and blank lines', async () => {
    const flowFiles = ['red', 'green', 'blue', ''].map((a) => ({ a }));
    expect(await scan('\ufeffred\r\n\r\nblue\r\n', {}, flowFiles)).toEqual(['red', 'blue']);
  });

  test('takes terms from a group, and can require all attributes to match', async () => {
    const properties = { 'Dictionary Filter Pattern': 'ok:(.*)', 'Match Criteria': 'All Must Match' };
    const flowFiles = [
      { a: 'x', b: 'y' },
      { a: 'y', b: 'z' },
    ];
    expect(await scan('ok:x\nok:y\nz', properties, flowFiles)).toEqual(['x']);
  });
});

test('AttributeRollingWindow counts values of one millisecond, and forgets old ones', async () => {
  const steps = [
    { type: 'AttributeRollingWindow', properties: { 'Value to Track': '${fileSize}', 'Time Window': '1 min' } },
  ];
  async function runAt(now: number, inputs: string[]) {
    vi.spyOn(ambient, 'now').mockReturnValue(now);
    const { attributes } = (await runChain({ steps, inputs, workDirectory: folder })).ports['1.success']!.at(-1)!;
    return ['value', 'count', 'mean', 'variance'].map((name) => attributes[`rolling_window_${name}`]);
  }
  expect(await runAt(1000, ['a', 'bbb'])).toEqual(['4.0', '2', '2.0', '2.0']);
  expect(await runAt(31_000, ['ccccc'])).toEqual(['9.0', '3', '3.0', '4.0']);
  expect(await runAt(62_000, ['d'])).toEqual(['6.0', '2', '3.0', '8.0']);
});
