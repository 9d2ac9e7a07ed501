import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ExactParser } from './exact-parser.ts';
import {
  compareJsonNumbers,
  getMember,
  jsonEquals,
  jsonNumber,
  MAX_JSON_DEPTH,
  memberNames,
  parseJson,
  prettyJson,
  stringifyJson,
  type JsonObject,
} from './index.ts';

const SEEDED = { seed: 1, numRuns: 2000 };

describe('a round trip', () => {
  test.each([
    '[9007199254740993,-123456789012345678901234567890]',
    '[0.1234567890123456789012345,12345678901234567890.5,1e400]',
    '[1.0,1,-0.0,1.0E-5]',
    '{"b":1,"10":2,"2":3}',
    '{"__proto__":{"a":1},"constructor":2,"\\u0000":3,"\\u00001":4}',
    '["\\u001F\\\\u001f","😀","\\uD800"]',
    '9007199254740993',
  ])('keeps %s', (text) => {
    expect(stringifyJson(parseJson(text))).toBe(text);
  });

  test('writes an equal number as Java does', () => {
    expect(stringifyJson(parseJson('[2.50,1e3,0.0001,12345678.5,-0]'))).toBe('[2.5,1000.0,1.0E-4,1.23456785E7,0]');
  });

  test('keeps the order of names that are written with escapes', () => {
    expect(memberNames(parseJson('{"a":1,"\\u0031":2}') as JsonObject)).toEqual(['a', '1']);
  });
});

test('an object has no members but its own', () => {
  const object = parseJson('{"a":1}') as JsonObject;
  expect(['toString', '__proto__', 'constructor'].map((name) => getMember(object, name))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('the native path is taken only where it gives what our parser gives', () => {
  const number = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.0{0,4}\d{1,10})?([eE][+-]?\d)?$/);
  const name = fc.constantFrom('"a"', '"1"', '"0"', '"\\u0032"', '"__proto__"', '"__pr\\u006fto__"', '"\\u0000"');
  const space = fc.constantFrom('', ' ', '\n');
  const document = fc
    .tuple(number, name, space, fc.boolean())
    .map(([value, key, gap, inArray]) => (inArray ? `[${gap}${value}${gap}]` : `{"z":0,${key}${gap}:${gap}${value}}`));
  fc.assert(
    fc.property(document, (text) => {
      expect(inspect(parseJson(text.padEnd(600)))).toBe(inspect(new ExactParser(text).document()));
    }),
    SEEDED,
  );
});

test('a number is read as the double or the text that it is', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?(0|[1-9]\d{0,8})(\.0{0,4}\d{1,9})?$/), (text) => {
      expect(parseJson(`[${text}]`)).toStrictEqual([jsonNumber(text)]);
    }),
    SEEDED,
  );
});

test('names that earlier documents had do not change what a later one means', () => {
  const name = fc.constantFrom('a', 'ab', 'a"', 'a\\', '', 'é');
  const document = fc.dictionary(name, fc.oneof(fc.nat(), fc.dictionary(name, fc.boolean())));
  fc.assert(
    fc.property(document, (value) => {
      expect(JSON.stringify(parseJson(JSON.stringify(value)))).toBe(JSON.stringify(value));
    }),
    SEEDED,
  );
});

test('our parser accepts exactly what JSON.parse accepts', () => {
  const accepts = (parse: () => unknown) => {
    try {
      return parse() !== undefined;
    } catch (error) {
      expect((error as Error).name).toMatch(/SyntaxError$/);
      return false;
    }
  };
  fc.assert(
    fc.property(fc.json(), fc.nat(), fc.constantFrom('', ...'",:[]{}\\0.e- \t'.split('')), (json, at, inserted) => {
      const text = json.slice(0, at % json.length) + inserted + json.slice((at % json.length) + 1);
      expect(accepts(() => new ExactParser(text).document())).toBe(accepts(() => JSON.parse(text)));
    }),
    SEEDED,
  );
});

describe('faults', () => {
  test('have a line, a column and what was found', () => {
    expect(() => parseJson('{\r\n  "a": tru }')).toThrow('line 2, column 8: expected a value, but found "tru"');
  });

  test('a second document is a loss of data', () => {
    expect(() => parseJson('{}\n{}')).toThrow(expect.objectContaining({ code: 'data-loss', line: 2 }));
  });

  test('nesting has a limit', () => {
    const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
    expect(stringifyJson(parseJson(nested(MAX_JSON_DEPTH)))).toBe(nested(MAX_JSON_DEPTH));
    expect(() => parseJson(nested(MAX_JSON_DEPTH + 1))).toThrow('nests deeper');
  });

  test('comments need asking for, and a byte order mark does not', () => {
    expect(() => parseJson('/* a */ 1')).toThrow('column 1');
    expect(parseJson('\ufeff/* a */ [1] // b', { comments: true })).toEqual([1]);
  });
});

test("the pretty form is Jackson's", () => {
  expect(prettyJson(parseJson('{"a":[1,{"b":[]}],"c":{}}'))).toBe(
    '{\n  "a" : [ 1, {\n    "b" : [ ]\n  } ],\n  "c" : { }\n}',
  );
});

test('numbers compare by their exact value', () => {
  const ascending = [
    '-1e3',
    '-0.5',
    '0',
    '1e-400',
    '0.1',
    '0.10000000000000000001',
    '9007199254740992',
    '9007199254740993',
  ];
  const sorted = ascending.toReversed().sort((left, right) => compareJsonNumbers(jsonNumber(left), jsonNumber(right)));
  expect(sorted).toEqual(ascending);
  expect(jsonEquals(parseJson('{"a":2.50,"b":1}'), parseJson('{"b":1,"a":2.5}'))).toBe(true);
  expect(jsonEquals(parseJson('1'), parseJson('1.0'))).toBe(false);
});
