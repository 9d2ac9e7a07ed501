import { expect, test } from 'vitest';
import {
  bigDecimalToPlainString,
  bigDecimalToString,
  doubleToString,
  floatToString,
  parseBigDecimal,
  parseDouble,
  parseLong,
  shortestFloat,
} from './numbers.ts';

test('prints doubles and floats as Java does', () => {
  expect([1, -0, 0.001, 0.0001, 1e7, 12345678.9, 5e-324, NaN].map(doubleToString)).toEqual([
    '1.0',
    '-0.0',
    '0.001',
    '1.0E-4',
    '1.0E7',
    '1.23456789E7',
    '4.9E-324',
    'NaN',
  ]);
  expect([0.1, 16777217, 1e-45].map(floatToString)).toEqual(['0.1', '1.6777216E7', '1.4E-45']);
});

test('reads what Java reads', () => {
  expect([' 1.5f ', '.5e1', '0x1.8p1', '-Infinity'].map(parseDouble)).toEqual([1.5, 5, 3, -Infinity]);
  expect(['', '0x10', '1_0', '1e'].map(parseDouble)).toEqual([undefined, undefined, undefined, undefined]);
  expect(['+7', '-9223372036854775808', '9223372036854775808', ' 1'].map(parseLong)).toEqual([
    7,
    -(2n ** 63n),
    undefined,
    undefined,
  ]);
});

test.each([
  ['-0.50', '-0.50', '-0.50'],
  ['12e2', '1.2E+3', '1200'],
  ['0.00000012', '1.2E-7', '0.00000012'],
])('keeps the scale of %s', (text, usual, plain) => {
  const value = parseBigDecimal(text)!;
  expect([bigDecimalToString(value), bigDecimalToPlainString(value)]).toEqual([usual, plain]);
});

test('finds the shortest number for a float', () => {
  const values = [0.1, -4.5, 1234.567, 3.4028235e38, 1e-10, 16777216, 0];
  expect(values.map((value) => shortestFloat(Math.fround(value)))).toEqual(values);
});
