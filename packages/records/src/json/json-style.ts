import { quoteJson } from '@headrace/expression/json';
import { doubleToString } from '@headrace/java-compat';
import { Decimal } from '../values/decimal.ts';
import type { TimeFormats } from '../values/moment.ts';
import type { Value } from '../values/value.ts';

export interface JsonStyle {
  readonly formats: TimeFormats;
  readonly pretty?: boolean;
  /** Which nulls are left out: all, or those of fields that the record lacks. */
  readonly suppress?: 'nulls' | 'missing' | undefined;
  /** Very large and very small numbers are written out in full. */
  readonly plainNumbers?: boolean;
}

const EXPONENT = /\d[eE][-+]?\d/;
const SURROGATE = /[\ud800-\udfff]/g;

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`;

/** As NiFi writes it, with characters beyond U+FFFF escaped. */
export const jsonString = (text: string): string => quoteJson(text).replace(SURROGATE, escapeUnit);

/** Whether NiFi would write a record as the JSON that it was read from. */
export const passesThrough = (original: string, style: JsonStyle): boolean =>
  !style.pretty && !(style.plainNumbers && EXPONENT.test(original));

export const isSuppressed = (value: Value | undefined, { suppress }: JsonStyle): boolean =>
  suppress === 'nulls' ? value === undefined || value === null : suppress === 'missing' && value === undefined;

export function fractionText(value: number, { plainNumbers }: JsonStyle): string {
  const text = doubleToString(value);
  if (!Number.isFinite(value)) return `"${text}"`;
  return plainNumbers && text.includes('E') ? Decimal.parse(text)!.toPlainString() : text;
}
