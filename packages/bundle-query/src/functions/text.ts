import { memoize } from '@headrace/expression';
import { types, type DataType, type Value } from '@headrace/records';
import { QueryError } from '../errors.ts';
import { strict, type Term } from '../operators/term.ts';
import { asCount, asText, type SqlFunction, type SqlFunctions } from './arguments.ts';
import { likeMatcher, similarMatcher, type Matcher } from './patterns.ts';

const CONVERSIONS: Readonly<Record<string, (term: Term) => Term>> = { t: asText, n: asCount };

/** `signature` has a letter for each argument: `t` for text and `n` for a count, in capitals if it is optional. */
const define = (type: DataType, signature: string, apply: (...values: never[]) => Value): SqlFunction => [
  signature.replace(/[A-Z]/g, '').length,
  signature.length,
  (...args) =>
    strict(
      type,
      args.map((arg, index) => CONVERSIONS[signature[index]!.toLowerCase()]!(arg)),
      apply,
    ),
];

function matching(compile: (pattern: string, escape?: string) => Matcher): SqlFunction {
  const matchers = memoize((escape: string | undefined) => memoize((pattern: string) => compile(pattern, escape)));
  return define(types.boolean, 'ttT', (text: string, pattern: string, escape?: string) =>
    matchers(escape)(pattern)(text),
  );
}

function substring(text: string, from: number, count = Infinity): string {
  if (count < 0) throw new QueryError(`SUBSTRING cannot take ${count} characters.`);
  return text.slice(Math.max(from - 1, 0), Math.max(from - 1 + count, 0));
}

function trim(side: string, character: string, text: string): string {
  if (character.length !== 1) throw new QueryError('TRIM takes away one character, which may repeat.');
  let [start, end] = [0, text.length];
  if (side !== 'TRAILING') while (start < end && text[start] === character) start++;
  if (side !== 'LEADING') while (end > start && text[end - 1] === character) end--;
  return text.slice(start, end);
}

const length = define(types.int, 't', (text: string) => text.length);

export const textFunctions: SqlFunctions = {
  '||': define(types.string, 'tt', (left: string, right: string) => left + right),
  LIKE: matching(likeMatcher),
  'SIMILAR TO': matching(similarMatcher),
  UPPER: define(types.string, 't', (text: string) => text.toUpperCase()),
  LOWER: define(types.string, 't', (text: string) => text.toLowerCase()),
  INITCAP: define(types.string, 't', (text: string) =>
    text.replace(/[\p{L}\p{N}]+/gu, (word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()),
  ),
  CHAR_LENGTH: length,
  CHARACTER_LENGTH: length,
  OCTET_LENGTH: [
    1,
    1,
    (value) =>
      strict(types.int, [value.type.kind === 'bytes' ? value : asText(value)], (data: string) =>
        Buffer.byteLength(data),
      ),
  ],
  ASCII: define(types.int, 't', (text: string) => text.codePointAt(0) ?? 0),
  SUBSTRING: define(types.string, 'tnN', substring),
  POSITION: define(types.int, 'ttN', (part: string, text: string, from: number = 1) =>
    from < 0 ? text.lastIndexOf(part, text.length + from) + 1 : text.indexOf(part, from - 1) + 1,
  ),
  TRIM: define(types.string, 'ttt', trim),
  REPLACE: define(types.string, 'ttt', (text: string, part: string, other: string) =>
    part === '' ? text : text.replaceAll(part, () => other),
  ),
  OVERLAY: define(
    types.string,
    'ttnN',
    (text: string, part: string, from: number, count: number = part.length) =>
      substring(text, 1, from - 1) + part + substring(text, from + count),
  ),
  'fn LEFT': define(types.string, 'tn', (text: string, count: number) => text.slice(0, Math.max(count, 0))),
  'fn RIGHT': define(types.string, 'tn', (text: string, count: number) => (count > 0 ? text.slice(-count) : '')),
  'fn REPEAT': define(types.string, 'tn', (text: string, count: number) => text.repeat(Math.max(count, 0))),
  'fn REVERSE': define(types.string, 't', (text: string) => Array.from(text).reverse().join('')),
  'fn CHAR': define(types.string, 'n', (code: number) => String.fromCodePoint(code)),
};
