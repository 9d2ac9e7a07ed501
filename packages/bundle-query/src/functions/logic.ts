import {
  isFloatingType,
  isNumberType,
  toDouble,
  typeName,
  types,
  type DataType,
  type Numeric,
  type Value,
} from '@headrace/records';
import { QueryError } from '../errors.ts';
import { bindAll, constantTerm, strict, type Term } from '../operators/term.ts';
import { isDynamic, isMomentType, isTextType } from '../values/casts.ts';
import { compareValues, groupKey } from '../values/compare.ts';
import { asBoolean, comparable, typeOfAll, widened, type SqlFunction, type SqlFunctions } from './arguments.ts';

type Present = NonNullable<Value>;

export const COMPARISONS: Readonly<Record<string, (left: Present, right: Present) => boolean>> = {
  '=': (left, right) => left === right || compareValues(left, right) === 0,
  '<>': (left, right) => left !== right && compareValues(left, right) !== 0,
  '<': (left, right) => compareValues(left, right) < 0,
  '<=': (left, right) => compareValues(left, right) <= 0,
  '>': (left, right) => compareValues(left, right) > 0,
  '>=': (left, right) => compareValues(left, right) >= 0,
};

const familyOf = (type: DataType): string =>
  isNumberType(type) ? 'number' : isMomentType(type) ? 'moment' : isTextType(type) ? 'text' : type.kind;

/** Both sides, ready to be compared. */
export function operands(left: Term, right: Term): [Term, Term] {
  const prepared = (term: Term, other: Term): Term => {
    const converted = comparable(term, other.type);
    const isInexact = isFloatingType(other.type) && converted.type.kind === 'decimal';
    return isInexact ? strict(types.double, [converted], (value: Numeric) => toDouble(value)) : converted;
  };
  const pair: [Term, Term] = [prepared(left, right), prepared(right, left)];
  if (!pair.some(({ type }) => isDynamic(type)) && familyOf(pair[0].type) !== familyOf(pair[1].type))
    throw new QueryError(
      `A value of type ${typeName(left.type)} cannot be compared with one of type ${typeName(right.type)}.`,
    );
  return pair;
}

const compared = (operator: string, left: Term, right: Term): Term =>
  strict(types.boolean, operands(left, right), COMPARISONS[operator]!);

/** AND if `decisive` is false, and OR if it is true. */
function connective(decisive: boolean, args: readonly Term[]): Term {
  const tests = args.map(asBoolean);
  return {
    type: types.boolean,
    required: tests.every(({ required }) => required),
    bind(chunk, run) {
      const getters = bindAll(tests, chunk, run);
      return (row) => {
        let result: Value = !decisive;
        for (let index = 0; index < getters.length; index++) {
          const value = getters[index]!(row);
          if (value === decisive) return decisive;
          if (value === null) result = null;
        }
        return result;
      };
    },
  };
}

function among(subject: Term, ...options: Term[]): Term {
  const family = familyOf(subject.type);
  const isPlain = options.every(({ type, constant }) => constant != null && familyOf(type) === family);
  if (!isPlain || isDynamic(subject.type))
    return connective(
      true,
      options.map((option) => compared('=', subject, option)),
    );
  const keys = new Set(options.map(({ constant }) => groupKey(constant!)));
  return strict(types.boolean, [subject], (value: Present) => keys.has(groupKey(value)));
}

/** A function that sees nulls. */
export function lenient(
  type: DataType,
  args: readonly Term[],
  apply: (values: Value[]) => Value,
  required = true,
): Term {
  return {
    type,
    required,
    bind(chunk, run) {
      const getters = bindAll(args, chunk, run);
      return (row) => apply(getters.map((get) => get(row)));
    },
  };
}

const is = (wanted: boolean): SqlFunction => [
  1,
  1,
  (test) => lenient(types.boolean, [asBoolean(test)], ([value]) => value === wanted),
];

function isNull(term: Term): Term {
  return {
    type: types.boolean,
    required: true,
    bind(chunk, run) {
      const column = term.index === undefined ? undefined : chunk.column(term.index);
      const get = term.bind(chunk, run);
      return column ? (row) => column.isNull(row) : (row) => get(row) === null;
    },
  };
}

/** Only the result that is chosen is computed. */
function choose(...args: Term[]): Term {
  const isResult = (index: number): boolean => index % 2 === 1 || index === args.length - 1;
  const results = args.filter((_, index) => isResult(index));
  const type = typeOfAll(results);
  const terms = args.map((arg, index) => (isResult(index) ? widened(arg, type) : asBoolean(arg)));
  return {
    type,
    interval: results.find(({ interval }) => interval)?.interval,
    required: results.every(({ required }) => required),
    bind(chunk, run) {
      const getters = bindAll(terms, chunk, run);
      const last = getters.length - 1;
      return (row) => {
        for (let index = 0; index < last; index += 2)
          if (getters[index]!(row) === true) return getters[index + 1]!(row);
        return getters[last]!(row);
      };
    },
  };
}

const not = (test: Term): Term => strict(types.boolean, [asBoolean(test)], (value: boolean) => !value);

export function coalesce(...args: Term[]): Term {
  const type = typeOfAll(args);
  const terms = args.map((arg) => widened(arg, type));
  return {
    type,
    interval: args[0]!.interval,
    required: args.some(({ required }) => required),
    bind(chunk, run) {
      const getters = bindAll(terms, chunk, run);
      return (row) => {
        let value: Value = null;
        for (let index = 0; value === null && index < getters.length; index++) value = getters[index]!(row);
        return value;
      };
    },
  };
}

export const logicFunctions: SqlFunctions = {
  ...Object.fromEntries(
    Object.keys(COMPARISONS).map((name): [string, SqlFunction] => [
      name,
      [2, 2, (left, right) => compared(name, left, right)],
    ]),
  ),
  AND: [1, Infinity, (...args) => connective(false, args)],
  OR: [1, Infinity, (...args) => connective(true, args)],
  NOT: [1, 1, not],
  IN: [2, Infinity, among],
  'IS NULL': [1, 1, isNull],
  'IS TRUE': is(true),
  'IS FALSE': is(false),
  'IS DISTINCT FROM': [
    2,
    2,
    (left, right) =>
      lenient(types.boolean, operands(left, right), ([first, second]) =>
        first == null || second == null ? first !== second : compareValues(first, second) !== 0,
      ),
  ],
  CASE: [3, Infinity, choose],
  COALESCE: [1, Infinity, coalesce],
  NULLIF: [2, 2, (value, other) => choose(compared('=', value, other), constantTerm(null, types.any), value)],
};
