import type { XmlNode } from '../node.ts';
import {
  asBoolean,
  asItems,
  asNodes,
  asNumber,
  combined,
  isDouble,
  leaveToEngine,
  mapped,
  numberOf,
  textOf,
  type Expression,
  type Run,
} from './expression.ts';
import { union } from './paths.ts';

export type Operator = (left: Expression, right: Expression) => Expression;

type Compare = (left: string | number, right: string | number) => boolean;
type Atoms = Run<readonly (string | number)[]>;

const logical =
  (decisive: boolean): Operator =>
  (left, right) => {
    const [first, second] = [asBoolean(left), asBoolean(right)];
    return {
      type: 'boolean',
      run: (node, position, size) =>
        first(node, position, size) === decisive ? decisive : second(node, position, size),
    };
  };

const texts = (expression: Expression): Atoms => mapped(asItems(expression), (items) => items.map(textOf));

const numbers = (expression: Expression): Atoms =>
  expression.type === 'number'
    ? mapped(expression.run, (value) => [value])
    : mapped(asNodes(expression), (nodes) => nodes.map(numberOf));

/** True if any pair of items compares so: as numbers if either side is one, or else as strings. */
const comparison =
  (compare: Compare): Operator =>
  (left, right) => {
    if (left.type === 'string' && right.type === 'string')
      return { type: 'boolean', run: combined(left.run, right.run, compare) };
    const atoms = left.type === 'number' || right.type === 'number' ? numbers : texts;
    return {
      type: 'boolean',
      run: combined(atoms(left), atoms(right), (some, others) =>
        some.some((one) => others.some((other) => compare(one, other))),
      ),
    };
  };

const arithmetic =
  (calculate: (left: number, right: number) => number): Operator =>
  (left, right) => ({
    type: 'number',
    isDouble: combined(isDouble(left), isDouble(right), (one, other) => one || other),
    run: combined(asNumber(left), asNumber(right), (one, other) => {
      const result = calculate(one, other);
      // Whether a division by zero is an error depends on the exact types.
      return Number.isFinite(result) ? result : leaveToEngine();
    }),
  });

/** From the loosest to the tightest. Comparisons do not chain, but a boolean is never compared here anyway. */
export const OPERATORS: readonly ReadonlyMap<string, Operator>[] = [
  { or: logical(true) },
  { and: logical(false) },
  {
    '=': comparison((left, right) => left === right),
    '!=': comparison((left, right) => left !== right),
    '<': comparison((left, right) => left < right),
    '<=': comparison((left, right) => left <= right),
    '>': comparison((left, right) => left > right),
    '>=': comparison((left, right) => left >= right),
  },
  { '+': arithmetic((left, right) => left + right), '-': arithmetic((left, right) => left - right) },
  {
    '*': arithmetic((left, right) => left * right),
    div: arithmetic((left, right) => left / right),
    mod: arithmetic((left, right) => left % right),
  },
  { '|': union },
].map((level) => new Map(Object.entries(level)));

export const sequence: Operator = (left, right) => ({
  type: 'items',
  run: combined(asItems(left), asItems(right), (some, more) => [...some, ...more]),
});

export const NOTHING: Expression = { type: 'nodes', run: () => [] };

export function conditional(condition: Expression, yes: Expression, no: Expression): Expression {
  const holds = asBoolean(condition);
  const either =
    <T>(first: Run<T>, second: Run<T>): Run<T> =>
    (node, position, size) =>
      (holds(node, position, size) ? first : second)(node, position, size);
  if (yes.type === 'string' && no.type === 'string') return { type: 'string', run: either(yes.run, no.run) };
  if (yes.type === 'number' && no.type === 'number')
    return { type: 'number', run: either(yes.run, no.run), isDouble: either(isDouble(yes), isDouble(no)) };
  return { type: 'items', run: either(asItems(yes), asItems(no)) };
}

/** The value of a `for` variable. A query runs to its end without a pause, so one place for it is enough. */
export interface Variable {
  nodes: readonly XmlNode[];
}

export function loop(variable: Variable, source: Expression, body: Expression): Expression {
  const [nodes, items] = [asNodes(source), asItems(body)];
  return {
    type: 'items',
    run(node, position, size) {
      const results = nodes(node, position, size).flatMap((each) => {
        variable.nodes = [each];
        return items(node, position, size);
      });
      // Or else the document would stay in memory.
      variable.nodes = [];
      return results;
    },
  };
}
