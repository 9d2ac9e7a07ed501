import { Field, fieldNames, LocalTime } from './fields.ts';
import type { Element, NumberElement, OffsetElement } from './pattern-syntax.ts';
import { offsetId, type TimeZone } from './time-zone.ts';
import { zoneName } from './zone-names.ts';

export class ZonedTime extends LocalTime {
  epochMillis = 0;
  offsetMillis = 0;
}

export type Printer = (time: ZonedTime) => string;

const pairs = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, '0'));

function numberPrinter({ field, min, form }: NumberElement): Printer {
  if (form === 'short-year') return (time) => pairs[Math.abs(time.get(field)) % 100]!;
  if (form === 'fraction') {
    const unit = 10 ** (9 - min);
    return (time) => String(Math.floor(time.nano / unit)).padStart(min, '0');
  }
  const plusFrom = form === 'year' ? 10 ** min : Infinity;
  return (time) => {
    const value = time.get(field);
    if (min === 2 && value >= 0 && value < 100) return pairs[value]!;
    const digits = String(Math.abs(value));
    const padded = digits.length < min ? digits.padStart(min, '0') : digits;
    return value < 0 ? `-${padded}` : value >= plusFrom ? `+${padded}` : padded;
  };
}

function offsetText(millis: number, { zero, separator, optionalMinutes, seconds }: OffsetElement): string {
  const [hours, minutes, rest] = offsetId(millis).split(':');
  const parts = [hours];
  if (!optionalMinutes || minutes !== '00') parts.push(minutes);
  if (seconds && rest) parts.push(rest);
  return Math.abs(millis) < (seconds ? 1 : 60_000) ? zero : parts.join(separator);
}

function gmtOffsetText(millis: number, full: boolean): string {
  if (millis === 0) return 'GMT';
  return `GMT${full ? offsetId(millis) : offsetId(millis).replace(/^(.)0/, '$1').replace(/:00$/, '')}`;
}

function byOffset(print: (offsetMillis: number) => string): Printer {
  const texts = new Map<number, string>();
  return ({ offsetMillis }) => {
    let text = texts.get(offsetMillis);
    if (text === undefined) texts.set(offsetMillis, (text = print(offsetMillis)));
    return text;
  };
}

function elementPrinter(element: Element, zone: TimeZone): Printer {
  switch (element.kind) {
    case 'literal':
      return () => element.text;
    case 'number':
      return numberPrinter(element);
    case 'name': {
      const { first, styles } = fieldNames[element.field]!;
      return (time) => styles[element.style]![time.get(element.field) - first]!;
    }
    case 'offset':
      return byOffset((millis) => offsetText(millis, element));
    case 'gmt-offset':
      return byOffset((millis) => gmtOffsetText(millis, element.full));
    case 'zone-id':
      return () => zone.id;
    case 'zone-name':
      return (time) => zoneName(zone, time.epochMillis, element.full);
    case 'optional':
      return sequencePrinter(element.elements, zone);
    case 'padded': {
      const print = elementPrinter(element.element, zone);
      return (time) => {
        const text = print(time);
        if (text.length > element.width)
          throw new RangeError(`"${text}" is wider than its padding of ${element.width}.`);
        return text.padStart(element.width);
      };
    }
  }
}

function sequencePrinter(elements: readonly Element[], zone: TimeZone): Printer {
  const parts = elements.map((element) => (element.kind === 'literal' ? element.text : elementPrinter(element, zone)));
  return (time) => {
    let text = '';
    for (const part of parts) text += typeof part === 'string' ? part : part(time);
    return text;
  };
}

const dependsOnDayAlone = (element: Element): boolean =>
  element.kind === 'literal' || ('field' in element && element.field < Field.hour);

const cachedDays = 1024;

/** Most patterns start with the date, and most data falls on few days, so that part is printed once for each day. */
export function compilePrinter(elements: readonly Element[], zone: TimeZone): Printer {
  const timeStart = elements.findIndex((element) => !dependsOnDayAlone(element));
  const printDate = sequencePrinter(timeStart < 0 ? elements : elements.slice(0, timeStart), zone);
  const days: number[] = new Array<number>(cachedDays).fill(NaN);
  const dates: string[] = new Array<string>(cachedDays).fill('');
  const date: Printer = (time) => {
    const slot = time.epochDay & (cachedDays - 1);
    if (days[slot] !== time.epochDay) {
      dates[slot] = printDate(time);
      days[slot] = time.epochDay;
    }
    return dates[slot]!;
  };
  if (timeStart < 0) return date;
  const printRest = sequencePrinter(elements.slice(timeStart), zone);
  return (time) => date(time) + printRest(time);
}
