import type { Evaluation } from '@headrace/expression';
import { compileRegex, equalsIgnoreCase } from '@headrace/java-compat';

export type LineTest = (line: string) => boolean;

type Comparison = (wanted: string, ignoreCase: boolean) => LineTest;

const byText =
  (compare: (line: string, wanted: string) => boolean): Comparison =>
  (wanted, ignoreCase) => {
    const lowered = wanted.toLowerCase();
    return ignoreCase ? (line) => compare(line.toLowerCase(), lowered) : (line) => compare(line, wanted);
  };

const byRegex =
  (method: 'matches' | 'find'): Comparison =>
  (pattern, caseInsensitive) => {
    const regex = compileRegex(pattern, { caseInsensitive });
    return (line) => regex[method](line);
  };

/** By RouteText's Matching Strategy: how the evaluated value of a condition becomes a test. */
export const COMPARISONS = {
  'Satisfies Expression': (result) => () => result.trim().toLowerCase() === 'true',
  'Starts With': byText((line, wanted) => line.startsWith(wanted)),
  'Ends With': byText((line, wanted) => line.endsWith(wanted)),
  Contains: byText((line, wanted) => line.includes(wanted)),
  Equals: (wanted, ignoreCase) => (line) => (ignoreCase ? equalsIgnoreCase(line, wanted) : line === wanted),
  'Matches Regular Expression': byRegex('matches'),
  'Contains Regular Expression': byRegex('find'),
} satisfies Record<string, Comparison>;

export type Matching = keyof typeof COMPARISONS;

/** Gives expressions the variables `line`, with its ending, and `lineNo`. */
export class CurrentLine implements Evaluation {
  text = '';
  number = 0;

  variable(name: string): string | undefined {
    if (name === 'line') return this.text;
    return name === 'lineNo' ? String(this.number) : undefined;
  }
}
