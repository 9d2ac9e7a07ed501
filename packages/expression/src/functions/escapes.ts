import { isUtf8 } from 'node:buffer';
import { quote } from '../errors.ts';
import type { Method, Methods } from './define.ts';
import { html3Entities, html4Entities, xmlEntities, type Entities } from './entities.ts';
import { extracting, rewriting } from './shapes.ts';

const NEEDS_CSV_QUOTES = /[",\r\n]/;

export const escapeCsv = (value: string): string =>
  NEEDS_CSV_QUOTES.test(value) ? `"${value.replaceAll('"', '""')}"` : value;

export function unescapeCsv(value: string): string {
  const inner = value.slice(1, -1);
  return value.startsWith('"') && value.endsWith('"') && value.length > 1 ? inner.replaceAll('""', '"') : value;
}

const CONTROLS: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
const SHORT_ESCAPES = new Map([
  ...Object.entries(CONTROLS).map(([letter, character]) => [character, `\\${letter}`] as const),
  ...['"', '\\', '/'].map((character) => [character, `\\${character}`] as const),
]);

const hex = (code: number, width: number): string => code.toString(16).toUpperCase().padStart(width, '0');

const escapeJson = (value: string): string =>
  value.replace(
    /["\\/]|[^ -~]/g,
    (character) => SHORT_ESCAPES.get(character) ?? `\\u${hex(character.charCodeAt(0), 4)}`,
  );

/** Java's escapes, octal ones included. A backslash before anything else is dropped. */
const unescapeJson = (value: string): string =>
  value.replace(
    /\\(?:([0-3][0-7]{0,2}|[4-7][0-7]?)|u+\+?([^]{0,4})|([bfnrt\\]))?/g,
    (escape, octal?: string, unicode?: string, letter: string = '') => {
      if (octal !== undefined) return String.fromCharCode(Number.parseInt(octal, 8));
      if (unicode === undefined) return CONTROLS[letter] ?? letter;
      if (!/^[\da-f]{4}$/i.test(unicode)) throw new Error(`${quote(escape)} needs four hexadecimal digits`);
      return String.fromCharCode(Number.parseInt(unicode, 16));
    },
  );

const NOT_IN_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Surrogate}]/gu;

const cleanXml = (value: string): string =>
  value.replace(NOT_IN_XML, '').replace(/[\x7f-\x84\x86-\x9f]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The table is built when an expression uses it, not at start-up. */
const usingEntities = (load: () => Entities, make: (entities: Entities) => (value: string) => string): Method => ({
  arity: [0, 0],
  compile: (subject) => extracting([], make(load())).compile(subject),
});

function escaper(entities: Entities): (value: string) => string {
  const escapes = new Map([...entities].map(([name, character]) => [character, `&${name};`]));
  const special = new RegExp(`[${[...escapes.keys()].join('')}]`, 'g');
  return (value) => value.replace(special, (character) => escapes.get(character)!);
}

const unescaper = (entities: Entities) => (value: string) =>
  value.replace(/&(?:#(\d+|[xX][\da-fA-F]+)|(\w+));/g, (entity, digits?: string, name?: string) => {
    if (name !== undefined) return entities.get(name) ?? entity;
    const code = Number(`0${digits}`);
    return code < 2 ** 31 ? String.fromCodePoint(code) : entity;
  });

/** Java writes a lone surrogate as a question mark. */
const wellFormed = (value: string): string => value.replace(/\p{Surrogate}/gu, '?');

export const utf8Bytes = (value: string): Buffer => Buffer.from(wellFormed(value));

const urlEncode = (value: string): string =>
  encodeURIComponent(wellFormed(value)).replace(/%20|[!'()~]/g, (match) =>
    match === '%20' ? '+' : `%${hex(match.charCodeAt(0), 2)}`,
  );

function decodedText(bytes: Buffer, encoded: string): string {
  if (isUtf8(bytes)) return bytes.toString();
  const problem = `${quote(encoded)} stands for bytes that are not UTF-8, which text cannot hold. Decode it as content`;
  throw Object.assign(new Error(problem), { code: 'data-loss' });
}

const urlDecode = (value: string): string =>
  value.replace(/\+|(?:%[\da-f]{2})+|%/gi, (match) => {
    if (match === '%') throw new Error(`A "%" in ${quote(value)} is not followed by two hexadecimal digits`);
    return match === '+' ? ' ' : decodedText(Buffer.from(match.replaceAll('%', ''), 'hex'), value);
  });

function base64Decode(value: string): string {
  const padding = /^[A-Za-z\d+/]*(={0,2})$/.exec(value)?.[1];
  const fits = padding === '' ? value.length % 4 !== 1 : value.length % 4 === 0;
  if (padding === undefined || !fits) throw new Error(`${quote(value)} is not Base64`);
  return decodedText(Buffer.from(value, 'base64'), value);
}

export const escapeMethods: Methods = {
  escapeCsv: extracting([], escapeCsv),
  unescapeCsv: extracting([], unescapeCsv),
  escapeJson: extracting([], escapeJson),
  unescapeJson: extracting([], unescapeJson),
  escapeXml: usingEntities(xmlEntities, (entities) => {
    const escape = escaper(entities);
    return (value) => cleanXml(escape(value));
  }),
  unescapeXml: usingEntities(xmlEntities, unescaper),
  escapeHtml3: usingEntities(html3Entities, escaper),
  unescapeHtml3: usingEntities(html3Entities, unescaper),
  escapeHtml4: usingEntities(html4Entities, escaper),
  unescapeHtml4: usingEntities(html4Entities, unescaper),
  urlEncode: rewriting([], urlEncode),
  urlDecode: rewriting([], urlDecode),
  base64Encode: rewriting([], (value) => utf8Bytes(value).toString('base64')),
  base64Decode: rewriting([], base64Decode),
};
