import fc from 'fast-check';
import { expect, test } from 'vitest';
import { many, runRecords, step } from '../../test/runs.ts';
import { KeySet } from './key-set.ts';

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

test('the set of keys agrees with a Set', () => {
  const key = fc.string({ unit: fc.constantFrom('a', '\0', '\u00ff', '\u0100', '\uff00', '\ud800'), maxLength: 5 });
  fc.assert(
    fc.property(fc.array(key, { maxLength: 500, size: 'max' }), (keys) => {
      const [ours, known] = [new KeySet(), new Set<string>()];
      expect(keys.map((each) => ours.add(each))).toEqual(keys.map((each) => known.size < known.add(each).size));
    }),
  );
});
