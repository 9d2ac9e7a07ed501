import { UnsupportedError } from '../errors.ts';
import { Field } from './fields.ts';

export interface NumberElement {
  readonly kind: 'number';
  readonly field: Field;
  readonly min: number;
  readonly max: number;
  /** `year` has a plus sign when it is longer than `min`; `short-year` is two digits in this century. */
  readonly form: 'unsigned' | 'signed' | 'year' | 'short-year' | 'fraction';
}

export interface OffsetElement {
  readonly kind: 'offset';
  /** What stands for an offset of zero. */
  readonly zero: string;
  readonly separator: '' | ':';
  readonly optionalMinutes: boolean;
  readonly seconds: boolean;
}

export type Element =
  | NumberElement
  | OffsetElement
  | { readonly kind: 'literal'; readonly text: string }
  | { readonly kind: 'name'; readonly field: Field; readonly style: number }
  | { readonly kind: 'gmt-offset' | 'zone-name'; readonly full: boolean }
  | { readonly kind: 'zone-id' }
  | { readonly kind: 'optional'; readonly elements: Element[] }
  | { readonly kind: 'padded'; readonly width: number; readonly element: Element };

/** Gives the element for a run of one letter, or nothing if the run cannot have that length. */
type Letter = (count: number) => Element | false;

export const numeric = (
  field: Field,
  min: number,
  max: number,
  form: NumberElement['form'] = 'unsigned',
): NumberElement => ({ kind: 'number', field, min, max, form });

const twoDigits =
  (field: Field): Letter =>
  (count) =>
    count === 1 ? numeric(field, 1, 19, 'signed') : count === 2 && numeric(field, 2, 2);
const named =
  (field: Field): Letter =>
  (count) =>
    count <= 5 && { kind: 'name', field, style: Math.max(count - 3, 0) };
const numberOrName =
  (field: Field): Letter =>
  (count) =>
    twoDigits(field)(count) || named(field)(count);
const unbounded =
  (field: Field, form?: 'signed'): Letter =>
  (count) =>
    count <= 19 && numeric(field, count, 19, form);
const year =
  (field: Field): Letter =>
  (count) =>
    count === 2
      ? numeric(field, 2, 2, 'short-year')
      : count <= 19 && numeric(field, count, 19, count < 4 ? 'signed' : 'year');
const weekDay: Letter = (count) =>
  count <= 2 ? numeric(Field.dayOfWeekFromSunday, count, count) : named(Field.dayOfWeek)(count);

function offset(count: number, zero?: string): OffsetElement | false {
  const separator = count === 3 || count === 5 ? ':' : '';
  zero ??= count === 1 ? '+00' : `+00${separator}00`;
  return count <= 5 && { kind: 'offset', zero, separator, optionalMinutes: count === 1, seconds: count > 3 };
}

const letters: Readonly<Record<string, Letter>> = {
  G: named(Field.era),
  u: year(Field.year),
  y: year(Field.yearOfEra),
  Y: year(Field.weekYear),
  Q: numberOrName(Field.quarter),
  q: numberOrName(Field.quarter),
  M: numberOrName(Field.month),
  L: numberOrName(Field.month),
  w: (count) => count <= 2 && numeric(Field.weekOfYear, count, 2),
  W: (count) => count === 1 && numeric(Field.weekOfMonth, 1, 1),
  F: (count) => count === 1 && numeric(Field.alignedWeekOfMonth, 1, 19, 'signed'),
  d: twoDigits(Field.day),
  D: (count) =>
    count === 1 ? numeric(Field.dayOfYear, 1, 19, 'signed') : count <= 3 && numeric(Field.dayOfYear, count, 3),
  g: unbounded(Field.modifiedJulianDay, 'signed'),
  E: named(Field.dayOfWeek),
  e: weekDay,
  c: (count) => count !== 2 && weekDay(count),
  a: (count) => count === 1 && named(Field.halfDay)(count),
  H: twoDigits(Field.hour),
  k: twoDigits(Field.clockHour),
  K: twoDigits(Field.hourOfHalfDay),
  h: twoDigits(Field.clockHourOfHalfDay),
  m: twoDigits(Field.minute),
  s: twoDigits(Field.second),
  S: (count) => count <= 9 && numeric(Field.nano, count, count, 'fraction'),
  n: unbounded(Field.nano),
  A: unbounded(Field.milliOfDay),
  N: unbounded(Field.nanoOfDay),
  V: (count) => count === 2 && { kind: 'zone-id' },
  z: (count) => count <= 4 && { kind: 'zone-name', full: count === 4 },
  O: (count) => (count === 1 || count === 4) && { kind: 'gmt-offset', full: count === 4 },
  X: (count) => offset(count, 'Z'),
  x: (count) => offset(count),
  Z: (count) => (count < 4 ? offset(2) : count === 4 ? { kind: 'gmt-offset', full: true } : offset(count, 'Z')),
};

const maxNesting = 100;

export function parsePattern(pattern: string): Element[] {
  const invalid = (reason: string): Error => new SyntaxError(`The date pattern "${pattern}" is invalid: ${reason}.`);
  function elementFor(run: string): Element {
    const letter = run[0]!;
    if (letter === 'B' || letter === 'v') {
      throw new UnsupportedError(
        `The letter ${letter} in the date pattern "${pattern}" is not supported. Use ${letter === 'B' ? 'a' : 'z'}.`,
      );
    }
    const element = letters[letter]?.(run.length);
    if (element) return element;
    throw invalid(`"${run}" has no meaning. Put literal text in single quotes`);
  }

  const sections: Element[][] = [[]];
  for (const [token, padding, run, , quoted] of pattern.matchAll(/(p*)(([A-Za-z])\3*)|'((?:[^']|'')*)'(?!')|[^]/g)) {
    const section = sections.at(-1)!;
    if (run !== undefined) {
      const element = elementFor(run);
      section.push(padding ? { kind: 'padded', width: padding.length, element } : element);
    } else if (token === '[') {
      const elements: Element[] = [];
      section.push({ kind: 'optional', elements });
      if (sections.push(elements) > maxNesting) throw invalid(`it nests more than ${maxNesting} optional sections`);
    } else if (token === ']') {
      if (sections.length === 1) throw invalid('a ] has no [ before it');
      sections.pop();
    } else if (/^['{}#]$/.test(token)) {
      throw invalid(token === "'" ? 'a quote is not closed' : `${token} is reserved. Put it in single quotes`);
    } else {
      section.push({ kind: 'literal', text: quoted === '' ? "'" : (quoted?.replaceAll("''", "'") ?? token) });
    }
  }
  return sections[0]!;
}
