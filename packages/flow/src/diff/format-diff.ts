import { structuredPatch } from 'diff';
import { simpleName } from '@headrace/sdk';
import type { Change, FieldChange, FlowDiff } from './change.ts';

const SIGNS = { added: '+', removed: '-', changed: '~' } as const;
const COLORS: Readonly<Record<string, number>> = { '+': 32, '-': 31, '~': 33 };
/** Beyond this many changed lines, a text is shown as replaced whole. */
const MAX_EDITS = 2000;

/** Control characters in a user's text must not reach a terminal. */
const printable = (text: string): string =>
  text
    .replace(/[^\P{Cc}\t]/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replaceAll('\\u000d', '\\r');

/** `3 changed, 1 added`, or `No differences`. */
function summarizeDiff({ changes }: FlowDiff): string {
  const counts = (['changed', 'added', 'removed'] as const)
    .map((kind) => [changes.filter((change) => change.kind === kind).length, kind] as const)
    .filter(([count]) => count > 0);
  return counts.map((count) => count.join(' ')).join(', ') || 'No differences';
}

/** The changes for people to read, group by group. Empty when there are none. */
export function formatDiff(diff: FlowDiff, { color = false }: { readonly color?: boolean } = {}): string {
  if (diff.changes.length === 0) return '';
  const lines: string[] = [];
  let group = '';
  for (const change of diff.changes) {
    const path = change.path.join(' / ');
    if (path !== group) lines.push(...(lines.length > 0 ? [''] : []), `In ${path}:`);
    group = path;
    lines.push(
      heading(change),
      ...change.fields.flatMap((field) => fieldLines(field, change.kind)).map((line) => `    ${line}`),
    );
  }
  const paint = (line: string): string => {
    const code = color && COLORS[/^(?: {6})?([-+~])/.exec(line)?.[1] ?? ''];
    return code ? `\u001b[${code}m${line}\u001b[39m` : line;
  };
  return `${lines.map(printable).map(paint).join('\n')}\n\n${summarizeDiff(diff)}\n`;
}

function heading({ kind, subject, name, type }: Change): string {
  const typeName = type && simpleName(type) !== name ? ` (${simpleName(type)})` : '';
  const label = subject === 'funnel' ? '' : subject === 'connection' ? ` ${name}` : ` "${name}"`;
  return `${SIGNS[kind]} ${subject}${label}${typeName}`;
}

function fieldLines({ section, name, before, after }: FieldChange, kind: Change['kind']): string[] {
  const label = section === 'variable' ? `variable ${name}` : name;
  if (`${before}${after}`.includes('\n'))
    return [`${label}:`, ...lineChanges(before, after).map((line) => `  ${line}`)];
  const show = (text: string | undefined): string => {
    if (text === undefined) return '(not set)';
    return text === '' || text !== text.trim() ? JSON.stringify(text) : text;
  };
  if (kind !== 'changed') return [`${label}: ${show(after ?? before)}`];
  return [before === after ? `${label}: changed (${show(after)})` : `${label}: ${show(before)} → ${show(after)}`];
}

function lineChanges(before: string | undefined, after: string | undefined): string[] {
  const whole = (sign: string, text: string | undefined): string[] =>
    text?.split('\n').map((line) => sign + line) ?? [];
  const options = { context: 2, maxEditLength: MAX_EDITS };
  const patch = before && after ? structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', options) : undefined;
  if (!patch) return [...whole('-', before), ...whole('+', after)];
  if (patch.hunks.length === 0) return [' (a masked part changed)'];
  return patch.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
}
