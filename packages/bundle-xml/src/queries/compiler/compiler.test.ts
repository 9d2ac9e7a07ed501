import { Content } from '@headrace/sdk';
import fc, { type Arbitrary } from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documentCodecs, type Item, type XmlNode } from '../node.ts';
import { compileWithEngine } from '../query-engine.ts';
import type { Language, Query } from '../query.ts';
import { NEEDS_ENGINE, textOf } from './expression.ts';
import { compileCommon } from './parser.ts';

/** Each `{rule}` stands for one of that rule's lines, and `~` for optional space. The first line ends the recursion. */
const GRAMMAR: Record<string, string[]> = {
  query: ['{path}', '{path}', '{string}', '{string}', '{number}', '{boolean}', '{items}', '{items}', '{any}'],
  any: ['{one}', '{path}', '{string}', '{number}', '{boolean}', '{items}', '/', '()', '{call}'],
  call: [
    'name()',
    '{unary}({any})',
    '{binary}({any},~{any})',
    '{any} {operator} {any}',
    '{any}{operator}{any}',
    '{any}~{operator}~{any}',
  ],
  unary: 'string count sum number data not boolean exists empty name local-name string-length upper-case'.split(' '),
  binary: 'contains concat substring substring-after string-join tokenize'.split(' '),
  operator: '= != < >= + - * div mod and or | ,'.split(' '),
  name: 'a a a b b b * * * *:a p:a p:* div text if for'.split(' '),
  attribute: '@x @x @y @* @*:x @p:x attribute::x @~y'.split(' '),
  axis: 'child descendant descendant-or-self self parent ancestor ancestor-or-self following-sibling preceding-sibling'.split(
    ' ',
  ),
  test: ['{name}', '{name}', '{name}', 'node()', 'text()'],
  step: [
    '{name}',
    '{test}',
    '{name}~[~{predicate}~]',
    '*[{predicate}][{predicate}]',
    '{axis}::{test}',
    '{axis}::{test}[{predicate}]',
    '..',
    '{attribute}',
  ],
  path: [
    '//{name}',
    '//{step}',
    '/*/{step}',
    '{path}~/~{step}',
    '{path}//{step}',
    '({path})[{predicate}]',
    '({path}~|~{path})',
  ],
  near: ['{name}', '.', '{attribute}', 'text()', '{step}', '{step}/{step}', './/{step}', '({step}|{step})'],
  one: ['.', '@x', '@y', '*[1]', '({near})[1]', '(.//{step})[last()]', '{near}'],
  predicate: [
    '{digit}',
    'last()',
    'last() - 1',
    'position()~{compare}~{digit}',
    '{near}',
    '{boolean}',
    '{boolean}',
    '{number}',
  ],
  compare: '= = = != < <= > >='.split(' '),
  digit: '1 1 2 2 3 0 1.5'.split(' '),
  literal: ["'a'", '"1"', "''", "' '", "'b'", "'2'", "'😀'", "'a b'", "'&amp;'", "'it''s'"],
  pattern: ["' '", "'a'", "'\\s+'", "'[ ,]'", "'\\.'", "'[^a-z]+'", "'\\d'", "'a*'", "'(a)'", "'['"],
  text: ['{literal}', '{one}', '{one}', '{one}', '{string}', '({items})[{digit}]'],
  string: [
    '{literal}',
    'string~({one})',
    'fn:string({number})',
    'string()',
    'name()',
    'local-name({one})',
    'name({one})',
    'normalize-space()',
    'normalize-space({text})',
    'upper-case({text})',
    'lower-case({text})',
    'concat({text},~{number},~{boolean})',
    'substring({text}, {number})',
    'substring({text}, {digit}, {number})',
    'substring-before({text}, {text})',
    'substring-after({text}, {text})',
    'string-join({items}, {literal})',
    'string-join({near})',
    'replace({text}, {pattern}, {literal})',
    'translate({text}, {literal}, {literal})',
    'if~({boolean}) then {string} else {string}',
  ],
  number: [
    '{digit}',
    '1000000',
    'count({near})',
    'count({items})',
    'sum(.//@y)',
    'sum({near})',
    'number({text})',
    'number()',
    'string-length({text})',
    'string-length()',
    '{number} {arithmetic} {number}',
    '{one} {arithmetic} {digit}',
    '(.//@y)[1] {arithmetic} {number}',
    '(if ({near}) then {number} else {number})',
  ],
  arithmetic: '+ - * div mod'.split(' '),
  boolean: [
    '{attribute}~{compare}~{literal}',
    '{near}~{compare}~{text}',
    './/@y~{compare}~{number}',
    '{number} {compare} {near}',
    '{number} {compare} {number}',
    '{items} = {text}',
    "local-name()='a'",
    '{boolean} and {boolean}',
    '{near} or {boolean}',
    '{near} and {near}',
    'not({near})',
    'not({boolean})',
    'boolean({string})',
    'boolean({number})',
    'exists({near})',
    'empty({items})',
    'true()',
    'false()',
    'contains({text}, {text})',
    'starts-with({text}, {literal})',
    'ends-with({text}, {literal})',
  ],
  items: [
    './/{name}',
    'data({near})',
    'tokenize({text}, {pattern})',
    'tokenize({text}, {pattern})[last()]',
    '({near}, {text})',
    './/{step}/{string}',
    '(if ({boolean}) then {near} else {string})',
    '(for $v in .//{step} return $v/{step})',
    '(for $v in .//* return for $w in $v/{step} return ($w, name($v)))',
    '(for $v in .//{name} where $v/{step} {compare} {literal} return concat($v/@x, {text}))',
    '(for $v in .//* return .//*[@y = $v/@y][1])',
  ],
  '~': ['', '', '', ' ', '\n'],
};

/** Makes each choice with the next of the numbers. */
function expand(text: string, choices: number[], depth: number): string {
  return text.replace(/\{(\w+)\}|~/g, (space, rule: string = space) => {
    const lines = GRAMMAR[rule]!;
    const isRecursive = lines.some((line) => line.includes('{'));
    return expand(lines[isRecursive && depth <= 0 ? 0 : (choices.pop() ?? 0) % lines.length]!, choices, depth - 1);
  });
}

/** Drops or changes a character, to find what only the engine refuses or reads otherwise. */
function mistyped(text: string, [place = 0, removed = 0, added = 0]: number[]): string {
  const at = place % text.length;
  return text.slice(0, at) + ['', '', ...' /.:*-(@1a'.split('')][added % 12] + text.slice(at + (removed % 2));
}

/** The same query, with additions that change nothing by the standard but avoid two faults of the engine. */
const aroundFaults = (text: string): string =>
  text
    // It lets a name on a self axis match an attribute.
    .replace(/self::\s*(?!(?:node|text)\()(?:\*|[\w.-]+)(?::(?:\*|[\w.-]+))?/g, '$&[. instance of element()]')
    // It does not sort what a step finds right after a union.
    .replace(/(?<=\|.*[)\]]\s*)\//gs, '/ancestor-or-self::node()[1]/');

const texts = fc.constantFrom(
  '1000000',
  '0.0000001',
  '1',
  '2',
  ' 3 ',
  '-1.5',
  'a',
  'b',
  'a b,  A.ß\u00a0',
  '😀a',
  '1e3',
  '0',
);

function elements(depth: number): Arbitrary<string> {
  const child =
    depth === 0
      ? texts
      : fc.oneof({ arbitrary: elements(depth - 1), weight: 5 }, texts, fc.constantFrom('<!--1-->', '<?a 2?>'));
  return fc
    .tuple(
      fc.constantFrom('a', 'a', 'a', 'b', 'b', 'b', 'n:a', 'div', 'text'),
      fc.constantFrom('', '', '', '', '', ' n:x="1"', ' xmlns="urn:n"'),
      fc.option(texts, { freq: 3 }),
      fc.option(fc.nat(3), { freq: 3 }),
      fc.array(child, { minLength: depth === 0 ? 0 : 2, maxLength: depth === 0 ? 1 : 3 }),
    )
    .map(
      ([name, other, x, y, children]) =>
        `<${name} xmlns:n="urn:n"${y === null ? '' : ` y="${y}"`}${x === null ? '' : ` x="${x}"`}${other}>${children.join('')}</${name}>`,
    );
}

const parse = (text: string): XmlNode => Content.from(text).as(documentCodecs.refuse);

const described = (items: readonly Item[]): string =>
  JSON.stringify(items.map((item) => (typeof item === 'string' ? item : [item.order, item.nodeName])));

/** Undefined if the query leaves this document to the engine. */
function answer(query: Query, document: XmlNode): string | undefined {
  try {
    return described(query(document));
  } catch (error) {
    if (error === NEEDS_ENGINE) return undefined;
    return String(error);
  }
}

describe('compiled queries', () => {
  test('give what the engine gives', () => {
    const [seed, count] = [1, 600];
    const documents = fc.sample(elements(2), { seed, numRuns: 40, unbiased: true });
    const choices = fc.sample(fc.array(fc.nat(), { minLength: 60, maxLength: 60 }), {
      seed,
      numRuns: count,
      unbiased: true,
    });
    const differences = [];
    let [compared, found] = [0, 0];
    for (const [index, numbers] of choices.entries()) {
      const language: Language = index % 2 === 0 ? 'XPath' : 'XQuery';
      const whole =
        (language === 'XQuery' ? 'declare namespace p="urn:n"; ' : '') + expand('{query}', numbers, 3 + (index % 5));
      const text = index % 7 === 0 ? mistyped(whole, numbers) : whole;
      const compiled = compileCommon(text, language);
      if (compiled === undefined) continue;
      const engine = compileWithEngine(aroundFaults(text), language, false);
      for (let turn = 0; turn < 3; turn++) {
        const xml = documents[(index + turn) % documents.length]!;
        const document = parse(xml);
        const actual = answer(compiled, document);
        if (actual === undefined) continue;
        const expected = answer(engine, document);
        if (actual !== expected) differences.push({ text, xml, actual, expected });
        compared++;
        if (!['[]', '[""]', '["false"]', '["0"]'].includes(actual)) found++;
      }
    }
    expect(differences).toEqual([]);
    // Most cases must take the compiled route, and many must find something.
    expect(compared / (count * 3)).toBeGreaterThan(0.5);
    expect(found / (count * 3)).toBeGreaterThan(0.25);
  });

  const order = parse('<o id="7"><l s="A"><q>2</q></l><l s="B"><q>5</q></l><n:t xmlns:n="urn:n"> a,b </n:t></o>');

  test.each([
    ['/o/l[last()]/@s', 'B'],
    ["//l[@s='B' and q > 4]/q/text()", '5'],
    ["normalize-space(//*[local-name()='t'])", 'a,b'],
    ['//l[q=2]/following-sibling::l[1]/@s', 'B'],
    ["concat(name(/*), '-', sum(//q) div count(//l))", 'o-3.5'],
    ["tokenize(//*:t, ',')[2]", 'b '],
    ['declare namespace x="urn:n"; if (exists(/o/x:t)) then /o/@id else ()', '7'],
    ["string-join(for $l in //l where $l/q > 1 return lower-case($l/@s), '+')", 'a+b'],
    ["string-join((/o|//l)/*/name(), ' ')", 'l q l q n:t'],
    ['count(//@s/self::*)', '0'],
    ['/o/@ id * 1000000', '7.0E6'],
    ['count(//l) * 1000000', '2000000'],
    ["substring('hello', 0, 0)", ''],
    ["normalize-space(' a\u00a0 ')", 'a\u00a0'],
  ])('answer %s without the engine', (text, expected) => {
    expect(compileCommon(text, 'XQuery')?.(order).map(textOf)).toEqual([expected]);
  });

  test.each(['string(//q)', '//l[@s > 1]', 'count(//l) div 0'])('leave %s to the engine for this document', (text) => {
    expect(() => compileCommon(text, 'XPath')!(order)).toThrow(NEEDS_ENGINE);
  });
});
