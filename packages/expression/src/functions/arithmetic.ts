import { quote } from '../errors.ts';
import { fitsLong, fromBigInt, fromDouble, isWhole, toDouble, toWhole, type Whole } from '../numbers.ts';
import { int, numeric, text, whole } from '../operands.ts';
import { methodsOf, optional, type Method, type Methods } from './define.ts';
import { callMath } from './java-math.ts';

const calculating = methodsOf({ subject: numeric, result: 'number', ifNull: null });
const asking = methodsOf({ subject: numeric, result: 'boolean', ifNull: false });

/** In doubles if either side is one, and otherwise in 64-bit integers, which wrap. */
function arithmetic(
  onDoubles: (left: number, right: number) => number,
  onLongs: (left: bigint, right: bigint) => bigint,
): Method {
  return calculating([numeric], (left, right) => {
    if (right === null) return null;
    if (!isWhole(left) || !isWhole(right)) return fromDouble(onDoubles(toDouble(left), toDouble(right)));
    if (typeof left === 'number' && typeof right === 'number') {
      const result = Math.trunc(onDoubles(left, right));
      if (Number.isSafeInteger(result)) return result || 0;
    }
    return fromBigInt(onLongs(BigInt(left), BigInt(right)));
  });
}

const comparing = (holds: (left: Whole, right: Whole) => boolean): Method =>
  asking([numeric], (left, right) => {
    if (typeof left === 'number' && typeof right === 'number') return holds(left, right);
    if (right === null) return false;
    return isWhole(left) && isWhole(right) ? holds(left, right) : holds(toDouble(left), toDouble(right));
  });

const isRadix = (radix: number): boolean => radix >= 2 && radix <= 36;

function fromRadix(value: string, radix: number): Whole {
  const digits = Array.from(value.replace(/^[+-]/, ''), (digit) => Number.parseInt(digit, radix));
  if (isRadix(radix) && digits.length > 0 && digits.length < 1000 && !digits.some(Number.isNaN)) {
    const size = digits.reduce((total, digit) => total * BigInt(radix) + BigInt(digit), 0n);
    const result = value.startsWith('-') ? -size : size;
    if (fitsLong(result)) return fromBigInt(result);
  }
  throw new RangeError(`${quote(value)} is not a 64-bit whole number in base ${radix}`);
}

export const arithmeticMethods: Methods = {
  plus: arithmetic(
    (left, right) => left + right,
    (left, right) => left + right,
  ),
  minus: arithmetic(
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
  mod: arithmetic(
    (left, right) => left % right,
    (left, right) => left % right,
  ),
  gt: comparing((left, right) => left > right),
  ge: comparing((left, right) => left >= right),
  lt: comparing((left, right) => left < right),
  le: comparing((left, right) => left <= right),
  toNumber: calculating([], toWhole),
  toDecimal: calculating([], (value) => fromDouble(toDouble(value))),
  toRadix: methodsOf({ subject: whole, result: 'string', ifNull: null })([int, optional(int)], (value, radix, width) =>
    radix === null ? null : value.toString(isRadix(radix) ? radix : 10).padStart(width ?? 0, '0'),
  ),
  fromRadix: methodsOf({ subject: text, result: 'number', ifNull: null })([int], (value, radix) =>
    radix === null ? null : fromRadix(value, radix),
  ),
  math: calculating([text, optional(numeric)], (value, name, other) =>
    name === null || other === null ? null : callMath(name, value, other),
  ),
};
