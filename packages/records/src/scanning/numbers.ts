import { Form, FORM_BITS } from '../batch/cells.ts';
import { optionsOf, isNumberType, type DataType } from '../schema/types.ts';

/** Which numbers can stay bytes in a field. */
export const Digits = { none: 0, int: 1, long: 2, float: 3, double: 4, any: 5 } as const;

const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

export function digitsFor(type: DataType): number {
  const [number, second] = optionsOf(type).filter(isNumberType);
  if (number === undefined || second !== undefined) return type.kind === 'any' ? Digits.any : Digits.none;
  if (number.kind === 'bigint') return Digits.long;
  const { kind } = number;
  return kind === 'int' || kind === 'long' || kind === 'float' || kind === 'double' ? Digits[kind] : Digits.none;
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
  const isSmall = bytes[first] === ZERO;
  if (whole === 0 || (isSmall && whole > 1)) return 0;
  if (byte !== POINT) {
    if (isSmall && first !== start) return 0;
    if (digits === Digits.float || digits === Digits.double) return whole > 7 ? 0 : (at << FORM_BITS) | Form.whole;
    return whole > (digits === Digits.int ? 9 : 18) ? 0 : (at << FORM_BITS) | Form.bare;
  }
  return digits < Digits.float || whole > 7 ? 0 : scanFraction(bytes, start, first, at, digits);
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
  if (
    digits === Digits.float
      ? isTiny || first !== start || end - first > 8
      : (isTiny && end > point + 2) || end - first > 16
  )
    return 0;
  return (end << FORM_BITS) | Form.bare;
}
