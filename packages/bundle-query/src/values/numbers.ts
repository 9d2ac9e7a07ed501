import {
  Decimal,
  integerValue,
  isFloatingType,
  isIntegerType,
  isNumberType,
  isNumeric,
  toDouble,
  types,
  type DataType,
  type Numeric,
  type Value,
} from '@headrace/records';
import { notA, QueryError } from '../errors.ts';

export type Operation = (left: Numeric, right: Numeric) => Numeric;
export type Operator = '+' | '-' | '*' | '/' | '%';

/** A decimal whose precision and scale follow from its values. */
export const ANY_DECIMAL = types.decimal(0, 0);

const QUOTIENT_DIGITS = 16;
const SHORT_INTEGER = /^[+-]?\d{1,15}$/;

/** The exact number that text spells, if any. */
export function parseNumber(text: string): Numeric | undefined {
  if (SHORT_INTEGER.test(text)) return Number(text) + 0;
  const decimal = Decimal.parse(text.trim());
  return decimal?.scale === 0 ? integerValue(decimal.unscaled) : decimal;
}

/** Blank text is null. */
export function toNumber(value: Value): Numeric | null {
  if (value === null || isNumeric(value)) return value;
  const number =
    typeof value === 'string' ? (parseNumber(value) ?? (value.trim() === '' ? null : undefined)) : undefined;
  if (number === undefined) throw notA(value, 'a number');
  return number;
}

export function compareNumbers(left: Numeric, right: Numeric): number {
  const isDecimal = left instanceof Decimal || right instanceof Decimal;
  const [first, second] = isDecimal ? [toDouble(left), toDouble(right)] : [left, right];
  if (first < second) return -1;
  if (first > second) return 1;
  if (isDecimal && Number.isFinite(first) && first === second) return Decimal.from(left).compare(Decimal.from(right));
  return Number(Number.isNaN(first)) - Number(Number.isNaN(second));
}

/** The type of arithmetic on two numbers; `any` if only their values can tell. */
export function widerNumber(left: DataType, right: DataType): DataType {
  if (!isNumberType(left) || !isNumberType(right)) return types.any;
  const kinds = [left.kind, right.kind];
  if (isFloatingType(left) || isFloatingType(right)) return kinds.includes('double') ? types.double : types.float;
  if (kinds.includes('decimal')) return ANY_DECIMAL;
  return kinds.includes('bigint') ? types.bigint : kinds.includes('long') ? types.long : types.int;
}

function divisor<T extends number | bigint>(value: T): T {
  if (value === 0 || value === 0n) throw new QueryError('Division by zero.');
  return value;
}

const PLAIN: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

const BIG: Record<Operator, (left: bigint, right: bigint) => bigint> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / divisor(right),
  '%': (left, right) => left % divisor(right),
};

const DECIMAL: Record<Operator, (left: Decimal, right: Decimal) => Decimal> = {
  '+': (left, right) => left.plus(right),
  '-': (left, right) => left.minus(right),
  '*': (left, right) => left.times(right),
  '/': quotient,
  '%'(left, right) {
    const scale = Math.max(left.scale, right.scale);
    return new Decimal(left.withScale(scale).unscaled % divisor(right.withScale(scale).unscaled), scale);
  },
};

/** To 16 digits as in Calcite, or to as many as the dividend has. One that is exact drops its surplus zeros. */
function quotient(left: Decimal, right: Decimal): Decimal {
  const digits = Math.max(QUOTIENT_DIGITS, left.precision);
  const preferred = left.scale - right.scale;
  const shift = digits + right.precision - left.precision + 1;
  const dividend = left.unscaled * 10n ** BigInt(shift);
  const long = new Decimal(dividend / divisor(right.unscaled), preferred + shift);
  let { unscaled, scale } = long.withScale(long.scale - Math.max(long.precision - digits, 0));
  if (dividend % right.unscaled === 0n) for (; scale > preferred && unscaled % 10n === 0n; scale--) unscaled /= 10n;
  return new Decimal(unscaled, scale);
}

/** Takes away what binary arithmetic adds to numbers with few digits. `size` is that of the largest one involved. */
function tidy(result: number, size: number): number {
  const rounded = Math.round(result * 1e6) / 1e6;
  return Math.abs(rounded - result) <= size * 5e-16 ? rounded : Number(result.toPrecision(15));
}

function onIntegers(operator: Operator): Operation {
  const [plain, big] = [PLAIN[operator], BIG[operator]];
  return (left, right) => {
    const result = typeof left === 'number' && typeof right === 'number' ? Math.trunc(plain(left, right)) : NaN;
    return Number.isSafeInteger(result)
      ? result + 0
      : integerValue(big(BigInt(left as number), BigInt(right as number)));
  };
}

/** Floats are what CSV's short fractions are read as, and single precision would lose the cents of their sums. */
function onFloats(operator: Operator): Operation {
  const plain = PLAIN[operator];
  const isSum = operator !== '*' && operator !== '/';
  return (left, right) => {
    const result = plain(Number(left), Number(right));
    return tidy(result, isSum ? Math.abs(Number(left)) + Math.abs(Number(right)) : Math.abs(result));
  };
}

const typeOfNumber = (value: Numeric): DataType =>
  value instanceof Decimal
    ? ANY_DECIMAL
    : typeof value === 'bigint' || Number.isSafeInteger(value)
      ? types.long
      : types.double;

/** The operator for results of a type. Integers and decimals are exact, whatever their size. */
export function operationFor(operator: Operator, type: DataType): Operation {
  if (isIntegerType(type)) return onIntegers(operator);
  if (type.kind === 'float') return onFloats(operator);
  const [plain, exact] = [PLAIN[operator], DECIMAL[operator]];
  if (type.kind === 'double') return (left, right) => plain(toDouble(left), toDouble(right));
  if (type.kind === 'decimal') return (left, right) => exact(Decimal.from(left), Decimal.from(right));
  const [long, double, decimal] = [types.long, types.double, ANY_DECIMAL].map((each) => operationFor(operator, each));
  return (left, right) => {
    const { kind } = widerNumber(typeOfNumber(left), typeOfNumber(right));
    return (kind === 'long' ? long : kind === 'double' ? double : decimal)!(left, right);
  };
}

export type Rounding = 'half-up' | 'down' | 'floor' | 'ceiling';

/** To `scale` digits after the point, and of the same sort as the number was. */
export function round(value: Numeric, scale: number, rounding: Rounding): Numeric {
  if (typeof value === 'number') {
    if (!Number.isFinite(value) || (scale >= 0 && Number.isInteger(value))) return value;
    if (scale === 0 && rounding !== 'half-up')
      return rounding === 'down' ? Math.trunc(value) + 0 : rounding === 'floor' ? Math.floor(value) : Math.ceil(value);
  }
  const exact = Decimal.from(value);
  let rounded = exact.withScale(scale, rounding === 'half-up' ? rounding : 'down');
  const step = rounding === 'floor' ? -1 : rounding === 'ceiling' ? 1 : 0;
  if (step !== 0 && exact.compare(rounded) === step) rounded = new Decimal(rounded.unscaled + BigInt(step), scale);
  if (scale < 0) rounded = rounded.withScale(0);
  if (value instanceof Decimal) return rounded;
  return typeof value === 'bigint' ? integerValue(rounded.withScale(0).unscaled) : rounded.toNumber();
}
