import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson, stringifyJson, type JsonValue } from '../json/index.ts';
import { compileJsonPath, JsonPathError, type JsonPath } from './index.ts';

const DOCUMENT = '{"n":[-3,-1],"one":[7],"rows":[{"id":9007199254740993,"k":"a"},{"id":9007199254740992}],"o":{}}';

function read(path: string) {
  const result = compileJsonPath(path).read(parseJson(DOCUMENT));
  return result === undefined ? undefined : stringifyJson(result);
}

test.each([
  ['$.rows[?(@.id == 9007199254740993)].k', '["a"]'],
  ['$.rows[?(@.id < 9007199254740993)].id', '[9007199254740992]'],
  ['$.rows[*].none', '[]'],
  ['$.none[*]', undefined],
  ['$.o.constructor', undefined],
  ['$.n.max()', '-1.0'],
  ['$.one.last()', '7'],
  ['$..[1].id', '[9007199254740992]'],
])('%s reads %s', (path, expected) => {
  expect(read(path)).toBe(expected);
});

test('a function does not change the document', () => {
  const document = parseJson('[1]');
  expect(compileJsonPath('$.append(2)').read(document)).toEqual([1, 2]);
  expect(document).toEqual([1]);
});

describe('updates', () => {
  const updated = (text: string, path: string, change: (path: JsonPath, document: JsonValue) => boolean) => {
    const document = parseJson(text);
    return change(compileJsonPath(path), document) && stringifyJson(document);
  };

  test('set replaces only what is there', () => {
    expect(updated('[{"a":1},{}]', '$[*].a', (path, it) => path.set(it, 'x'))).toBe('[{"a":"x"},{}]');
    expect(updated('{}', '$.a', (path, it) => path.set(it, 1))).toBe(false);
  });

  test('add and put need the right container', () => {
    expect(updated('{"a":[1]}', '$.a', (path, it) => path.add(it, 2))).toBe('{"a":[1,2]}');
    expect(updated('{"a":1}', '$', (path, it) => path.put(it, '1', 2))).toBe('{"a":1,"1":2}');
    expect(() => updated('{"a":1}', '$.a', (path, it) => path.add(it, 2))).toThrow('$.a is not an array');
  });

  test('delete takes out several items of one array', () => {
    expect(updated('[1,5,6,2,7]', '$[?(@ > 4)]', (path, it) => path.delete(it))).toBe('[1,2]');
    expect(updated('{"a":1,"b":2,"c":3}', "$['a','c']", (path, it) => path.delete(it))).toBe('{"b":2}');
  });
});

test.each([
  ['$.a.', 'character 5, expected a name'],
  ['$.first name', "['first name']"],
  ['$[?(@.a = 1)]', 'expected one of == !='],
  [`$[?(${'('.repeat(200)}`, 'levels of nesting'],
])('%s is refused', (path, message) => {
  expect(() => compileJsonPath(path)).toThrow(message);
});

test('any text is a path or a JsonPathError', () => {
  const token = fc.constantFrom(...'$@.*[]()?,:\'" !1a'.split(''), '..', '[?(', ')]', '==', ' in ', 'sum(', 'rows');
  fc.assert(
    fc.property(fc.array(token, { maxLength: 10 }), (tokens) => {
      try {
        read(`$${tokens.join('')}`);
      } catch (error) {
        expect(error).toBeInstanceOf(JsonPathError);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
