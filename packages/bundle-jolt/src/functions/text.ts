import { javaText, type JsonValue } from '@headrace/expression/json';
import { compileRegex, javaTrim } from '@headrace/java-compat';
import { remembering } from '../remembering.ts';
import { allText, ofEach, ofList, withFirst, type JoltFunction, type Result } from './calling.ts';
import { isInt } from './numbers.ts';

const MAX_PADDED_WIDTH = 500;

const regexOf = remembering((pattern: string) => compileRegex(pattern));

const ofText = (convert: (text: string) => Result): JoltFunction =>
  ofEach((value) => (typeof value === 'string' ? convert(value) : undefined));

const textOrNothing = (value: JsonValue): string => (value === null ? '' : javaText(value));

/** Jolt puts the separator after each item that is not empty, unless it is the last of all. */
function join(separator: JsonValue, items: JsonValue): Result {
  if (typeof separator !== 'string' || !Array.isArray(items)) return undefined;
  return items
    .map(textOrNothing)
    .map((text, index) => (text && index < items.length - 1 ? text + separator : text))
    .join('');
}

function split(separator: JsonValue, source: JsonValue): Result {
  if (typeof separator !== 'string') return undefined;
  const parts = (value: JsonValue): Result => (typeof value === 'string' ? regexOf(separator).split(value) : undefined);
  return Array.isArray(source) ? source.map((item) => parts(item) ?? item) : parts(source);
}

function substring([text, start, end, ...extra]: JsonValue[]): Result {
  if (typeof text !== 'string' || !isInt(start) || !isInt(end) || extra.length > 0) return undefined;
  return start >= 0 && start < end && end <= text.length ? text.slice(start, end) : undefined;
}

const pad = (side: 'padStart' | 'padEnd'): JoltFunction =>
  withFirst((text, rest) => {
    const [width, filler] = Array.isArray(rest) ? rest : [];
    if (typeof text !== 'string' || !isInt(width) || typeof filler !== 'string') return undefined;
    return width > 0 && width <= MAX_PADDED_WIDTH && filler.length === 1 ? text[side](width, filler) : undefined;
  });

const replacing = (replace: (text: string, target: string, replacement: string) => string): JoltFunction =>
  ofList((items) => (items.length === 3 && allText(items) ? replace(items[0]!, items[1]!, items[2]!) : undefined));

function toBoolean(value: JsonValue): Result {
  const word = typeof value === 'string' || typeof value === 'boolean' ? String(value).toLowerCase() : '';
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
}

export const textFunctions: Readonly<Record<string, JoltFunction>> = {
  toLower: ofText((text) => text.toLowerCase()),
  toUpper: ofText((text) => text.toUpperCase()),
  trim: ofText(javaTrim),
  concat: ofList((items) => items.map(textOrNothing).join('')),
  join: withFirst(join),
  split: withFirst(split),
  substring: ofList(substring),
  leftPad: pad('padStart'),
  rightPad: pad('padEnd'),
  replace: replacing((text, target, replacement) => text.replaceAll(target, () => replacement)),
  replaceAll: replacing((text, pattern, replacement) => regexOf(pattern).replaceAll(text, replacement)),
  toString: ofEach(javaText),
  toBoolean: ofEach(toBoolean),
};
