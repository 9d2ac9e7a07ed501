import { memoize } from '@headrace/expression';
import { compileRegex, javaTrim, parseInteger, type JavaRegex } from '@headrace/java-compat';
import type { DataType } from '../../schema/types.ts';
import { elementOf } from '../../values/text.ts';
import { isArrayValue, type Value } from '../../values/value.ts';
import { pathText, type Expression, type PathFunction, type PathFunctions } from '../expression.ts';
import { PADDED_TEXT } from '../fitting.ts';
import { changing, gathering, ofAny, ofText, type Text } from './shapes.ts';

/** A constant is compiled at once, so that its faults show at load. */
export function regexes({ constant }: Expression): (pattern: string) => JavaRegex {
  const compile = memoize((pattern: string) => compileRegex(pattern));
  if (constant !== undefined) compile(pathText(constant));
  return compile;
}

const integerOf = (text: Text): number | undefined =>
  text === null ? undefined : (parseInteger(text) ?? parseInteger(text.replace(/\.\d+$/, '')));

const orEmpty = (value: Value, type: DataType | undefined): string => (value === null ? '' : pathText(value, type));

const whole = (change: (text: string) => string): PathFunction =>
  ofAny([1, 1], (value, type) => change(orEmpty(value, type)));

const around = (side: 'before' | 'after', find: 'indexOf' | 'lastIndexOf'): PathFunction =>
  ofText([2, 2], (text, search) => {
    const index = search ? text[find](search) : -1;
    if (index < 0) return undefined;
    return side === 'before' ? text.slice(0, index) : text.slice(index + search!.length);
  });

const padding = (pad: 'padStart' | 'padEnd'): PathFunction => ({
  arity: [2, 3],
  compile: (args) =>
    changing(
      args,
      (value, type, width, filler) => {
        const length = integerOf(width);
        if (length === undefined) return '';
        return value === null ? null : pathText(value, type)[pad](length, filler || '_');
      },
      PADDED_TEXT,
    ),
});

const flattened = (value: Value, type: DataType): string[] =>
  isArrayValue(value) ? value.flatMap((item) => flattened(item, elementOf(type, 'array'))) : [orEmpty(value, type)];

/** Gives exactly one result, so that the arguments after it keep their places. */
const firstAsText = (expression: Expression): Expression =>
  gathering('join', [expression], ([value = null], [type]) => orEmpty(value, type));

export const textFunctions: PathFunctions = {
  toUpperCase: whole((text) => text.toUpperCase()),
  toLowerCase: whole((text) => text.toLowerCase()),
  trim: whole(javaTrim),
  substring: ofText([3, 3], (text, from, to) => {
    const [start, end] = [integerOf(from), integerOf(to)].map((at) => (at! < 0 ? text.length + 1 + at! : at));
    return start === undefined || end === undefined || start < 0 || end <= start ? '' : text.slice(start, end);
  }),
  substringBefore: around('before', 'indexOf'),
  substringBeforeLast: around('before', 'lastIndexOf'),
  substringAfter: around('after', 'indexOf'),
  substringAfterLast: around('after', 'lastIndexOf'),
  replace: ofText([3, 3], (text, search, replacement) =>
    search === null || replacement === null ? undefined : text.replaceAll(search, () => replacement),
  ),
  replaceRegex: {
    arity: [3, 3],
    compile(args) {
      const regexOf = regexes(args[1]!);
      return changing(args, (value, type, pattern, replacement) => {
        if (value === null) return undefined;
        if (pattern === null || replacement === null) return value;
        return regexOf(pattern).replaceAll(pathText(value, type), replacement);
      });
    },
  },
  padLeft: padding('padStart'),
  padRight: padding('padEnd'),
  concat: {
    arity: [0, Infinity],
    compile: (args, name) =>
      gathering(name, args, (values, types) => {
        let text = '';
        for (let index = 0; index < values.length; index++) text += orEmpty(values[index]!, types[index]);
        return text;
      }),
  },
  join: {
    arity: [2, Infinity],
    compile: ([separator, ...args], name) =>
      gathering(name, [firstAsText(separator!), ...args], ([between, ...values], [, ...types]) =>
        values.flatMap((value, index) => flattened(value, types[index]!)).join(between as string),
      ),
  },
};
