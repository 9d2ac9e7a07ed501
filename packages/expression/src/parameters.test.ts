import { expect, test } from 'vitest';
import { parameterReferences, substituteParameters } from './index.ts';

const values = new Map(Object.entries({ a: 'A', 'b c': '$& #{a}', empty: '' }));
const substitute = (text: string, expressions = false) =>
  substituteParameters(text, (name) => values.get(name) ?? null, { expressions });

test.each([
  ['<#{a}>', '<A>'],
  ["#{'b c'}|#{b c}", '$& #{a}|$& #{a}'],
  ['##{a} ###{a} ####{a}', '#{a} #A ##{a}'],
  ["## #{a #{it's}", "## #{a #{it's}"],
  ['#{empty}', ''],
  ['#{unset}!', '!'],
  ['#{unset}#{unset}', null],
])('%s becomes %s', (text, expected) => {
  expect(substitute(text)).toBe(expected);
});

test('references inside expressions are left only where expressions are allowed', () => {
  expect(substitute('$5 #{a} ${x:append(#{a})} #{a}', true)).toBe('$5 A ${x:append(#{a})} A');
  expect(substitute('${x:append(#{a})}')).toBe('${x:append(A)}');
});

test('references are listed once each, without escaped ones', () => {
  expect(parameterReferences(`#{a} ##{b} \${x:append(#{"c d"})} #{'a'}`)).toEqual(['a', 'c d']);
});
