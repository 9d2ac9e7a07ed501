import {
  compareJsonNumbers,
  isJsonInteger,
  isJsonNumber,
  jsonDouble,
  jsonInteger,
  JsonNumber,
  type AnyJsonNumber,
  type JsonValue,
} from '@headrace/expression/json';
import { parseBigDecimal, parseDouble } from '@headrace/java-compat';
import { ofEach, ofList, type JoltFunction, type Result } from './calling.ts';

/** Past this, a number is beyond a double, and writing out its digits would only fill the memory. */
const MAX_SCALE = 400;
const MAX_FIXED_DIGITS = 100;

/** Whether Java holds it in an `Integer`, which some functions insist on. */
export const isInt = (value: JsonValue | undefined): value is number =>
  typeof value === 'number' && (value | 0) === value;

/** Jolt tells a small `Long` from an `Integer`, so it is kept as a `JsonNumber`. */
const long = (value: bigint): JsonNumber => new JsonNumber(String(value));

export function numberKind(value: JsonValue): 'int' | 'long' | 'double' | undefined {
  if (!isJsonNumber(value)) return undefined;
  return isInt(value) ? 'int' : isJsonInteger(value) ? 'long' : 'double';
}

export function toNumber(value: JsonValue): AnyJsonNumber | undefined {
  if (typeof value !== 'string') return isJsonNumber(value) ? value : undefined;
  if (/^[+-]?\d+$/.test(value)) return jsonInteger(BigInt(value));
  const double = jsonDouble(parseDouble(value) ?? NaN);
  return typeof double === 'string' ? undefined : double;
}

/** The whole part, which never wraps. */
export function truncated(value: JsonValue): bigint | undefined {
  const number = toNumber(value);
  if (typeof number === 'number') return BigInt(Math.trunc(number));
  const decimal = number && parseBigDecimal(number.text);
  if (!decimal || decimal.scale < -MAX_SCALE) return undefined;
  if (Math.abs(Number(number)) < 1) return 0n;
  const shift = 10n ** BigInt(Math.abs(decimal.scale));
  return decimal.scale < 0 ? decimal.unscaled * shift : decimal.unscaled / shift;
}

const numbersIn = (items: JsonValue[]): AnyJsonNumber[] => items.flatMap((item) => toNumber(item) ?? []);
const doubleSum = (items: JsonValue[]): number => numbersIn(items).reduce<number>((sum, item) => sum + Number(item), 0);
const wholeSum = (items: JsonValue[]): bigint => items.reduce<bigint>((sum, item) => sum + (truncated(item) ?? 0n), 0n);

const toWhole = (make: (whole: bigint) => AnyJsonNumber): JoltFunction =>
  ofEach((value) => {
    const whole = truncated(value);
    return whole === undefined ? undefined : make(whole);
  });

/** Of equal numbers, an integer wins. */
const extreme = (sign: 1 | -1): JoltFunction =>
  ofList(
    (items) =>
      numbersIn(items).reduce<AnyJsonNumber | undefined>((best, number) => {
        const order = best === undefined ? 1 : sign * compareJsonNumbers(number, best);
        return order > 0 || (order === 0 && isJsonInteger(number)) ? number : best;
      }, undefined),
    (value) => (isJsonNumber(value) ? value : undefined),
  );

function abs(value: JsonValue): Result {
  const number = toNumber(value);
  return typeof number === 'number' ? Math.abs(number) : number && new JsonNumber(number.text.replace(/^-/, ''));
}

const subtract = (kind: string, compute: (left: AnyJsonNumber, right: AnyJsonNumber) => Result): JoltFunction =>
  ofList((items) => (items.every((item) => numberKind(item) === kind) ? onPair(items, compute) : undefined));

function onPair(items: JsonValue[], compute: (left: AnyJsonNumber, right: AnyJsonNumber) => Result): Result {
  const [left, right] = numbersIn(items);
  return items.length === 2 && right !== undefined ? compute(left!, right) : undefined;
}

const multiply = (left: AnyJsonNumber, right: AnyJsonNumber): Result =>
  isJsonInteger(left) && isJsonInteger(right)
    ? long(truncated(left)! * truncated(right)!)
    : jsonDouble(Number(left) * Number(right));

const divide = (left: AnyJsonNumber, right: AnyJsonNumber): Result =>
  Number(right) === 0 ? undefined : jsonDouble(Number(left) / Number(right));

/** Whether to round away from zero. `half` is the sign of the rest less one half. */
const ROUNDING = new Map<string, (half: bigint, isNegative: boolean, isOdd: boolean) => boolean>([
  ['UP', () => true],
  ['DOWN', () => false],
  ['CEILING', (_, isNegative) => !isNegative],
  ['FLOOR', (_, isNegative) => isNegative],
  ['HALF_UP', (half) => half >= 0n],
  ['HALF_DOWN', (half) => half > 0n],
  ['HALF_EVEN', (half, _, isOdd) => half > 0n || (half === 0n && isOdd)],
]);

function round(text: string, digits: number, mode: string): Result {
  const { unscaled, scale } = parseBigDecimal(text)!;
  const isNegative = unscaled < 0n;
  const size = isNegative ? -unscaled : unscaled;
  const unit = 10n ** BigInt(Math.min(Math.max(scale - digits, 0), 2 * MAX_SCALE));
  if (size % unit === 0n) return jsonDouble(Number(text) + 0);
  const awayFromZero = ROUNDING.get(mode)?.(2n * (size % unit) - unit, isNegative, (size / unit) % 2n === 1n);
  if (awayFromZero === undefined) return undefined;
  const rounded = size / unit + BigInt(awayFromZero);
  return jsonDouble(Number(`${isNegative ? -rounded : rounded}e${-digits}`));
}

/** Takes the digits, an optional rounding mode, and two numbers. `digitsOf` says which decimal is rounded. */
const rounding = (compute: typeof divide, digitsOf: (double: number) => string): JoltFunction =>
  ofList(([digits, ...rest]) => {
    const given = rest.length > 2 ? rest.shift() : 'HALF_UP';
    const mode = typeof given === 'string' ? given.toUpperCase() : '';
    if (!isInt(digits) || !(ROUNDING.has(mode) || mode === 'UNNECESSARY')) return undefined;
    const result = onPair(rest, compute);
    if (!isJsonNumber(result)) return undefined;
    return isJsonInteger(result) ? result : round(digitsOf(Number(result)), digits, mode);
  });

export const numberFunctions: Readonly<Record<string, JoltFunction>> = {
  min: extreme(-1),
  max: extreme(1),
  abs: ofEach(abs),
  avg: ofList((items) => {
    const count = numbersIn(items).length;
    return count === 0 ? undefined : jsonDouble(doubleSum(items) / count);
  }),
  intSum: ofList((items) => jsonInteger(wholeSum(items))),
  longSum: ofList((items) => long(wholeSum(items))),
  doubleSum: ofList((items) => jsonDouble(doubleSum(items))),
  intSubtract: subtract('int', (left, right) => Number(left) - Number(right)),
  longSubtract: subtract('long', (left, right) => long(truncated(left)! - truncated(right)!)),
  doubleSubtract: subtract('double', (left, right) => jsonDouble(Number(left) - Number(right))),
  multiply: ofList((items) => onPair(items, multiply)),
  divide: ofList((items) => onPair(items, divide)),
  multiplyAndRound: rounding(multiply, String),
  divideAndRound: rounding(divide, (double) => double.toFixed(MAX_FIXED_DIGITS)),
  toInteger: toWhole(jsonInteger),
  toLong: toWhole(long),
  toDouble: ofEach((value) => {
    const number = toNumber(value);
    return number === undefined ? undefined : jsonDouble(Number(number));
  }),
};
