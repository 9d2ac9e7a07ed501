import { fileURLToPath } from 'node:url';
import { loadFlow } from 'headrace';
import { describe, expect, test } from 'vitest';
import { harness, step } from './harness.ts';

const { run } = harness(() => 'jdbc:sqlite::memory:');
const masking = (properties = {}, rest = {}) =>
  step('MaskWithLookupTable', { 'Table Name': 'names', 'Column Name': 'name', Tag: '#', ...properties }, rest);
const running = (sql: string) => step('PutSQL', { 'SQL Statement': sql }, { next: 'success' });

async function mask(values: string[], content: string | Uint8Array, properties = {}) {
  const rows = values.map((value) => `('${value.replaceAll("'", "''")}')`).join();
  const steps = [
    running(`CREATE TABLE names (name TEXT); INSERT INTO names VALUES (NULL), ${rows}`),
    masking(properties),
  ];
  const { ports } = await run({ steps, inputs: [content] });
  return (ports['2.success'] ?? ports['2.failure'])![0]!;
}

describe.each(['1000000', '1'])('with a cache of %s', (size) => {
  const cache = { 'Cache Size': size };

  test.each([
    [['Ann', 'Annabel Road'], 'Ann went to the planning office on Annabel Road', '# went to the planning office on #'],
    [['Ann', 'Ann Lee'], "ann lee, Ann Leeds, ANN's", "#, # Leeds, #'s"],
    [['Ann Marie', 'Marie Curie'], 'Ann Marie Curie.', '#.'],
    [['Straße', 'Οδυσσεύς', 'ipek', '𐐀x'], 'STRASSE ΟΔΥΣΣΕΎΣ İPEK 𐐨X', '# # # #'],
    [['José', 'Rene'], 'Jose\u0301 Jose René Rene\u0301', '# Jose René Rene\u0301'],
    [['a.c', '(x)', '+46 70', '100%'], 'abc a.c f(x) +46 70 100%', 'abc # f# # #'],
    [['Việt', 'がっこう'], 'Vie\u0323\u0302t Vie\u0323\u0302tnam か\u3099っこう', '# Vie\u0323\u0302tnam #'],
    [['田中'], '今日は田中さん', '今日は#さん'],
    [['  Bo  ', '', ' '], '\ufeffBo\r\n\r\nBo\rBob\nBo', '\ufeff#\r\n\r\n#\rBob\n#'],
    [['Bo'], '', ''],
  ])('%j in %j', async (values, text, masked) => {
    const { content, attributes } = await mask(values, text, cache);
    expect(content).toBe(masked);
    expect(attributes['headrace.mask.count']).toBe(String(masked.split('#').length - 1));
  });

  test('finds values across the chunks of one long line', async () => {
    const { content } = await mask(['Zoë 😀 Road', 'el'], 'Zoë 😀 Road Annabel '.repeat(150_000), cache);
    expect(content === '# Annabel '.repeat(150_000)).toBe(true);
  });

  test('searches a table of several slices', async () => {
    const values = ['v1 v2 last', ...Array.from({ length: 120_000 }, (_, index) => `v${index}`)].reverse();
    expect((await mask(values, 'v0 v60000 v119999 v120000 v1 v2 last', cache)).content).toBe('# # # v120000 #');
  });
});

test('masks within words if asked, and takes the tag literally', async () => {
  expect((await mask(['ann', '$&'], 'planning', { 'Whole Words': 'false', Tag: '$&ann' })).content).toBe('pl$&anning');
});

test('keeps the encoding', async () => {
  const wide = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  expect((await mask(['Zoë'], wide('Zoë é\r\n'))).bytes).toEqual(wide('# é\r\n'));
  const latin = await mask(['Zoë'], Buffer.from('Zoë é', 'latin1'), { 'Character Set': 'ISO-8859-1' });
  expect(latin.bytes.toString('latin1')).toBe('# é');
});

test.each(['latin1', 'utf16le'] as const)('fails unmarked %s, in which a value might be missed', async (encoding) => {
  const { attributes } = await mask(['Bo'], Buffer.from(encoding === 'latin1' ? 'Bo Zoë.' : 'Bo', encoding));
  expect(attributes['headrace.failure']).toMatch(/character set/i);
});

test.each([
  ['1 hour', ['# Bo', '# Bo']],
  ['0 sec', ['# Bo', '# #']],
])('with an expiry of %s, a new value gives %j', async (expiry, masked) => {
  const steps = [
    running("CREATE TABLE IF NOT EXISTS names (name); INSERT INTO names VALUES ('${name}')"),
    masking({ 'Cache Expiration': expiry }),
  ];
  const inputs = ['Ann', 'Bo'].map((name) => ({ content: 'Ann Bo', attributes: { name } }));
  expect((await run({ steps, inputs })).ports['2.success']!.map(({ content }) => content)).toEqual(masked);
});

test('the example runs', async () => {
  const dataflow = await loadFlow(fileURLToPath(new URL('../../../examples/masking/flow.json', import.meta.url)));
  const texts: string[] = [];
  dataflow.enqueue('Ann went to the planning office on Annabel Road');
  await dataflow.run({
    onOutput: (outputs) => void texts.push(...Array.from(outputs, ({ flowFile }) => flowFile.content.text())),
  });
  await dataflow.close();
  expect(texts).toEqual(['<fName> went to the planning office on <fName>']);
});
