import { Field } from './fields.ts';
import type { TimeZone } from './time-zone.ts';

/** What has been read from one text. One is reused for all of them. */
export class Reading {
  readonly values = new Float64Array(Field.offsetMillis + 1);
  /** A bit for each field that has a value. */
  present = 0;
  zone: TimeZone | undefined = undefined;

  has(field: Field): boolean {
    return (this.present & (1 << field)) !== 0;
  }

  get(field: Field, otherwise = NaN): number {
    return this.has(field) ? this.values[field]! : otherwise;
  }

  /** False if the field already has another value. */
  set(field: Field, value: number): boolean {
    if (this.has(field)) return this.values[field] === value;
    this.present |= 1 << field;
    this.values[field] = value;
    return true;
  }

  take(field: Field): number {
    const value = this.get(field);
    this.present &= ~(1 << field);
    return value;
  }
}

/** Reads one element at `start`, and returns where it ends, or `noMatch`. */
export type Reader = (text: string, start: number, reading: Reading) => number;

export const noMatch = -1;

export function hasTextAt(text: string, start: number, wanted: string, anyCase: boolean): boolean {
  return (
    text.startsWith(wanted, start) ||
    (anyCase && text.slice(start, start + wanted.length).toLowerCase() === wanted.toLowerCase())
  );
}

/** From 0 to 9, or else negative. */
export function digitAt(text: string, index: number): number {
  if (index >= text.length) return -1;
  const digit = text.charCodeAt(index) - 48;
  return digit <= 9 ? digit : -1;
}
