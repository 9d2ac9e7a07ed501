import {
  Decimal,
  detached,
  isIntegerType,
  toDouble,
  types,
  type DataType,
  type Numeric,
  type Value,
} from '@headrace/records';
import { sizeOf, type Run } from '../operators/run.ts';
import { constantTerm, strict, type Term } from '../operators/term.ts';
import { isDynamic } from '../values/casts.ts';
import { compareValues, groupKey } from '../values/compare.ts';
import { operationFor, widerNumber } from '../values/numbers.ts';
import { asBoolean, asDouble, asNumber, asSummand, asText } from './arguments.ts';
import { JSON_TEXT, jsonMember, toJson } from './json.ts';
import { lenient } from './logic.ts';
import { BITWISE } from './numbers.ts';

/** Folds the values of `input` that are not null into a state. `finish` must leave the state as it is. */
export interface Aggregate<State = unknown> {
  readonly type: DataType;
  readonly required?: boolean;
  readonly input: Term;
  /** The state is undefined before the first value. */
  add(state: State | undefined, value: never, run: Run): State;
  finish(state: State): Value;
  /** The result for no values, if not null. */
  readonly empty?: Value;
}

type AggregateFunction = readonly [least: number, most: number, compile: (...args: Term[]) => Aggregate];
type Present = NonNullable<Value>;

const aggregate = <State>(definition: Aggregate<State>): Aggregate => definition;

function folding<T extends Present>(type: DataType, input: Term, combine: (state: T, value: T) => T): Aggregate {
  return aggregate<T>({
    type,
    input,
    add: (state, value: T) => (state === undefined ? detached(value) : combine(state, value)),
    finish: (state) => state,
  });
}

function collecting<T extends Present>(
  type: DataType,
  input: Term,
  finish: (values: readonly T[]) => Value,
): Aggregate {
  return aggregate<T[]>({
    type,
    input,
    add(state = [], value: T, run) {
      run.hold(sizeOf(value));
      state.push(detached(value));
      return state;
    },
    finish,
  });
}

/** Null if any of them is. */
const tuple = (args: readonly Term[]): Term => strict(types.any, args, (...values: Value[]) => values);

function count(...args: Term[]): Aggregate {
  const input = args.length === 0 ? constantTerm(true, types.boolean) : args.length === 1 ? args[0]! : tuple(args);
  return aggregate<number>({
    type: types.long,
    required: true,
    input,
    empty: 0,
    add: (state = 0) => state + 1,
    finish: (state) => state,
  });
}

function sum(value: Term): Aggregate {
  const input = asSummand(value);
  const type = widerNumber(input.type, input.type);
  return folding(type, input, operationFor('+', type));
}

/** As in Calcite, the mean of integers is an integer. */
function mean(value: Term): Aggregate {
  const { type, input } = sum(value);
  const [plus, divided] = [operationFor('+', type), operationFor('/', type)];
  return aggregate<{ total: Numeric; count: number }>({
    type,
    input,
    add(state = { total: 0, count: 0 }, number: Numeric) {
      state.total = plus(state.total, number);
      state.count++;
      return state;
    },
    finish: ({ total, count }) => (isDynamic(type) ? toDouble(total) / count : divided(total, count)),
  });
}

const extreme = (sign: number): AggregateFunction => [
  1,
  1,
  (input) =>
    folding<Present>(input.type, input, (best, value) =>
      compareValues(value, best) * sign > 0 ? detached(value) : best,
    ),
];

const atExtreme = (sign: number): AggregateFunction => [
  2,
  2,
  (value, by) =>
    aggregate<Value[]>({
      type: value.type,
      input: lenient(types.any, [value, by], (pair) => (pair[1] === null ? null : pair)),
      add: (best, pair: Value[]) => (best && compareValues(pair[1]!, best[1]!) * sign <= 0 ? best : pair.map(detached)),
      finish: (best) => best[0]!,
    }),
];

interface Moments {
  count: number;
  x: number;
  y: number;
  product: number;
}

/** Sums are taken of the distances from the first pair, so that large values do not cancel out. */
function spread(arity: number, correction: number, result: (variance: number) => number): AggregateFunction {
  const compile = (x: Term, y = x): Aggregate => {
    const type = widerNumber(asNumber(x).type, asNumber(y).type);
    return aggregate<Moments & { readonly origin: number[] }>({
      type: isIntegerType(type) || type.kind === 'decimal' ? type : types.double,
      input: tuple([asDouble(x), asDouble(y)]),
      add(former, pair: number[]) {
        const state = former ?? { origin: pair, count: 0, x: 0, y: 0, product: 0 };
        const [dx, dy] = [pair[0]! - state.origin[0]!, pair[1]! - state.origin[1]!];
        state.count++;
        state.x += dx;
        state.y += dy;
        state.product += dx * dy;
        return state;
      },
      finish(state) {
        if (state.count === correction) return null;
        const value = result((state.product - (state.x * state.y) / state.count) / (state.count - correction));
        return isIntegerType(type) ? Math.trunc(value) + 0 : type.kind === 'decimal' ? Decimal.from(value) : value;
      },
    });
  };
  return [arity, arity, compile];
}

const deviation = (variance: number): number => Math.sqrt(Math.max(variance, 0));

const logical = (combine: (left: boolean, right: boolean) => boolean): AggregateFunction => [
  1,
  1,
  (test) => folding(types.boolean, asBoolean(test), combine),
];

const bitwise = (name: keyof typeof BITWISE): AggregateFunction => [
  1,
  1,
  (value) => folding(value.type, asNumber(value), BITWISE[name]),
];

function mostFrequent(values: readonly Present[]): Value {
  const counts = new Map<unknown, number>();
  let [best, most]: [Value, number] = [null, 0];
  for (const value of values) {
    const seen = (counts.get(groupKey(value)) ?? 0) + 1;
    counts.set(groupKey(value), seen);
    if (seen > most) [best, most] = [value, seen];
  }
  return best;
}

function list(value: Term, separator = constantTerm(',', types.string)): Aggregate {
  return collecting<string[]>(types.string, tuple([asText(value), asText(separator)]), (pairs) =>
    pairs.map(([text, before], index) => (index === 0 ? text : before! + text)).join(''),
  );
}

/** The first argument says whether nulls are kept. */
function jsonList(brackets: string, [keepsNulls, ...args]: Term[], write: (values: Value[]) => string): Aggregate {
  const input = lenient(types.string, args, (values) =>
    values.at(-1) === null && !keepsNulls!.constant ? null : write(values),
  );
  return collecting<string>(JSON_TEXT, input, (texts) => brackets[0] + texts.join() + brackets[1]);
}

export const AGGREGATES: Readonly<Record<string, AggregateFunction>> = {
  COUNT: [0, Infinity, count],
  APPROX_COUNT_DISTINCT: [1, Infinity, count],
  SUM: [1, 1, sum],
  AVG: [1, 1, mean],
  MIN: extreme(-1),
  MAX: extreme(1),
  ANY_VALUE: extreme(1),
  ARG_MIN: atExtreme(-1),
  ARG_MAX: atExtreme(1),
  EVERY: logical((left, right) => left && right),
  SOME: logical((left, right) => left || right),
  BIT_AND: bitwise('AND'),
  BIT_OR: bitwise('OR'),
  BIT_XOR: bitwise('XOR'),
  VAR_POP: spread(1, 0, Number),
  VAR_SAMP: spread(1, 1, Number),
  VARIANCE: spread(1, 1, Number),
  STDDEV_POP: spread(1, 0, deviation),
  STDDEV_SAMP: spread(1, 1, deviation),
  STDDEV: spread(1, 1, deviation),
  COVAR_POP: spread(2, 0, Number),
  COVAR_SAMP: spread(2, 1, Number),
  MODE: [1, 1, (value) => collecting(value.type, value, mostFrequent)],
  LISTAGG: [1, 2, list],
  COLLECT: [1, 1, (value) => ({ ...collecting(types.array(value.type), value, (values) => [...values]), empty: [] })],
  JSON_ARRAYAGG: [2, 2, (...args) => jsonList('[]', args, ([value]) => toJson(value!, args[1]!.type))],
  JSON_OBJECTAGG: [3, 3, (...args) => jsonList('{}', args, ([key, value]) => jsonMember(key!, value!, args[2]!.type))],
};
