import type { Place } from '@headrace/sdk';
import type { PropertyEntry } from './java-properties.ts';
import { splitLines } from './read-text.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface DataflowEntries {
  readonly entries: Map<string, PropertyEntry>;
  /** Lines that have no `=`. */
  readonly strayLines: Place[];
  /** Keys whose value is an `env{X}` that is not set. */
  readonly unset: Set<string>;
}

/**
 * The dataflow file is not in Java's format: keys may hold spaces, and there are no escapes or continued lines.
 * Values stay whole, but for the spaces that follow the `=` of a line written as `key = value`.
 */
export function parseDataflowEntries(text: string, file: string, env: Environment): DataflowEntries {
  const result: DataflowEntries = { entries: new Map(), strayLines: [], unset: new Set() };
  for (const [index, line] of splitLines(text).entries()) {
    if (/^\s*([#!]|$)/.test(line)) continue;
    const place = { file, line: index + 1 };
    const equals = line.search(/(?<!\\)=/);
    if (equals < 0) {
      result.strayLines.push(place);
      continue;
    }
    const key = line.slice(0, equals).trim().replaceAll('\\=', '=');
    const spaced = /\s/.test(line.charAt(equals - 1));
    const written = spaced ? line.slice(equals + 1).trimStart() : line.slice(equals + 1);
    const variable = /^env\{(.*)\}$/.exec(written.trim())?.[1];
    const value = variable === undefined ? written : (env[variable] ?? '');
    if (variable !== undefined && value === '') result.unset.add(key);
    result.entries.set(key, { key, value, place });
  }
  return result;
}
