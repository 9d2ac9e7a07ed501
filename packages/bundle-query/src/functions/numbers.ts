import { ambient } from '@headrace/expression';
import { Decimal, integerValue, isFloatingType, toDouble, types, type Moment, type Numeric } from '@headrace/records';
import { QueryError } from '../errors.ts';
import { constantTerm, strict, type Term } from '../operators/term.ts';
import { isMomentType, isTextType } from '../values/casts.ts';
import {
  ANY_DECIMAL,
  compareNumbers,
  operationFor,
  round,
  widerNumber,
  type Operator,
  type Rounding,
} from '../values/numbers.ts';
import { shift } from '../values/times.ts';
import { asCount, asDouble, asMoment, asNumber, asSummand, type SqlFunction, type SqlFunctions } from './arguments.ts';

function shifted(moment: Term, interval: Term, sign: number): Term {
  const start = asMoment(moment);
  return strict(start.type, [start, asDouble(interval)], (value: Moment, amount: number) =>
    shift(value, interval.interval!, sign * amount),
  );
}

function arithmetic(operator: Operator, left: Term, right: Term): Term {
  const isAdditive = operator === '+' || operator === '-';
  if (isAdditive && right.interval && !left.interval) return shifted(left, right, operator === '+' ? 1 : -1);
  if (operator === '+' && left.interval && !right.interval) return shifted(right, left, 1);
  if (isAdditive && left.interval !== right.interval)
    throw new QueryError('An interval can be added only to one of the same sort.');
  if (isAdditive && isMomentType(left.type))
    throw new QueryError(`Use an INTERVAL, TIMESTAMPADD or TIMESTAMPDIFF to compute with a ${left.type.kind}.`);
  const [first, second] = [operand(left, right), operand(right, left)];
  const type = widerNumber(first.type, second.type);
  const inType = (term: Term): Term => (isFloatingType(type) ? asDouble(term) : term);
  return {
    ...strict(type, [inType(first), inType(second)], operationFor(operator, type)),
    interval: left.interval ?? right.interval,
  };
}

/** Text takes after the other side, so `'7' / 2` is 3. */
function operand(term: Term, other: Term): Term {
  if (isTextType(term.type) && isTextType(other.type)) return asSummand(term);
  const number = asNumber(term);
  return number.type.kind === 'any' && other.type.kind === 'double' ? asDouble(number) : number;
}

const operator = (name: Operator): SqlFunction => [2, 2, (left, right) => arithmetic(name, left, right)];

const onDoubles = (count: number, apply: (...values: number[]) => number): SqlFunction => [
  count,
  count,
  (...args) => strict(types.double, args.map(asDouble), apply),
];

/** The result is of the type of the first argument. */
const keepingType = (most: number, apply: (value: Numeric, digits?: number) => Numeric): SqlFunction => [
  1,
  most,
  (value, ...rest) => {
    const number = asNumber(value);
    return strict(number.type.kind === 'decimal' ? ANY_DECIMAL : number.type, [number, ...rest.map(asCount)], apply);
  },
];

const rounding = (most: number, mode: Rounding): SqlFunction =>
  keepingType(most, (value, digits = 0) => round(value, Math.max(Math.min(digits, 400), -400), mode));

const whole = (value: Numeric): bigint => Decimal.from(value).withScale(0, 'down').unscaled;

export const BITWISE = {
  AND: (left: Numeric, right: Numeric): Numeric => integerValue(whole(left) & whole(right)),
  OR: (left: Numeric, right: Numeric): Numeric => integerValue(whole(left) | whole(right)),
  XOR: (left: Numeric, right: Numeric): Numeric => integerValue(whole(left) ^ whole(right)),
};

const bitwise = (name: keyof typeof BITWISE): SqlFunction => [
  2,
  2,
  (left, right) => strict(widerNumber(left.type, right.type), [asNumber(left), asNumber(right)], BITWISE[name]),
];

const logarithm = (log: (value: number) => number): SqlFunction =>
  onDoubles(1, (value) => {
    if (value <= 0) throw new QueryError(`${value} has no logarithm.`);
    return log(value);
  });

const MATH = ['sqrt', 'cbrt', 'exp', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan'] as const;

export const numberFunctions: SqlFunctions = {
  ...Object.fromEntries(MATH.map((name) => [name.toUpperCase(), onDoubles(1, Math[name])])),
  '+': operator('+'),
  '-': operator('-'),
  '*': operator('*'),
  '/': operator('/'),
  '%': operator('%'),
  MOD: operator('%'),
  POWER: onDoubles(2, Math.pow),
  ATAN2: onDoubles(2, Math.atan2),
  LN: logarithm(Math.log),
  LOG10: logarithm(Math.log10),
  COT: onDoubles(1, (value) => 1 / Math.tan(value)),
  DEGREES: onDoubles(1, (value) => value * (180 / Math.PI)),
  RADIANS: onDoubles(1, (value) => value * (Math.PI / 180)),
  PI: [0, 0, () => constantTerm(Math.PI, types.double)],
  ABS: keepingType(1, (value) => {
    if (value instanceof Decimal) return value.unscaled < 0n ? new Decimal(-value.unscaled, value.scale) : value;
    return typeof value === 'number' ? Math.abs(value) : value < 0n ? -value : value;
  }),
  SIGN: keepingType(1, (value) =>
    value instanceof Decimal ? Decimal.from(compareNumbers(value, 0)) : Math.sign(toDouble(value)),
  ),
  ROUND: rounding(2, 'half-up'),
  TRUNCATE: rounding(2, 'down'),
  FLOOR: rounding(1, 'floor'),
  CEIL: rounding(1, 'ceiling'),
  BITAND: bitwise('AND'),
  BITOR: bitwise('OR'),
  BITXOR: bitwise('XOR'),
  RAND: [0, 0, () => ({ type: types.double, required: true, bind: () => () => ambient.random() })],
  RAND_INTEGER: [
    1,
    1,
    (bound) =>
      strict(types.int, [{ ...asCount(bound), constant: undefined }], (limit: number) =>
        Math.floor(ambient.random() * limit),
      ),
  ],
};
