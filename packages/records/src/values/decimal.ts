import { bigDecimalToPlainString, bigDecimalToString, doubleToString, parseBigDecimal } from '@headrace/java-compat';

/** Beyond this, a number such as 1e999999999 would take all memory to write out or compare. */
const MAX_SCALE = 9999;

const tenTo = (power: number): bigint => 10n ** BigInt(power);

/** Digits that a double can count, with or without a minus and a point: most decimals, and several times as fast. */
function parseShort(text: string): Pick<Decimal, 'unscaled' | 'scale'> | undefined {
  if (text.length > 15) return undefined;
  const first = text.startsWith('-') ? 1 : 0;
  let digits = 0;
  let scale = 0;
  for (let at = first; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 0x30;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (text[at] === '.' && scale === 0 && at < text.length - 1) scale = text.length - 1 - at;
    else return undefined;
  }
  return text.length > first ? { unscaled: BigInt(first === 0 ? digits : -digits), scale } : undefined;
}

/** An exact decimal number, `unscaled / 10 ** scale`, like Java's BigDecimal. */
export class Decimal {
  readonly unscaled: bigint;
  readonly scale: number;

  constructor(unscaled: bigint, scale: number) {
    if (Math.abs(scale) > MAX_SCALE) throw new RangeError(`A number has an exponent beyond ${MAX_SCALE}.`);
    this.unscaled = unscaled;
    this.scale = scale;
  }

  static parse(text: string): Decimal | undefined {
    const parsed = parseShort(text) ?? parseBigDecimal(text);
    return parsed && new Decimal(parsed.unscaled, parsed.scale);
  }

  /** A fraction goes by its shortest text. Throws for NaN and infinity. */
  static from(value: number | bigint | Decimal): Decimal {
    if (value instanceof Decimal) return value;
    if (typeof value === 'bigint' || Number.isSafeInteger(value)) return new Decimal(BigInt(value), 0);
    const decimal = Decimal.parse(doubleToString(value));
    if (decimal === undefined) throw new RangeError(`${value} is not a decimal number.`);
    return decimal;
  }

  get precision(): number {
    return String(this.unscaled).length - (this.unscaled < 0n ? 1 : 0);
  }

  /** With `scale` digits after the point. Surplus digits are cut off, or rounded half away from zero. */
  withScale(scale: number, rounding: 'down' | 'half-up' = 'half-up'): Decimal {
    if (scale === this.scale) return this;
    if (scale > this.scale) return new Decimal(this.unscaled * tenTo(scale - this.scale), scale);
    const divisor = tenTo(this.scale - scale);
    const half = rounding === 'down' ? 0n : divisor / (this.unscaled < 0n ? -2n : 2n);
    return new Decimal((this.unscaled + half) / divisor, scale);
  }

  plus(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.withScale(scale).unscaled + other.withScale(scale).unscaled, scale);
  }

  minus(other: Decimal): Decimal {
    return this.plus(new Decimal(-other.unscaled, other.scale));
  }

  times(other: Decimal): Decimal {
    return new Decimal(this.unscaled * other.unscaled, this.scale + other.scale);
  }

  /** Negative, zero or positive. 2.5 and 2.50 are equal. */
  compare(other: Decimal): number {
    return Math.sign(Number(this.minus(other).unscaled));
  }

  /** The nearest double. */
  toNumber(): number {
    return Number(`${this.unscaled}e${-this.scale}`);
  }

  toPlainString(): string {
    return bigDecimalToPlainString(this);
  }

  /** As Java prints it, with an exponent for very small numbers. */
  toString(): string {
    return bigDecimalToString(this);
  }
}

/** Whether the text of a number comes back as the same number after a trip through a double. */
export function doubleHolds(text: string): boolean {
  if (text.length <= 15 && !/e/i.test(text)) return true;
  const value = Number(text);
  return Number.isFinite(value) && (String(value) === text || Decimal.from(value).compare(Decimal.parse(text)!) === 0);
}
