import { didYouMean } from '../did-you-mean.ts';
import { fitsLong, fromBigInt, fromDouble, isWhole, toDouble, toInt, toWhole, type Numeric } from '../numbers.ts';

type Table<T, R = T> = ReadonlyMap<string, (left: T, right: T) => R>;

const table = <T, R = T>(entries: Record<string, (left: T, right: T) => R>): Table<T, R> =>
  new Map(Object.entries(entries));

const bits = new BigInt64Array(1);
const double = new Float64Array(bits.buffer);

function nextAfter(value: number, direction: number): number {
  if (value === direction) return direction;
  if (Number.isNaN(value) || Number.isNaN(direction)) return NaN;
  if (value === 0) return Math.sign(direction) * Number.MIN_VALUE;
  double[0] = value;
  bits[0]! += direction > value === value > 0 ? 1n : -1n;
  return double[0];
}

function exponentOf(value: number): number {
  double[0] = value;
  return Number((bits[0]! >> 52n) & 0x7ffn) - 1023;
}

const rint = (value: number): number => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

function ieeeRemainder(value: number, divisor: number): number {
  const size = Math.abs(divisor);
  const rest = value % (2 * size);
  return size === Infinity ? rest : rest - size * rint(rest / size);
}

function exact(value: bigint, fits = fitsLong(value)): bigint {
  if (!fits) throw new RangeError(`The result, ${value}, overflows`);
  return value;
}

const abs = (value: bigint): bigint => (value < 0n ? -value : value);
const floorMod = (value: bigint, divisor: bigint): bigint => ((value % divisor) + divisor) % divisor;
const floorDiv = (value: bigint, divisor: bigint): bigint => (value - floorMod(value, divisor)) / divisor;

const SAME_IN_JAVASCRIPT = ['abs', 'acos', 'asin', 'atan', 'cbrt', 'ceil', 'cos', 'cosh', 'exp', 'expm1'] as const;
const ALSO_THE_SAME = ['floor', 'log', 'log10', 'log1p', 'sin', 'sinh', 'sqrt', 'tan', 'tanh'] as const;

const OF_DOUBLE = table<number>({
  ...Object.fromEntries([...SAME_IN_JAVASCRIPT, ...ALSO_THE_SAME].map((name) => [name, Math[name]])),
  rint,
  signum: Math.sign,
  toDegrees: (radians) => radians * (180 / Math.PI),
  toRadians: (degrees) => degrees * (Math.PI / 180),
  nextUp: (value) => nextAfter(value, Infinity),
  nextDown: (value) => nextAfter(value, -Infinity),
  ulp: (value) => (Number.isFinite(value) ? 2 ** (Math.max(exponentOf(value), -1022) - 52) : Math.abs(value)),
});

const DOUBLE_TO_LONG = table<number>({ round: Math.round, getExponent: exponentOf });

const OF_DOUBLES = table<number>({
  atan2: Math.atan2,
  hypot: Math.hypot,
  max: Math.max,
  min: Math.min,
  pow: Math.pow,
  copySign: (size, sign) => (sign < 0 || Object.is(sign, -0) ? -Math.abs(size) : Math.abs(size)),
  IEEEremainder: ieeeRemainder,
  nextAfter,
});

const OF_LONG = table<bigint>({
  abs,
  absExact: (value) => exact(abs(value)),
  negateExact: (value) => exact(-value),
  incrementExact: (value) => exact(value + 1n),
  decrementExact: (value) => exact(value - 1n),
  toIntExact: (value) => exact(value, BigInt.asIntN(32, value) === value),
});

const OF_LONGS = table<bigint>({
  max: (left, right) => (left > right ? left : right),
  min: (left, right) => (left < right ? left : right),
  addExact: (left, right) => exact(left + right),
  subtractExact: (left, right) => exact(left - right),
  multiplyExact: (left, right) => exact(left * right),
  divideExact: (left, right) => exact(left / right),
  powExact: (base, power) => exact(base ** (power > 64n ? 64n + (power % 2n) : power)),
  multiplyHigh: (left, right) => (left * right) >> 64n,
  floorDiv,
  floorDivExact: (left, right) => exact(floorDiv(left, right)),
  floorMod,
  ceilDiv: (left, right) => -floorDiv(-left, right),
  ceilDivExact: (left, right) => exact(-floorDiv(-left, right)),
  ceilMod: (left, right) => -floorMod(-left, right),
});

/** Calls a method of `java.lang.Math`. As in NiFi, the types must fit exactly: a long does not widen to a double. */
export function callMath(name: string, value: Numeric, other: Numeric | undefined): Numeric {
  const second = other ?? value;
  if (isWhole(value) && isWhole(second)) {
    const method = (other === undefined ? OF_LONG : OF_LONGS).get(name);
    if (method) return fromBigInt(method(BigInt(value), BigInt(second)));
  } else if (!isWhole(value) && !isWhole(second)) {
    const method = (other === undefined ? OF_DOUBLE : OF_DOUBLES).get(name);
    if (method) return fromDouble(method(toDouble(value), toDouble(second)));
    const rounding = other === undefined && DOUBLE_TO_LONG.get(name);
    if (rounding) return toWhole(rounding(toDouble(value), 0));
  } else if (name === 'scalb' && isWhole(second)) return fromDouble(toDouble(value) * 2 ** toInt(second));

  const names = [OF_DOUBLE, DOUBLE_TO_LONG, OF_DOUBLES, OF_LONG, OF_LONGS].flatMap((methods) => [...methods.keys()]);
  if (!names.includes(name)) throw new Error(`math() has no method "${name}".${didYouMean(name, names)}`);
  const types = [value, other].flatMap((item) =>
    item === undefined ? [] : isWhole(item) ? 'whole number' : 'decimal',
  );
  throw new Error(`math('${name}') does not take a ${types.join(' and a ')}. Convert with toDecimal() or toNumber()`);
}
