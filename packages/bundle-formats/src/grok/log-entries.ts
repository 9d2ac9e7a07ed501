import { DataLossError } from '@headrace/sdk';
import type { Capture, Grok } from './grok.ts';

export type NoMatch = 'append-to-previous-message' | 'skip-line' | 'raw-line';

export interface LogEntry {
  readonly line: number;
  readonly captures: ReadonlyMap<string, readonly Capture[]> | undefined;
  raw: string;
  /** The lines that continue it, each after a line feed. */
  continuation: string;
  stackTrace: string | undefined;
}

const TRACE_START = /^[^ ]*(?:Exception|Error): /;
const TRACE_LINE =
  /^\s*(?:\s{4}|\t)at |(?:\s{4}|\t)\[CIRCULAR REFERENCE:|Caused by: |Suppressed: |\s... \d+ (?:more|common frames? omitted)$/;

function firstMatch(groks: readonly Grok[], line: string): LogEntry['captures'] {
  for (const grok of groks) {
    const captures = grok.match(line);
    if (captures) return captures;
  }
  return undefined;
}

/** Groups lines into entries: one that matches, and what continues it, such as a Java stack trace. */
export function* logEntries(
  lines: Iterable<string>,
  groks: readonly Grok[],
  noMatch: NoMatch,
): Generator<LogEntry, void> {
  const appends = noMatch === 'append-to-previous-message';
  let entry: LogEntry | undefined;
  let inTrace = false;
  // As in NiFi, lines that continue no entry go before the raw text of the next.
  let strays = '';
  let number = 0;
  for (const line of lines) {
    number++;
    inTrace &&= TRACE_LINE.test(line);
    const captures = inTrace ? undefined : firstMatch(groks, line);
    if (captures || noMatch === 'raw-line') {
      if (entry) yield entry;
      entry = { line: number, captures, raw: strays + line, continuation: '', stackTrace: undefined };
      strays = '';
    } else if (entry && (inTrace || (entry.stackTrace === undefined && TRACE_START.test(line)))) {
      entry.stackTrace = inTrace ? `${entry.stackTrace}\n${line}` : line;
      entry.raw += `\n${line}`;
      inTrace = true;
    } else if (entry === undefined || entry.stackTrace !== undefined) {
      strays += line;
    } else if (appends) {
      entry.continuation += `\n${line}`;
      entry.raw += `\n${line}`;
    }
  }
  if (appends && strays.trim() !== '') {
    if (entry === undefined) throw new DataLossError('No line matches the Grok expression.');
    entry.raw += `\n${strays}`;
  }
  if (entry) yield entry;
}
