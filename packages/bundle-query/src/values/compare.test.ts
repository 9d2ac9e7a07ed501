import { Decimal, Moment, type Value } from '@headrace/records';
import { expect, test } from 'vitest';
import { compareValues, roughRanks } from './compare.ts';

const texts = ['b', '', 'a', 'a\0', 'a\x7fz', 'aéa', 'aèz', 'a🙂', 'abcdefgh', 'abcdefgi', '10', '9'];

test.each<[string, Value[]]>([
  ['texts', [null, ...texts]],
  ['texts that start alike', texts.map((text) => `https://é.example/${text}`)],
  ['numbers', [2, null, -0, 0, NaN, -Infinity, 1.5, 2n ** 60n, new Decimal(15n, 1)]],
  ['numbers among texts', ['10', 9, '9', 10, 'x', true]],
  ['texts among numbers', [9, '10', '9', 10, 'x']],
  ['moments', [new Moment('date', 0), new Moment('timestamp', 0, 1), new Moment('timestamp', -1), '1970-01-02']],
])('rough ranks never contradict the order of %s', (_, values) => {
  const ranks = roughRanks(values);
  const orders = values.flatMap((left, first) =>
    values.flatMap((right, second) => (ranks[first]! < ranks[second]! ? Math.sign(compareValues(left!, right!)) : [])),
  );
  expect(new Set(orders)).toEqual(new Set([-1]));
});
