import { MINUS, POINT, ZERO } from '../scanning/marks.ts';

const LONGEST = 100;
/** With more zeros after the point, Java writes an exponent. */
const MOST_ZEROS = 5;

/** Whether the bytes are a decimal just as `Decimal.toString` writes it, so that they can stay bytes. */
export function isPlainDecimal(bytes: Buffer, start: number, end: number): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let point = end;
  for (let at = first; at < end; at++) {
    if (bytes[at] === POINT && point === end) point = at;
    else if ((bytes[at]! - ZERO) >>> 0 > 9) return false;
  }
  if (point === first || point === end - 1 || end - start > LONGEST) return false;
  if (bytes[first] !== ZERO) return true;
  // The last digit counts even if it is a zero, but zero has no sign.
  let digit = Math.min(point + 1, end - 1);
  while (digit < end - 1 && bytes[digit] === ZERO) digit++;
  return point === first + 1 && digit - point - 1 <= MOST_ZEROS && (first === start || bytes[digit] !== ZERO);
}
