// The scanners tidy these spellings on the bytes. Each must read as the plain one does.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runRecords, step } from './runs.ts';

const convert = async (text, reader, properties) => {
  const writer = { type: 'JsonRecordSetWriter', properties };
  const { ports, failure } = await runRecords(step('ConvertRecord'), [text], { reader: { type: reader }, writer });
  return failure ?? ports['1.success'][0].content;
};

test.each([{}, { 'Pretty Print JSON': 'true' }])('JSON with needless escapes, written with %j', async (properties) => {
  const character = fc.constantFrom(...'a/é€🙂"\\\n\0\x7f\u2028u', '\ud83d', '\ude42', '\\u00e9');
  const texts = fc.sample(fc.string({ unit: character, maxLength: 6 }), { seed: 1, numRuns: 3000 });
  const records = texts.map((text, id) => ({ text, ...(id % 3 && { id }), inner: { list: [text] }, last: text }));
  const plain = JSON.stringify(records);
  const escaped = plain
    .replaceAll('/', '\\/')
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

  const written = await convert(escaped, 'JsonTreeReader', properties);
  expect(written).toBe(await convert(plain, 'JsonTreeReader', properties));
  expect(JSON.parse(written).map(({ text, inner, last }) => [text, inner.list[0], last])).toEqual(
    texts.map((text) => [text, text, text]),
  );
});

test('JSON with a faulty escape fails', async () => {
  const text = String.raw`{"a":"\u00e9"}${'\n'}{"a":"\u00e9\u00g9"}`;
  expect(await convert(text, 'JsonTreeReader')).toMatch(/Line 2: The JSON is not valid/);
});

test('CSV with spaces after its commas', async () => {
  const rows = ['n,price,paid,note', '1,2.5,true,a b', '-2,,false,"c"', ',0.25,,', '4,7.0,true,é'];
  const expected = await convert(rows.join('\n'), 'CSVReader');
  expect(JSON.parse(expected)[1]).toEqual({ n: -2, price: null, paid: false, note: 'c' });
  for (const comma of [', ', ',   ', ' , ', ', \t'])
    expect(await convert(rows.join('\n').replaceAll(',', comma), 'CSVReader')).toBe(expected);
});
