import { expect, test } from 'vitest';
import { many, runRecords, step } from '../test-runs.ts';

test('records that differ are never duplicates', async () => {
  const input = [
    { a: 'x~y', b: 'z' },
    { a: 'x', b: 'y~z' },
    { a: 'x', b: null },
    { a: 'x', b: '\\N' },
    { a: 'x', b: '' },
  ];
  const { at } = await runRecords(step('DeduplicateRecord'), [[...input, input[2]]]);
  expect(at('1.non-duplicate')).toEqual([input]);
  expect(at('1.duplicate')).toEqual([[input[2]]]);
});

test('a Bloom filter that is far too small loses nothing', async () => {
  const input = many((i) => ({ text: `${'long '.repeat(20)}${i}` }));
  const bloom = step('DeduplicateRecord', { 'Filter Type': 'bloom-filter', 'Filter Capacity Hint': '10' });
  const { at } = await runRecords(bloom, [[...input, input[0]]]);
  expect(at('1.non-duplicate')).toEqual([input]);
});
