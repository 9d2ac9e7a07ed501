import { parseLong } from '@headrace/java-compat';
import { DataLossError } from '@headrace/sdk';
import { excerpt } from '../../errors.ts';
import { types, type DataType } from '../../schema/types.ts';
import { Decimal, doubleHolds } from '../../values/decimal.ts';
import { Moment } from '../../values/moment.ts';
import { isNumeric, toDouble, type Numeric } from '../../values/numeric.ts';
import { isFraction, valueText } from '../../values/text.ts';
import { integerValue, type Value } from '../../values/value.ts';
import { NOTHING, type Expression, type PathFunction, type PathFunctions } from '../expression.ts';
import { selected, type Selected } from '../selected.ts';

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?$/i;

/** Text that spells a number counts, and so does a date, as its epoch milliseconds. */
export function numberIn(value: Value): Numeric | undefined {
  if (isNumeric(value)) return value;
  if (value instanceof Moment) return value.epochMillis;
  if (typeof value !== 'string' || !NUMBER.test(value)) return undefined;
  return parseLong(value) ?? (doubleHolds(value) ? Number(value) : Decimal.parse(value));
}

/** Negative, zero or positive, exactly; NaN if either is. */
export function compareNumbers(left: Numeric, right: Numeric): number {
  if (left instanceof Decimal || right instanceof Decimal) {
    const difference = toDouble(left) - toDouble(right);
    return difference === 0 ? Decimal.from(left).compare(Decimal.from(right)) : difference;
  }
  return left < right ? -1 : left > right ? 1 : left >= right ? 0 : NaN;
}

interface Operand {
  readonly number: Numeric;
  readonly isWhole: boolean;
}

/** Undefined for a null. */
function operand(name: string, [found]: readonly Selected[]): Operand | undefined {
  if (found === undefined) throw new TypeError(`An argument of ${name}() selects nothing.`);
  const { value, type } = found;
  if (value === null) return undefined;
  const number = numberIn(value);
  if (number === undefined) throw new TypeError(`${name}() needs a number, not ${excerpt(valueText(value, type))}.`);
  if (typeof value === 'string') return { number, isWhole: parseLong(value) !== undefined };
  return { number, isWhole: typeof number === 'bigint' || (typeof number === 'number' && !isFraction(number, type)) };
}

const typeOf = (isWhole: boolean): DataType => (isWhole ? types.long : types.double);

const arithmetic = (
  ofWholes: (left: bigint, right: bigint) => bigint,
  ofFractions: (left: number, right: number) => number,
): PathFunction => ({
  arity: [2, 2],
  compile: (args, name): Expression => ({
    select(root, here) {
      const [left, right] = args.map((each) => operand(name, each.select(root, here)));
      if (left === undefined || right === undefined) return NOTHING;
      if (name === 'divide' && toDouble(right.number) === 0)
        throw new RangeError('divide() was asked to divide by zero.');
      if (!left.isWhole || !right.isWhole)
        return [selected(ofFractions(toDouble(left.number), toDouble(right.number)), types.double, name)];
      const result = ofWholes(BigInt(left.number as number), BigInt(right.number as number));
      if (BigInt.asIntN(64, result) !== result) throw new DataLossError(`${result} is too large for type long.`);
      return [selected(integerValue(result), types.long, name)];
    },
  }),
});

export const numberFunctions: PathFunctions = {
  add: arithmetic(
    (left, right) => left + right,
    (left, right) => left + right,
  ),
  subtract: arithmetic(
    (left, right) => left - right,
    (left, right) => left - right,
  ),
  multiply: arithmetic(
    (left, right) => left * right,
    (left, right) => left * right,
  ),
  divide: arithmetic(
    (left, right) => left / right,
    (left, right) => left / right,
  ),
  toNumber: {
    arity: [1, 1],
    compile: ([subject], name) => ({
      select(root, here) {
        const found = subject!.select(root, here);
        const result = operand(name, found);
        if (result === undefined || isNumeric(found[0]!.value)) return found.slice(0, 1);
        return [selected(result.number, result.number instanceof Decimal ? types.any : typeOf(result.isWhole), name)];
      },
    }),
  },
  count: {
    arity: [1, 1],
    compile: ([subject], name) => ({
      select: (root, here) => [selected(subject!.select(root, here).length, types.long, name)],
    }),
  },
};
