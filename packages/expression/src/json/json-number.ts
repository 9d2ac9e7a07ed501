import { doubleToString } from '@headrace/java-compat';

/** A number that a JavaScript number would change, or would print otherwise than Java: `1.0`, `1e3`, 2^63. */
export class JsonNumber {
  /** A valid JSON number, as it was written. */
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** Written without a fraction or an exponent. */
  get isInteger(): boolean {
    return !/[.eE]/.test(this.text);
  }

  /** The nearest double. */
  valueOf(): number {
    return Number(this.text);
  }

  /** As Java prints it (`2.50` as `2.5`, `1e3` as `1000.0`), unless that would be a different number. */
  toString(): string {
    if (this.isInteger) return this.text === '-0' ? '0' : this.text;
    const printed = doubleToString(Number(this.text));
    const fitsDouble = this.text.length <= 16 && !/[eE]/.test(this.text);
    return fitsDouble || printed === this.text || compareDecimals(printed, this.text) === 0 ? printed : this.text;
  }

  /** Where `JSON.stringify` cannot write it, it writes an escape, which tells `stringifyJson` to do the work itself. */
  toJSON(): number | string {
    const value = Number(this.text);
    return this.text.length <= 16 && printsAlike(value) ? value : `\0${this.text}`;
  }
}

export type AnyJsonNumber = number | JsonNumber;

export const isJsonNumber = (value: unknown): value is AnyJsonNumber =>
  typeof value === 'number' || value instanceof JsonNumber;

/** Whether Java would read it as an integer type: true for `1`, false for `1.0`. */
export const isJsonInteger = (value: AnyJsonNumber): boolean =>
  typeof value === 'number' ? Number.isInteger(value) : value.isInteger;

/** Whether it is a fraction that Java prints as JavaScript does. */
export function printsAlike(value: number): boolean {
  const size = Math.abs(value);
  return !Number.isInteger(value) && size >= 1e-3 && size < 1e7;
}

/** From the text of a valid JSON number. */
export function jsonNumber(text: string): AnyJsonNumber {
  const value = Number(text);
  const isPlain = (Number.isSafeInteger(value) || printsAlike(value)) && String(value) === text;
  return isPlain ? value : new JsonNumber(text);
}

/** A computed Java double. JSON has no NaN or infinity, so those become text, as Jackson writes them. */
export function jsonDouble(value: number): AnyJsonNumber | string {
  if (!Number.isFinite(value)) return String(value);
  return printsAlike(value) ? value : new JsonNumber(doubleToString(value));
}

export const jsonInteger = (value: bigint): AnyJsonNumber => jsonNumber(String(value));

/** Compares by exact value: negative, zero or positive. */
export function compareJsonNumbers(left: AnyJsonNumber, right: AnyJsonNumber): number {
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  return compareDecimals(sourceText(left), sourceText(right));
}

const sourceText = (value: AnyJsonNumber): string => (typeof value === 'number' ? String(value) : value.text);

function compareDecimals(leftText: string, rightText: string): number {
  const left = scientific(leftText);
  const right = scientific(rightText);
  if (left.sign !== right.sign || left.sign === 0) return left.sign - right.sign;
  if (left.exponent !== right.exponent) return left.sign * (left.exponent - right.exponent);
  return left.digits === right.digits ? 0 : left.sign * (left.digits < right.digits ? -1 : 1);
}

function scientific(text: string): { sign: number; digits: string; exponent: number } {
  const [, minus, whole = '', fraction = '', exponent = '0'] = /^(-?)(\d*)\.?(\d*)(?:e([+-]?\d+))?/i.exec(text)!;
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { sign: 0, digits: '', exponent: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return { sign: minus ? -1 : 1, digits: all.slice(first, end), exponent: whole.length - first + Number(exponent) };
}
