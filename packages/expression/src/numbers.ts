import { doubleToString, javaTrim, parseDouble, parseLong } from '@headrace/java-compat';
import { quote } from './errors.ts';

/** A Java long: a plain number while that is exact, a bigint beyond. */
export type Whole = number | bigint;

/** A double with no fraction, such as `2.0`. A plain number would pass for a long. */
export class RoundDouble {
  declare readonly value: number;

  constructor(value: number) {
    this.value = value;
  }
}

/** A Java long or double. A plain number is a long if it is an integer, and a double otherwise. */
export type Numeric = number | bigint | RoundDouble;

export const isWhole = (value: Numeric): value is Whole => Number.isInteger(value) || typeof value === 'bigint';

export const fromDouble = (value: number): Numeric => (Number.isInteger(value) ? new RoundDouble(value) : value);

/** Wraps at 64 bits. */
export function fromBigInt(value: bigint): Whole {
  const wrapped = BigInt.asIntN(64, value);
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}

export const fitsLong = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

export const toDouble = (value: Numeric): number => (typeof value === 'object' ? value.value : Number(value));

/** Java's `(long)`: towards zero, and no further than the limits. */
export function toWhole(value: Numeric): Whole {
  if (typeof value === 'bigint') return value;
  const whole = Math.trunc(toDouble(value));
  if (Number.isSafeInteger(whole) || Number.isNaN(whole)) return whole || 0;
  if (Math.abs(whole) < 2 ** 63) return BigInt(whole);
  return whole > 0 ? 2n ** 63n - 1n : -(2n ** 63n);
}

/** Java's `(int)` of a long: the low 32 bits. */
export const toInt = (value: Whole): number =>
  typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));

export function numberText(value: Numeric): string {
  if (!isWhole(value)) return doubleToString(toDouble(value));
  if (typeof value === 'bigint' || value < 2 ** 31) return String(value);
  // V8 prints two small integers in half the time of one large number, and epoch milliseconds are common.
  const billions = Math.floor(value / 1e9);
  return String(billions | 0) + String((value - billions * 1e9 + 1e9) | 0).slice(1);
}

const WHOLE = /^[+-]?(?:\d+|0x[\da-f]+)$/i;
// Narrower than Java's own syntax: "1e5" and "1." are not numbers in NiFi.
const DECIMAL = /^[+-]?(?:Infinity|NaN|\d*\.\d+(?:[eE][+-]?\d+)?|0[xX][\da-fA-F]*\.?[\da-fA-F]*[pP][+-]?\d+)$/;

/** Null for text that is not a number. Throws for a whole number beyond 64 bits. */
export function parseNumber(text: string): Numeric | null {
  // Up to 15 digits and a power of ten are both exact, so their quotient is correctly rounded.
  if (text.length > 15) return parseUnusualNumber(text);
  let digits = 0;
  let divisor = 0;
  for (let index = 0; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 0x30;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      divisor *= 10;
    } else if (digit === -2 && divisor === 0) divisor = 1;
    else return parseUnusualNumber(text);
  }
  if (divisor === 0) return text === '' ? null : digits;
  return divisor === 1 ? null : fromDouble(digits / divisor);
}

function parseUnusualNumber(untrimmed: string): Numeric | null {
  const text = javaTrim(untrimmed);
  if (WHOLE.test(text)) {
    const whole = parseLong(/x/i.test(text) ? text.replace(/0x.*/i, (hex) => String(BigInt(hex))) : text);
    if (whole === undefined) throw new RangeError(`${quote(text)} is too large for a 64-bit whole number`);
    return whole;
  }
  const decimal = DECIMAL.test(text) ? parseDouble(text) : undefined;
  return decimal === undefined ? null : fromDouble(decimal);
}
