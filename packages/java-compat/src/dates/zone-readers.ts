import { Field } from './fields.ts';
import type { OffsetElement } from './pattern-syntax.ts';
import { digitAt, hasTextAt, noMatch, type Reader } from './reading.ts';
import { findTimeZone } from './time-zone.ts';
import { zoneTexts } from './zone-names.ts';

/** Two digits below 60 after the separator, or else negative. */
function sexagesimalAt(text: string, start: number, separator: string): number {
  if (separator !== '' && text[start] !== separator) return -1;
  const tens = digitAt(text, start + separator.length);
  const ones = digitAt(text, start + separator.length + 1);
  return tens < 0 || tens > 5 || ones < 0 ? -1 : tens * 10 + ones;
}

export function offsetReader(element: OffsetElement, lenient: boolean): Reader {
  const { zero, optionalMinutes } = element;
  const leastParts = lenient || optionalMinutes ? 1 : 2;
  const mostParts = lenient || element.seconds ? 3 : 2;
  return (text, start, reading) => {
    const sign = text[start];
    if (text.startsWith(zero, start) || (lenient && zero === 'Z' && sign === 'z')) {
      return reading.set(Field.offsetMillis, 0) ? start + zero.length : noMatch;
    }
    if (sign !== '+' && sign !== '-') return noMatch;
    const separator = lenient && optionalMinutes && text[start + 3] === ':' ? ':' : element.separator;
    let end = start + 1;
    let millis = 0;
    for (let part = 0, unit = 3_600_000; part < mostParts; part++, unit /= 60) {
      const value = sexagesimalAt(text, end, part === 0 ? '' : separator);
      if (value < 0 && part < leastParts) return noMatch;
      if (value < 0) break;
      millis += value * unit;
      end += part === 0 ? 2 : 2 + separator.length;
    }
    return reading.set(Field.offsetMillis, sign === '-' ? 0 - millis : millis) ? end : noMatch;
  };
}

export function gmtOffsetReader(full: boolean, lenient: boolean): Reader {
  const clock = full ? String.raw`(\d\d):(\d\d)` : String.raw`(\d\d?)(?::(\d\d))?`;
  const form = new RegExp(String.raw`GMT(?:([+-])${clock}(?::(\d\d))?|(?![+-]))`, lenient ? 'iy' : 'y');
  return (text, start, reading) => {
    form.lastIndex = start;
    const match = form.exec(text);
    if (!match) return noMatch;
    const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
    const millis = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
    return reading.set(Field.offsetMillis, sign === '-' ? 0 - millis : millis) ? form.lastIndex : noMatch;
  };
}

export function zoneReader(names: 'none' | 'short' | 'full', lenient: boolean): Reader {
  const fold = (text: string): string => (lenient ? text.toUpperCase() : text);
  const offsetForm = new RegExp(
    String.raw`(?:UTC|GMT|UT)?[+-]\d\d:[0-5]\d(?::[0-5]\d)?|UTC|GMT0?|UT`,
    lenient ? 'iy' : 'y',
  );
  let byInitials: Map<string, [text: string, id: string][]> | undefined;

  function findNamed(text: string, start: number): [text: string, id: string] | undefined {
    if (!byInitials) {
      byInitials = new Map();
      // A name wins over the ID that is spelt like it, and a longer text over a shorter.
      for (const entry of [...new Map(zoneTexts(names))].sort(([a], [b]) => b.length - a.length)) {
        const initials = fold(entry[0].slice(0, 2));
        byInitials.set(initials, [...(byInitials.get(initials) ?? []), entry]);
      }
    }
    return byInitials.get(fold(text.slice(start, start + 2)))?.find(([name]) => hasTextAt(text, start, name, lenient));
  }

  return (text, start, reading) => {
    offsetForm.lastIndex = start;
    const offset = offsetForm.exec(text)?.[0];
    const found = offset ? [offset, offset.toUpperCase()] : findNamed(text, start);
    const [name, id] = found ?? (hasTextAt(text, start, 'Z', lenient) ? ['Z', 'Z'] : []);
    const zone = id === undefined ? undefined : findTimeZone(id);
    if (!zone) return noMatch;
    reading.zone = zone;
    return start + name!.length;
  };
}
