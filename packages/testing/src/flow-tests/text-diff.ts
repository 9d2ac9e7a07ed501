import { redact } from '@headrace/sdk';
import { structuredPatch } from 'diff';
import { excerpt } from '../sandbox/text.ts';

const MOST_LINES = 40;
const MOST_EDITS = 2000;
const LONGEST_LINE = 200;

/** `-` for what was expected, and `+` for what came. What the eye would miss is spelled out. */
export function textDiff(...texts: [expected: string, actual: string]): string {
  const [expected, actual] = [redact(texts[0]), redact(texts[1])];
  if (expected === actual) return 'They differ in a part that is masked as a secret.';
  const patch = structuredPatch('', '', expected, actual, '', '', { context: 2, maxEditLength: MOST_EDITS });
  const isShort = ![expected, actual].some((text) => text.trimEnd().includes('\n'));
  if (isShort || !patch || patch.hunks.some(({ lines }) => lines.some((line) => line.length > LONGEST_LINE))) {
    return firstDifference(expected, actual);
  }
  const lines = patch.hunks.flatMap((hunk) => [
    ...(hunk.newStart > 1 ? [`@@ line ${hunk.newStart}`] : []),
    ...hunk.lines.map((line) =>
      line.startsWith('\\') ? '  (with no line break at the end)' : `${line[0]} ${visibly(line.slice(1))}`,
    ),
  ]);
  const more = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more lines`] : [];
  return [...lines.slice(0, MOST_LINES), ...more].join('\n');
}

const visibly = (line: string): string => line.replace(/ +$/, (spaces) => '·'.repeat(spaces.length));

function firstDifference(expected: string, actual: string): string {
  let offset = 0;
  while (expected[offset] === actual[offset]) offset++;
  const start = offset < 80 ? 0 : offset - 40;
  const show = (text: string): string => `${start > 0 ? '…' : ''}${excerpt(text.slice(start), 120)}`;
  return `${start > 0 ? `@@ character ${offset + 1}\n` : ''}- ${show(expected)}\n+ ${show(actual)}`;
}
