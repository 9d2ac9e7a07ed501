import { javaTrim } from './strings.ts';

/** `Double.toString`: `1.0`, `0.001`, `1.0E7`. */
export function doubleToString(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (!Number.isFinite(value)) return String(value);
  // Java prints at least two digits, and the closest two: 4.9E-324 rather than 5.0E-324.
  const shortest = value.toExponential();
  return (shortest.includes('.') ? shortest : value.toExponential(1)).replace(/e\+?/, 'E');
}

/** `Float.toString`. */
export const floatToString = (value: number): string => doubleToString(shortestFloat(value));

/** The number with the fewest digits that rounds to the same 32-bit number: 0.1, not `Math.fround(0.1)`. */
export function shortestFloat(value: number): number {
  const float = Math.fround(value);
  if (float === 0 || !Number.isFinite(float)) return float;
  const size = Math.abs(float);
  // These products are exact, so rounding them gives the nearest number of so many decimals.
  for (let scale = 1; size >= 0.001 && size < 1e7 && scale <= 1e10; scale *= 10) {
    const scaled = float * scale;
    const rounded = Math.round(scaled);
    if (Math.fround(rounded / scale) !== float) continue;
    if (rounded - scaled !== 0.5) return rounded / scale;
    break;
  }
  for (let decimals = 1; ; decimals++) {
    const candidate = Number(float.toExponential(decimals));
    if (Math.fround(candidate) === float) return evenOnTie(float, candidate, decimals);
  }
}

/** JavaScript rounds an exact half away from zero, and Java to the even digit. */
function evenOnTie(exact: number, rounded: number, decimals: number): number {
  const longer = exact.toExponential(decimals + 1);
  if (!/[02468]5e/.test(longer) || Number(longer) !== exact) return rounded;
  const even = Number(longer.replace('5e', 'e'));
  return Math.fround(even) === exact ? even : rounded;
}

const decimalDouble = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[fFdD]?$/;
const hexDouble = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[fd]?$/i;

/** `Double.parseDouble`, with `undefined` where Java throws. */
export function parseDouble(text: string): number | undefined {
  const trimmed = javaTrim(text);
  const decimal = decimalDouble.exec(trimmed);
  if (decimal) return Number(decimal[1]);
  if (/^[+-]?(?:NaN|Infinity)$/.test(trimmed)) return Number(trimmed);
  const hex = hexDouble.exec(trimmed);
  if (!hex) return undefined;
  const [, sign, whole, fraction = '', power] = hex;
  const digits = Number(`0x${whole}${fraction}`);
  const exponent = Number(power) - 4 * fraction.length;
  // In two steps, because 2 ** exponent alone may be out of range when the product is not.
  const half = Math.trunc(exponent / 2);
  const size = digits === 0 ? 0 : digits * 2 ** half * 2 ** (exponent - half);
  return sign === '-' ? -size : size;
}

/** `Long.parseLong`, with `undefined` where Java throws. A `bigint` only beyond the safe integers. */
export function parseLong(text: string): number | bigint | undefined {
  if (!/^[+-]?\d+$/.test(text)) return undefined;
  const value = Number(text);
  if (Number.isSafeInteger(value)) return value === 0 ? 0 : value;
  const long = BigInt(text);
  return BigInt.asIntN(64, long) === long ? long : undefined;
}

/** `Integer.parseInt`, with `undefined` where Java throws. */
export function parseInteger(text: string): number | undefined {
  const value = parseLong(text);
  return typeof value === 'number' && (value | 0) === value ? value : undefined;
}

/** A BigDecimal: `unscaled / 10 ** scale`. */
export interface BigDecimal {
  readonly unscaled: bigint;
  readonly scale: number;
}

/** `new BigDecimal(text)`, with `undefined` where Java throws. */
export function parseBigDecimal(text: string): BigDecimal | undefined {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  const scale = fraction.length - Number(exponent);
  return (scale | 0) === scale ? { unscaled: BigInt(`${sign}${whole}${fraction}`), scale } : undefined;
}

/** `BigDecimal.toPlainString`. */
export function bigDecimalToPlainString({ unscaled, scale }: BigDecimal): string {
  if (scale <= 0) return unscaled === 0n ? '0' : `${unscaled}${'0'.repeat(-scale)}`;
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** `BigDecimal.toString`, which uses an exponent for a negative scale and for very small numbers. */
export function bigDecimalToString(value: BigDecimal): string {
  const { unscaled, scale } = value;
  const digits = String(unscaled < 0n ? -unscaled : unscaled);
  const exponent = digits.length - 1 - scale;
  if (scale >= 0 && exponent >= -6) return bigDecimalToPlainString(value);
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : '';
  return `${unscaled < 0n ? '-' : ''}${digits[0]}${fraction}E${exponent > 0 ? '+' : ''}${exponent}`;
}
