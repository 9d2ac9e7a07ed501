import { formatDuration, formatProblem } from '@headrace/sdk';
import { count, escapeMarkup, indent, printable, type Paint } from '../sandbox/text.ts';
import type { Outcome } from './suites.ts';

export function formatOutcome({ test, problem, hasNewSnapshot }: Outcome, paint: Paint): string {
  const name = printable(test.name);
  if (!problem)
    return `  ${paint('green', '✓')} ${name}${hasNewSnapshot ? paint('yellow', '  (snapshot written)') : ''}\n`;
  const message = problem.message.replace(/^ *([-+]) .*/gm, (line, sign) =>
    paint(sign === '-' ? 'red' : 'green', line),
  );
  return `  ${paint('red', `✗ ${name}`)}  ${paint('dim', formatProblem(test.place ?? {}))}\n\n${indent(message, 4)}\n\n`;
}

const total = (outcomes: readonly Outcome[]): number =>
  outcomes.reduce((sum, { milliseconds }) => sum + milliseconds, 0);

export function summarizeOutcomes(outcomes: readonly Outcome[], paint: Paint): string {
  const failed = outcomes.filter(({ problem }) => problem).length;
  const written = outcomes.filter(({ hasNewSnapshot }) => hasNewSnapshot).length;
  const parts = [
    failed > 0 && paint('red', `${failed} failed`),
    paint('green', `${outcomes.length - failed} passed`),
    written > 0 && `${count(written, 'snapshot')} written`,
    formatDuration(total(outcomes)),
  ];
  return `${count(outcomes.length, 'test')}: ${parts.filter(Boolean).join(', ')}.\n`;
}

const attributes = (values: Readonly<Record<string, string | number>>): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value))}"`)
    .join('');

const totals = (outcomes: readonly Outcome[]): Record<string, string | number> => ({
  tests: outcomes.length,
  failures: outcomes.filter(({ problem }) => problem?.kind === 'failure').length,
  errors: outcomes.filter(({ problem }) => problem?.kind === 'error').length,
  time: (total(outcomes) / 1000).toFixed(3),
});

function testCase({ test: { name, file, place }, problem, milliseconds }: Outcome): string {
  const start = `    <testcase${attributes({ name, classname: file, file, line: place?.line ?? 1, time: (milliseconds / 1000).toFixed(3) })}`;
  if (!problem) return `${start}/>`;
  const { kind, message } = problem;
  return `${start}>\n      <${kind}${attributes({ message: message.split('\n')[0]! })}>${escapeMarkup(message)}</${kind}>\n    </testcase>`;
}

/** The XML that CI servers read, with a suite for each file. */
export function toJUnit(outcomes: readonly Outcome[]): string {
  const suites = [...new Set(outcomes.map(({ test }) => test.file))].flatMap((name) => {
    const own = outcomes.filter(({ test }) => test.file === name);
    return [`  <testsuite${attributes({ name, ...totals(own) })}>`, ...own.map(testCase), '  </testsuite>'];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: 'headrace', ...totals(outcomes) })}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}
