import * as Form from '../batch/form.ts';
import { optionsOf, isNumberType, type DataType } from '../schema/types.ts';
import * as Check from './check.ts';
import { MINUS, POINT, ZERO } from './marks.ts';

const CHECKS = { int: Check.int, long: Check.long, float: Check.float, double: Check.double };

export function digitsFor(type: DataType): number {
  const [number, second] = optionsOf(type).filter(isNumberType);
  if (number === undefined || second !== undefined) return type.kind === 'any' ? Check.any : Check.none;
  if (number.kind === 'bigint') return Check.long;
  const { kind } = number;
  return kind === 'int' || kind === 'long' || kind === 'float' || kind === 'double' ? CHECKS[kind] : Check.none;
}

/** For a format in which everything is text. */
export function checkFor(type: DataType): number {
  if (type.kind === 'string') return Check.text;
  return type.kind === 'boolean' ? Check.boolean : digitsFor(type);
}

/**
 * Reads a number that is plainly of its type, and is written just as Java would write it, but for zeros at the end
 * of a fraction, which it leaves out. Returns the second entry of its cell, or 0 if it needs a closer look.
 */
export function scanNumber(bytes: Buffer, start: number, digits: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let at = first;
  let byte = bytes[at]!;
  while ((byte - ZERO) >>> 0 <= 9) byte = bytes[++at]!;
  const whole = at - first;
  const needsExponent = whole > 7;
  const isSmall = bytes[first] === ZERO;
  if (whole === 0 || (isSmall && whole > 1)) return 0;
  if (byte !== POINT) {
    if (isSmall && first !== start) return 0;
    if (digits === Check.float || digits === Check.double) return needsExponent ? 0 : (at << Form.BITS) | Form.whole;
    return whole <= (digits === Check.int ? 9 : 18) || isInRange(bytes, start, at, digits)
      ? (at << Form.BITS) | Form.bare
      : 0;
  }
  return digits < Check.float || needsExponent ? 0 : scanFraction(bytes, start, first, at, digits);
}

/** Like `scanNumber`, for a number that must fill the bytes up to `end`. */
export function scanWholeNumber(bytes: Buffer, start: number, end: number, digits: number): number {
  const entry = scanNumber(bytes, start, digits);
  let stop = entry >> Form.BITS;
  while (stop < end && entry !== 0 && bytes[stop] === ZERO) stop++;
  return stop === end ? entry : 0;
}

function scanFraction(bytes: Buffer, start: number, first: number, point: number, digits: number): number {
  let end = point + 1;
  while ((bytes[end]! - ZERO) >>> 0 <= 9) end++;
  if (end === point + 1) return 0;
  while (bytes[end - 1] === ZERO && end > point + 2) end--;
  const isTiny =
    bytes[first] === ZERO &&
    bytes[point + 1] === ZERO &&
    (end === point + 2 || (bytes[point + 2] === ZERO && bytes[point + 3] === ZERO));
  // Below 0.001 Java writes an exponent, and NiFi infers a double for anything that is not above zero.
  const isPlain =
    digits === Check.float
      ? !isTiny && first === start && end - first <= 8
      : (!isTiny || end === point + 2) && (end - first <= 16 || isShortest(bytes, start, end));
  return isPlain ? (end << Form.BITS) | Form.bare : 0;
}

function isInRange(bytes: Buffer, start: number, end: number, digits: number): boolean {
  // Rounding to a double cannot take a number from outside these bounds to within them.
  return Math.abs(Number(bytes.toString('latin1', start, end))) < (digits === Check.int ? 2 ** 31 : 2 ** 63);
}

function isShortest(bytes: Buffer, start: number, end: number): boolean {
  const text = bytes.toString('latin1', start, end);
  return String(Number(text)) === text;
}
