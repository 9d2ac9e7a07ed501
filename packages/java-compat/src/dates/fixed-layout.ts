import { daysInMonth, epochDayOf } from './calendar.ts';
import { Field } from './fields.ts';
import type { Element } from './pattern-syntax.ts';
import { compilePrinter, type Printer, type ZonedTime } from './printer.ts';
import { compileReader } from './readers.ts';
import type { Reader } from './reading.ts';
import type { Resolution } from './resolution.ts';
import { utc } from './time-zone.ts';

const ZERO = 0x30;
/** In a template, where any digit may stand. */
const DIGIT = -1;
const ABSENT = -1;

/** A whole date, a time from the hour down, or both: the letters of their parts, in the order of `PARTS`. */
const COMPLETE = /^(?:yMd)?(?:H(?:m(?:sS?)?)?)?$/;
const PARTS = 'yMdHmsS';

const TWO_DIGITS: Partial<Record<Field, string>> = {
  [Field.month]: 'M',
  [Field.day]: 'd',
  [Field.hour]: 'H',
  [Field.minute]: 'm',
  [Field.second]: 's',
};

/** Undefined for an element whose width may vary, or that is rare. */
function partOf(element: Element, next: Element | undefined): string | undefined {
  if (element.kind !== 'number') return undefined;
  const { field, min, form } = element;
  // Read leniently, a fraction takes the digits of what follows.
  if (form === 'fraction') return next?.kind === 'number' ? undefined : 'S';
  if (field === Field.year || field === Field.yearOfEra) return min === 4 ? 'y' : undefined;
  return min === 2 ? TWO_DIGITS[field] : undefined;
}

/**
 * The short way for a pattern such as `yyyy-MM-dd'T'HH:mm:ss.SSSXXX`, in which each digit has its place. It takes only
 * ordinary dates, and leaves all else to the general reader and printer.
 */
export class FixedLayout {
  private readonly template: readonly number[];
  /** Where each of `PARTS` starts. */
  private readonly starts: readonly number[];
  private readonly fractionDigits: number;
  private readonly fractionUnit: number;
  /** For an offset at the end. */
  private readonly readOffset: Reader;
  private readonly printOffset: Printer;
  /** The text that was printed last, and its offset. */
  private readonly codes: number[];
  private offsetMillis = NaN;

  private constructor(
    template: readonly number[],
    starts: readonly number[],
    fractionDigits: number,
    offset: readonly Element[],
    lenient: boolean,
  ) {
    this.template = template;
    this.starts = starts;
    this.fractionDigits = fractionDigits;
    this.fractionUnit = 10 ** (9 - fractionDigits);
    this.readOffset = compileReader(offset, lenient);
    this.printOffset = compilePrinter(offset, utc);
    this.codes = [...template];
  }

  /** Null if the pattern has no such layout. */
  static of(elements: readonly Element[], lenient: boolean): FixedLayout | null {
    const end = elements.length - (elements.at(-1)?.kind === 'offset' ? 1 : 0);
    const template: number[] = [];
    const starts = new Map<string, number>();
    let fractionDigits = 0;
    for (const [index, element] of elements.slice(0, end).entries()) {
      if (element.kind === 'literal' && !/\d/.test(element.text)) {
        for (let at = 0; at < element.text.length; at++) template.push(element.text.charCodeAt(at));
        continue;
      }
      const part = partOf(element, elements[index + 1]);
      if (element.kind !== 'number' || part === undefined || starts.has(part)) return null;
      starts.set(part, template.length);
      if (part === 'S') fractionDigits = element.min;
      for (let count = 0; count < element.min; count++) template.push(DIGIT);
    }
    if (template.length > 64 || !COMPLETE.test(PARTS.replace(/./g, (part) => (starts.has(part) ? part : ''))))
      return null;
    const places = Array.from(PARTS, (part) => starts.get(part) ?? ABSENT);
    return new FixedLayout(template, places, fractionDigits, elements.slice(end), lenient);
  }

  /** Reads and resolves. True only if the day exists. */
  read(text: string, reading: Resolution): boolean {
    const { template, starts } = this;
    if (text.length < template.length) return false;
    for (let at = 0; at < template.length; at++) {
      const code = text.charCodeAt(at);
      if (template[at] === DIGIT ? (code - ZERO) >>> 0 > 9 : code !== template[at]) return false;
    }
    reading.clear();
    if (this.readOffset(text, template.length, reading) !== text.length || !reading.hasValidOffset()) return false;
    if (starts[0] !== ABSENT) {
      const year = numberAt(text, starts[0]!, 4);
      const month = numberAt(text, starts[1]!, 2);
      const day = numberAt(text, starts[2]!, 2);
      if (year < 1 || month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return false;
      reading.epochDay = epochDayOf(year, month, day);
    }
    if (starts[3] === ABSENT) return true;
    const hour = numberAt(text, starts[3]!, 2);
    const minute = numberAt(text, starts[4]!, 2);
    const second = numberAt(text, starts[5]!, 2);
    reading.secondOfDay = hour * 3600 + minute * 60 + second;
    reading.set(Field.nano, numberAt(text, starts[6]!, this.fractionDigits) * this.fractionUnit);
    return hour < 24 && minute < 60 && second < 60;
  }

  /** Text that is made in one piece is also cheaper to write out than text that is joined from many. */
  print(time: ZonedTime): string | undefined {
    const { codes, starts } = this;
    const { year, secondOfDay } = time;
    // The general printer remembers dates that have no time.
    if (starts[3] === ABSENT || !(year >= 1 && year <= 9999)) return undefined;
    if (time.offsetMillis !== this.offsetMillis) {
      const offset = this.printOffset(time);
      codes.length = this.template.length;
      for (let at = 0; at < offset.length; at++) codes.push(offset.charCodeAt(at));
      this.offsetMillis = time.offsetMillis;
    }
    putNumber(year, codes, starts[0]!, 4);
    putNumber(time.month, codes, starts[1]!, 2);
    putNumber(time.day, codes, starts[2]!, 2);
    putNumber(secondOfDay / 3600, codes, starts[3]!, 2);
    putNumber((secondOfDay % 3600) / 60, codes, starts[4]!, 2);
    putNumber(secondOfDay % 60, codes, starts[5]!, 2);
    putNumber(time.nano / this.fractionUnit, codes, starts[6]!, this.fractionDigits);
    return String.fromCharCode(...codes);
  }
}

function numberAt(text: string, start: number, width: number): number {
  if (start === ABSENT) return 0;
  let value = 0;
  for (let at = start; at < start + width; at++) value = value * 10 + text.charCodeAt(at) - ZERO;
  return value;
}

/** Puts its whole part. */
function putNumber(value: number, codes: number[], start: number, width: number): void {
  if (start === ABSENT) return;
  for (let at = start + width - 1, rest = value | 0; at >= start; at--, rest = (rest / 10) | 0)
    codes[at] = ZERO + (rest % 10);
}
