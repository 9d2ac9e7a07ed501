import { expect, test } from 'vitest';
import { many, runRecords, step } from '../../test/runs.ts';

test.each([1, 7, 15_000])('splits of %i hold every record once, in order', async (size) => {
  const input = many((i) => ({ i, text: 'é'.repeat(i % 90) }));
  const { at, ports } = await runRecords(step('SplitRecord', { 'Records Per Split': String(size) }), [input]);
  expect(at('1.splits').flat()).toEqual(input);
  const count = Math.ceil(input.length / size);
  expect(ports['1.splits']!.at(-1)!.attributes).toMatchObject({
    'fragment.index': String(count - 1),
    'fragment.count': String(count),
    'record.count': String(input.length % size || size),
  });
});

test('no split leaves if the last record is malformed', async () => {
  const input = `${'{"a":1}\n'.repeat(20_000)}{"a":`;
  const { ports, failure } = await runRecords(step('SplitRecord', { 'Records Per Split': '10' }), [input]);
  expect(Object.keys(ports)).toEqual(['1.failure']);
  expect(failure).toContain('Line 20001');
});

test('partitions gather across batches, and values that only look alike stay apart', async () => {
  const keys = [['a,b'], ['a', 'b'], [], null];
  const { at } = await runRecords(step('PartitionRecord', { k: '/k' }), [many((i) => ({ i, k: keys[i % 4] }))]);
  expect(at('1.success')).toEqual(keys.map((k, first) => many((n) => ({ i: n * 4 + first, k }), 5000)));
});

test('a long array is split into a record for each element', async () => {
  const { at } = await runRecords(step('ForkRecord', { a: '/o/v' }), [{ id: 1, o: { v: many((i) => i) } }]);
  expect(at('1.fork')).toEqual([many((i) => ({ id: 1, o: { v: [i] } }))]);
});

test('with two paths, the other array stays whole', async () => {
  const { at } = await runRecords(step('ForkRecord', { a: '/a', b: '/b' }), [{ a: [1, 2], b: [3] }]);
  expect(at('1.fork')).toEqual([
    [
      { a: [1, 2], b: [3] },
      { a: [1], b: [3] },
      { a: [2], b: [3] },
    ],
  ]);
});

test('extracting takes its fields from the elements, although the first record has none', async () => {
  const extract = step('ForkRecord', { a: '/l', Mode: 'extract', 'Include Parent Fields': 'true' });
  const { at } = await runRecords(extract, [
    [
      { id: 1, l: null },
      { id: 2, l: [{ x: 1 }] },
    ],
  ]);
  expect(at('1.fork')).toEqual([[{ x: 1, id: 2 }]]);
});
