import { parseBigDecimal } from '@headrace/java-compat';
import { expect, test } from 'vitest';
import { Decimal } from '../values/decimal.ts';
import { isPlainDecimal } from './decimal-cells.ts';

const spellings = (length: number): string[] =>
  length === 0 ? [''] : ['', ...spellings(length - 1).flatMap((rest) => [...'-.07'].map((first) => first + rest))];

const small = [
  '0.000001',
  '0.0000001',
  '0.000000',
  '0.0000000',
  '-0.0000010',
  '0.00000010',
  '1.00000000',
  '+1',
  ' 1',
  '1 ',
];
const large = ['999999999999999', '9007199254740993', '-12345678901234567890.50'];
const texts = [...spellings(5), ...small, ...large];

test('a cell stays bytes exactly if the decimal would be written that way, with no exponent', () => {
  const kept = texts.filter((text) => isPlainDecimal(Buffer.from(`1${text}1`), 1, text.length + 1));
  expect(kept).toEqual(texts.filter((text) => Decimal.parse(text)?.toString() === text));
  expect(isPlainDecimal(Buffer.from('1E+3'), 0, 4)).toBe(false);
});

test('short decimals are parsed as all others are', () => {
  expect(texts.map((text) => Decimal.parse(text))).toEqual(texts.map((text) => parseBigDecimal(text)));
});
