import { ATTRIBUTE } from '../node.ts';
import { characters, normalizeSpace, substring } from '../values.ts';
import {
  asBoolean,
  asItems,
  asNodes,
  asNumber,
  asOutput,
  asString,
  asText,
  atMostOne,
  combined,
  leaveToEngine,
  mapped,
  numberOf,
  parseNumber,
  textOf,
  type Expression,
  type Run,
} from './expression.ts';

type Unary = (argument: Expression) => Expression;
type Binary = (first: Expression, second: Expression) => Expression;

const string = (run: Run<string>): Expression => ({ type: 'string', run });
const number = (run: Run<number>): Expression => ({ type: 'number', run });
const boolean = (run: Run<boolean>): Expression => ({ type: 'boolean', run });

const edit =
  (change: (text: string) => string): Unary =>
  (text) =>
    string(mapped(asString(text), change));

const search =
  (holds: (text: string, part: string) => boolean): Binary =>
  (text, part) =>
    boolean(combined(asString(text), asString(part), holds));

const cut =
  (keep: (text: string, at: number, length: number) => string): Binary =>
  (whole, mark) =>
    string(
      combined(asString(whole), asString(mark), (text, part) => {
        const at = text.indexOf(part);
        return at < 0 ? '' : keep(text, at, part.length);
      }),
    );

const naming =
  (part: 'nodeName' | 'localName'): Unary =>
  (nodes) =>
    string(
      mapped(asNodes(nodes), (found) => {
        const node = atMostOne(found);
        return node && node.nodeType <= ATTRIBUTE ? node[part] : leaveToEngine();
      }),
    );

const literalText = ({ literal }: Expression): string => (typeof literal === 'string' ? literal : leaveToEngine());

function slice(whole: Expression, start: Expression, length?: Expression): Expression {
  const [text, from, count] = [asString(whole), asNumber(start), length && asNumber(length)];
  return string((node, position, size) =>
    substring(text(node, position, size), from(node, position, size), count?.(node, position, size)),
  );
}

/** Characters, escapes and simple classes, each perhaps with a `+`: what means the same in any dialect, and is never empty. */
const SIMPLE_PATTERN =
  /^(?:(?:[^\\^$.|?*+()[\]{}]|\\[sdnt\\.|?*+()[\]]|\[\^?(?:[\w ,;:.|/]|a-z|A-Z|0-9|\\[sdnt])+\])\+?)+$/;

function pattern(expression: Expression): RegExp {
  const source = literalText(expression);
  return SIMPLE_PATTERN.test(source) ? new RegExp(source, 'g') : leaveToEngine();
}

function tokenize(whole: Expression, separator: Expression): Expression {
  const expression = pattern(separator);
  // Splitting at a string is several times as quick.
  const mark = /[\\[+]/.test(literalText(separator)) ? expression : literalText(separator);
  return { type: 'items', run: mapped(asString(whole), (text) => (text === '' ? [] : text.split(mark))) };
}

function replace(whole: Expression, target: Expression, replacement: Expression): Expression {
  const [expression, plain] = [pattern(target), literalText(replacement)];
  return /[$\\]/.test(plain) ? leaveToEngine() : edit((text) => text.replace(expression, plain))(whole);
}

function translate(whole: Expression, from: Expression, to: Expression): Expression {
  const [old, fresh] = [Array.from(literalText(from)), Array.from(literalText(to))];
  const table = new Map(old.map((character) => [character, fresh[old.indexOf(character)] ?? '']));
  return edit((text) => Array.from(text, (character) => table.get(character) ?? character).join(''))(whole);
}

function toNumber(value: Expression): Expression {
  const run =
    value.type === 'number'
      ? value.run
      : mapped(asItems(value), (items) => (items.length > 0 ? parseNumber(textOf(atMostOne(items)!)) : NaN));
  return { type: 'number', run, isDouble: () => true };
}

const joined = (items: Expression, separator: string): Expression =>
  string(mapped(asOutput(items), (all) => all.map(textOf).join(separator)));

const concat: Binary = (first, second) =>
  string(combined(asText(first), asText(second), (left, right) => left + right));

const sum: Unary = (nodes) => ({
  type: 'number',
  run: mapped(asNodes(nodes), (found) => found.reduce((total, node) => total + numberOf(node), 0)),
  // The sum of nothing is the integer 0.
  isDouble: mapped(asNodes(nodes), ({ length }) => length > 0),
});

/** By name and number of arguments. */
const FUNCTIONS: Readonly<Record<string, (...parameters: Expression[]) => Expression>> = {
  'true#0': () => boolean(() => true),
  'false#0': () => boolean(() => false),
  'position#0': () => number((_, position) => position),
  'last#0': () => number((_, __, size) => size),
  'boolean#1': (value) => boolean(asBoolean(value)),
  'not#1': (value) => boolean(mapped(asBoolean(value), (holds) => !holds)),
  'exists#1': (items) => boolean(mapped(asItems(items), ({ length }) => length > 0)),
  'empty#1': (items) => boolean(mapped(asItems(items), ({ length }) => length === 0)),
  'count#1': (items) => number(mapped(asItems(items), ({ length }) => length)),
  'sum#1': sum,
  'number#1': toNumber,
  'data#1': (items) => ({ type: 'items', run: mapped(asItems(items), (all) => all.map(textOf)) }),
  'name#1': naming('nodeName'),
  'local-name#1': naming('localName'),
  'string#1': (value) => string(asText(value)),
  'string-length#1': (whole) => number(mapped(asString(whole), (text) => characters(text).length)),
  'normalize-space#1': edit(normalizeSpace),
  'upper-case#1': edit((text) => text.toUpperCase()),
  'lower-case#1': edit((text) => text.toLowerCase()),
  'contains#2': search((text, part) => text.includes(part)),
  'starts-with#2': search((text, part) => text.startsWith(part)),
  'ends-with#2': search((text, part) => text.endsWith(part)),
  'substring#2': slice,
  'substring#3': slice,
  'substring-before#2': cut((text, at) => text.slice(0, at)),
  'substring-after#2': cut((text, at, length) => text.slice(at + length)),
  'string-join#1': (items) => joined(items, ''),
  'string-join#2': (items, separator) => joined(items, literalText(separator)),
  'tokenize#2': tokenize,
  'replace#3': replace,
  'translate#3': translate,
};

/** The functions that take the context node if they are given nothing. */
export const TAKES_CONTEXT = /^(?:string|string-length|normalize-space|number|name|local-name)$/;

export function call(name: string, parameters: readonly Expression[]): Expression {
  if (name === 'concat' && parameters.length > 1) return parameters.reduce(concat);
  return FUNCTIONS[`${name}#${parameters.length}`]?.(...parameters) ?? leaveToEngine();
}
