import fc from 'fast-check';
import { expect, test } from 'vitest';
import { suffixArray } from './suffix-array.ts';

test('the order is that of comparing the suffixes', () => {
  function agrees(symbols: number[], repeats: number): void {
    const text = Buffer.alloc(symbols.length * repeats, Buffer.from(symbols));
    const expected = [...text.keys()].sort((a, b) => text.subarray(a).compare(text.subarray(b)));
    expect([...suffixArray(new Int32Array(text), 3)]).toEqual(expected);
  }
  const symbols = fc.array(fc.nat(2), { minLength: 1, maxLength: 80, size: 'max' });
  fc.assert(fc.property(symbols, fc.integer({ min: 1, max: 4 }), agrees), { seed: 1, numRuns: 500 });
});
