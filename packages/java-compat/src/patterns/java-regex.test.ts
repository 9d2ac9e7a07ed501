import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BacktrackingEngine } from './backtracking-engine.ts';
import { compileRegex, quoteRegex } from './java-regex.ts';
import { isTranslatable, NativeEngine } from './native-engine.ts';
import { parseRegex } from './parser.ts';

const { raw } = String;

const groups = (pattern: string, text: string) =>
  compileRegex(pattern)
    .all(text)
    .map((match) => [...match]);

describe('where RegExp would answer otherwise', () => {
  test.each<[string, string, (string | undefined)[][]]>([
    ['a$', 'a\r\n', [['a']]],
    ['(?m)^.?', 'a\r\nb\n', [['a'], ['b']]],
    ['.', '\x85😀', [['😀']]],
    [raw`\s`, '\xa0\v', [['\v']]],
    ['(?i)é|k', 'É\u212aK', [['K']]],
    ['(?iu)é|k', 'É\u212a', [['É'], ['\u212a']]],
    ['a(?i:b)c', 'aBc aBC', [['aBc']]],
    ['a*+a', 'aaa', []],
    ['(?>(a|ab))(c)', 'abc ac', [['ac', 'a', 'c']]],
    ['[a-z&&[^aeiou]]+', 'tree', [['tr']]],
    ['[]a]+', 'a]', [['a]']]],
    [raw`\Q.*\E+`, '.**', [['.**']]],
    [raw`\p{Alpha}+|\p{IsGreek}+`, 'né λ', [['n'], ['λ']]],
    [raw`(?U)\b\w+\b`, 'né', [['né']]],
    [raw`\R`, '\r\n\u2028', [['\r\n'], ['\u2028']]],
    ['(?x) a [b ] # note', 'a ab', [['ab']]],
    ['(?:(a)|b)+', 'ab', [['ab', 'a']]],
    ['^(a*)?b', 'b', [['b', '']]],
    [raw`(a)?b\1`, 'b', []],
    [raw`(?i)(?<x>a)\k<x>`, 'aA', [['aA', 'a']]],
    [raw`\G\d`, '12 3', [['1'], ['2']]],
    [raw`(?<=(\d{1,3}))x`, '123x', [['x', '3']]],
  ])('%s on %j', (pattern, text, expected) => {
    expect(groups(pattern, text)).toEqual(expected);
  });
});

test.each(['(a', 'a)', '*', 'a{', '[a', '[b-a]', raw`\y`, raw`\p{Nope}`, '(?<a_b>x)', 'a{2,1}'])(
  '%s is invalid',
  (pattern) => {
    expect(() => compileRegex(pattern)).toThrow(SyntaxError);
  },
);

test.each([raw`\X`, raw`\N{DIGIT ONE}`, raw`\p{InOgham}`, '(?c)a', '('.repeat(10_000)])(
  'refuses what it cannot match exactly (%#)',
  (pattern) => {
    expect(() => compileRegex(pattern)).toThrow(expect.objectContaining({ code: 'unsupported-value' }));
  },
);

test('replaces with the syntax of Java, and never inside a character', () => {
  const regex = compileRegex('(?<first>a)(b)?');
  expect(regex.replaceAll('ab a', '${first}$2$10\\$&')).toBe('aba0$& aa0$&');
  expect(regex.replaceFirst('a a', () => '$1')).toBe('$1 a');
  expect(() => regex.replaceAll('a', '$3')).toThrow('has no group 3');
  expect(regex.replaceAll('x', '$3')).toBe('x');
  expect(compileRegex('(?!a)').replaceAll('😀', '-')).toBe('-😀-');
});

test('splits by the rules of Java', () => {
  const comma = compileRegex('(,)');
  expect(comma.split(',a,,b,,')).toEqual(['', 'a', '', 'b']);
  expect(comma.split('a,,', -1)).toEqual(['a', '', '']);
  expect(comma.split('a,b,c', 2)).toEqual(['a', 'b,c']);
  expect(comma.split('')).toEqual(['']);
  expect(compileRegex('').split('ab')).toEqual(['a', 'b']);
});

test('takes many millions of characters beyond Latin-1 in one loop', () => {
  const text = '€'.padEnd(20_000_000, 'a');
  expect(compileRegex('(?s)(^.*$)').exec(text)?.[1]?.length).toBe(text.length);
});

test('quoted text matches itself', () => {
  const text = fc.string({ unit: fc.constantFrom('\\', 'E', 'Q', '.', '[', ' ', '#', '😀') });
  fc.assert(
    fc.property(text, (value) => compileRegex(quoteRegex(value), { comments: true }).matches(value)),
    { seed: 1 },
  );
});

test('both engines agree on whatever is translated', () => {
  const token = fc.constantFrom(...raw`a b € . \w \b $ ^ [^a] ( ( ) ) (?> (?= | * + ? {2} \1 (?i)`.split(' '));
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'A', '\n', '€', '😀') });
  const agree = (pattern: string, subject: string) => {
    let tree;
    try {
      tree = parseRegex(pattern, {});
    } catch (error) {
      expect(error).toBeInstanceOf(SyntaxError);
      return;
    }
    if (!isTranslatable(tree.root)) return;
    const [native, own] = [
      new NativeEngine(tree).search(subject, 0),
      new BacktrackingEngine(tree).search(subject, 0, 0),
    ];
    expect(native && [native.index, ...native]).toEqual(own && [own.index, ...own]);
  };
  fc.assert(fc.property(fc.string({ unit: token, maxLength: 7 }), text, agree), { seed: 1, numRuns: 3000 });
});
