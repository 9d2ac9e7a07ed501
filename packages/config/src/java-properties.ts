import type { Place } from '@headrace/sdk';
import { readText, splitLines } from './read-text.ts';

export interface PropertyEntry {
  readonly key: string;
  readonly value: string;
  readonly place: Place;
}

/** By key, in the order of first appearance. The last of repeated keys gives the value. */
export type PropertyEntries = ReadonlyMap<string, PropertyEntry>;

export interface PropertiesOptions {
  /** Keys that hold paths. Java would read `C:\new` as `C:`, a line feed and `ew`; these keys keep it as written. */
  readonly paths?: RegExp;
}

const INDENT = /^[ \t\f]+/;
const KEY_AND_SEPARATOR = /^((?:[^\\=: \t\f]|\\.)*)[ \t\f]*[=:]?[ \t\f]*/s;
/** A backslash that Java's own writer would not have produced, or the start of a UNC path that was not doubled. */
const WINDOWS_SEPARATOR = /(?<!\\)\\(?![\\:=#! ]|u[\dA-Fa-f]{4}|$)/;
const ESCAPES: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', f: '\f' };

const unescape = (text: string): string =>
  text.replace(/\\(u[\dA-Fa-f]{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );

function isContinued(line: string): boolean {
  let end = line.length;
  while (line[end - 1] === '\\') end--;
  return (line.length - end) % 2 === 1;
}

function splitEntry(line: string): [key: string, rawValue: string] {
  const [head, key] = KEY_AND_SEPARATOR.exec(line)!;
  return [unescape(key!), line.slice(head.length)];
}

/** Reads the format of `java.util.Properties`: `=`, `:` or a space after the key, escapes, and continued lines. */
export function parseProperties(text: string, file: string, { paths }: PropertiesOptions = {}): PropertyEntries {
  const entries = new Map<string, PropertyEntry>();
  const lines = splitLines(text).map((line) => line.replace(INDENT, ''));
  for (let index = 0; index < lines.length; index++) {
    let line = lines[index]!;
    if (/^([#!]|$)/.test(line)) continue;
    const place = { file, line: index + 1 };
    let [key, value] = splitEntry(line);
    if (!paths?.test(key) || !WINDOWS_SEPARATOR.test(value)) {
      while (isContinued(line)) line = line.slice(0, -1) + (lines[++index] ?? '');
      [key, value] = splitEntry(line);
      value = unescape(value);
    }
    entries.set(key, { key, value, place });
  }
  return entries;
}

/** Throws a `ConfigurationError` if the file cannot be read. */
export const readProperties = (file: string, options?: PropertiesOptions): PropertyEntries =>
  parseProperties(readText(file), file, options);
