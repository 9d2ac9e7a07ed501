import { isBlank } from '@headrace/java-compat';
import { types, type DataType } from '../../schema/types.ts';
import { isNumeric } from '../../values/numeric.ts';
import { valueText } from '../../values/text.ts';
import { sameValue, type Value } from '../../values/value.ts';
import { NOTHING, pathText, vectorsOf, type Expression, type PathFunction, type PathFunctions } from '../expression.ts';
import { selected } from '../selected.ts';
import type { Operator } from '../syntax.ts';
import { compareNumbers, numberIn } from './numbers.ts';
import { changing, type Present } from './shapes.ts';
import { regexes } from './text.ts';

/** A predicate holds if any result does. */
const asFilter = (expression: Expression): Expression => ({
  ...expression,
  test: (root, here) => expression.select(root, here).some(({ value }) => value === true),
});

type Comparison = (left: Present, right: Present, leftType: DataType, rightType: DataType) => boolean;

const ordering =
  (holds: (order: number) => boolean): Comparison =>
  (left, right) => {
    const [first, second] = [numberIn(left), numberIn(right)];
    return first !== undefined && second !== undefined && holds(compareNumbers(first, second));
  };

const equals: Comparison = (left, right, leftType, rightType) => {
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right) === 0;
  if (isNumeric(left) || isNumeric(right)) return valueText(left, leftType) === valueText(right, rightType);
  return sameValue(left, right);
};

const COMPARISONS: Readonly<Record<Operator, Comparison>> = {
  '=': equals,
  // NiFi finds a number and a text neither equal nor unequal.
  '!=': (left, right, ...both) => isNumeric(left) === isNumeric(right) && !equals(left, right, ...both),
  '<': ordering((order) => order < 0),
  '<=': ordering((order) => order <= 0),
  '>': ordering((order) => order > 0),
  '>=': ordering((order) => order >= 0),
};

/** Compares each result on the left with the first on the right that is not null. */
export function comparison(operator: Operator, left: Expression, right: Expression): Expression {
  const compare = COMPARISONS[operator];
  return asFilter({
    select(root, here) {
      const other = right.select(root, here).find(({ value }) => value !== null);
      if (other === undefined) return NOTHING;
      return left
        .select(root, here)
        .map(({ value, type }) =>
          selected(value !== null && compare(value, other.value!, type, other.type), types.boolean, operator),
        );
    },
    vector(batch, here) {
      const [first, second] = vectorsOf([left, right], batch, here) ?? [];
      const at = (row: number): Value | undefined => {
        const [value, other] = [first!.at(row), second!.at(row) ?? null];
        if (value === undefined || other === null) return undefined;
        return value !== null && compare(value, other, first!.type, second!.type);
      };
      return first && { type: types.boolean, at };
    },
  });
}

type Holds = (text: string, other: string) => boolean;

const searching = (compile: (other: Expression) => Holds): PathFunction => ({
  arity: [2, 2],
  compile(args) {
    const holds = compile(args[1]!);
    const test = (value: Value, type: DataType, other: string | null): boolean =>
      value !== null && other !== null && holds(pathText(value, type), other);
    return asFilter(changing(args, test, types.boolean));
  },
});

const matching = (method: 'matches' | 'find'): PathFunction =>
  searching((other) => {
    const regexOf = regexes(other);
    return (text, pattern) => regexOf(pattern)[method](text);
  });

const lacking = (holds: (text: string) => boolean): PathFunction => ({
  arity: [1, 1],
  compile: (args) =>
    asFilter(changing(args, (value, type) => value === null || holds(pathText(value, type)), types.boolean)),
});

export function testOf({ test }: Expression): NonNullable<Expression['test']> {
  if (test) return test;
  throw new SyntaxError('Expected a comparison, or a function such as contains() or isEmpty().');
}

export const filterFunctions: PathFunctions = {
  contains: searching(() => (text, other) => text.includes(other)),
  startsWith: searching(() => (text, other) => text.startsWith(other)),
  endsWith: searching(() => (text, other) => text.endsWith(other)),
  matchesRegex: matching('matches'),
  containsRegex: matching('find'),
  isEmpty: lacking((text) => text === ''),
  isBlank: lacking(isBlank),
  not: {
    arity: [1, 1],
    compile(args) {
      testOf(args[0]!);
      return asFilter(changing(args, (value) => value !== true));
    },
  },
};
