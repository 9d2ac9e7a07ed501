import { fieldNames, type Field } from './fields.ts';
import { numeric, type Element, type NumberElement } from './pattern-syntax.ts';
import { digitAt, hasTextAt, noMatch, type Reader } from './reading.ts';
import { gmtOffsetReader, offsetReader, zoneReader } from './zone-readers.ts';

const plus = 43;
const minus = 45;
const lenientDigits = 9;
const nanosPerDigit = Array.from({ length: 10 }, (_, digits) => 10 ** (9 - digits));

const hasOneWidth = (element: Element | undefined): element is NumberElement =>
  element?.kind === 'number' && element.min === element.max;

function fractionReader({ field, min }: NumberElement, lenient: boolean): Reader {
  return (text, start, reading) => {
    if (lenient && start === text.length) return start;
    const limit = start + (lenient ? lenientDigits : min);
    let value = 0;
    let end = start;
    for (let digit; end < limit && (digit = digitAt(text, end)) >= 0; end++) value = value * 10 + digit;
    return (lenient || end === limit) && reading.set(field, value * nanosPerDigit[end - start]!) ? end : noMatch;
  };
}

/** In a run of numbers with nothing between them, as in `yyyyMMdd`, the first leaves digits for the others. */
function numberReader(elements: readonly Element[], index: number, lenient: boolean): Reader {
  const element = elements[index] as NumberElement;
  const { field, form } = element;
  if (form === 'fraction') return fractionReader(element, lenient);
  const follows = hasOneWidth(element) && elements[index - 1]?.kind === 'number';
  let reserved = 0;
  let next = index + 1;
  for (; !follows && hasOneWidth(elements[next]); next++) reserved += (elements[next] as NumberElement).max;
  const precedesVariable = !follows && elements[next]?.kind === 'number';
  if (precedesVariable) reserved = 0;
  const keepsWidth = form !== 'short-year' && (follows || precedesVariable || (reserved > 0 && hasOneWidth(element)));
  const min = lenient && !keepsWidth ? 1 : element.min;
  const max = lenient && !keepsWidth ? lenientDigits : element.max;
  const takesMinus = form === 'signed' || form === 'year' || (lenient && element.min !== element.max);
  const takesPlus = takesMinus && (lenient || form === 'year');

  return (text, position, reading) => {
    const sign = text.charCodeAt(position);
    const signed = sign === plus ? takesPlus : sign === minus && takesMinus;
    const start = signed ? position + 1 : position;
    let limit = start + max;
    if (reserved > 0) {
      let end = start;
      while (end < limit + reserved && digitAt(text, end) >= 0) end++;
      limit = Math.max(start + min, end - reserved);
    }
    let value = 0;
    let end = start;
    for (let digit; end < limit && (digit = digitAt(text, end)) >= 0; end++) value = value * 10 + digit;
    if (end - start < min) return noMatch;
    if (sign === minus) {
      if (value === 0 && !lenient) return noMatch;
      value = 0 - value;
    } else if (form === 'year' && !lenient && end - start > min !== signed) return noMatch;
    if (form === 'short-year' && end - start === 2) value += 2000;
    return reading.set(field, value) ? end : noMatch;
  };
}

function nameReader(field: Field, style: number, lenient: boolean): Reader {
  const { first, styles } = fieldNames[field]!;
  const values = new Map(
    (lenient ? styles : [styles[style]!]).flatMap((names) => names.map((name, index) => [name, first + index])),
  );
  // Names are ASCII, and every character of theirs that has the bit 0x20 clear is a capital.
  const caseBit = lenient ? 0x20 : 0;
  const byInitial: { codes: number[]; value: number }[][] = [];
  for (const [name, value] of [...values].sort(([a], [b]) => b.length - a.length)) {
    const codes = Array.from(name, (character) => character.charCodeAt(0) | caseBit);
    (byInitial[codes[0]!] ??= []).push({ codes, value });
  }
  const readNumber = numberReader([numeric(field, 1, 19, 'signed')], 0, true);
  return (text, start, reading) => {
    for (const { codes, value } of byInitial[text.charCodeAt(start) | caseBit] ?? []) {
      const end = start + codes.length;
      if (end > text.length) continue;
      let index = start + 1;
      while (index < end && (text.charCodeAt(index) | caseBit) === codes[index - start]) index++;
      if (index === end) return reading.set(field, value) ? end : noMatch;
    }
    return lenient ? readNumber(text, start, reading) : noMatch;
  };
}

function optionalReader(read: Reader): Reader {
  return (text, start, reading) => {
    const { present, zone } = reading;
    const end = read(text, start, reading);
    if (end !== noMatch) return end;
    reading.present = present;
    reading.zone = zone;
    return start;
  };
}

function paddedReader(read: Reader, width: number, lenient: boolean): Reader {
  return (text, position, reading) => {
    const padded = text.slice(0, position + width);
    let start = position;
    while (padded[start] === ' ') start++;
    const end = position < text.length ? read(padded, start, reading) : noMatch;
    return lenient || end === position + width ? end : noMatch;
  };
}

function elementReader(elements: readonly Element[], index: number, lenient: boolean): Reader {
  const element = elements[index]!;
  switch (element.kind) {
    case 'literal':
      return (text, start) => (hasTextAt(text, start, element.text, lenient) ? start + element.text.length : noMatch);
    case 'number':
      return numberReader(elements, index, lenient);
    case 'name':
      return nameReader(element.field, element.style, lenient);
    case 'offset':
      return offsetReader(element, lenient);
    case 'gmt-offset':
      return gmtOffsetReader(element.full, lenient);
    case 'zone-id':
      return zoneReader('none', lenient);
    case 'zone-name':
      return zoneReader(element.full ? 'full' : 'short', lenient);
    case 'optional':
      return optionalReader(compileReader(element.elements, lenient));
    case 'padded':
      return paddedReader(compileReader([element.element], lenient), element.width, lenient);
  }
}

/** For leniency, the narrow no-break space of newer locale data is a space like any other. */
const spaceReader: Reader = (text, start) => (/\p{Zs}/u.test(text.charAt(start)) ? start + 1 : noMatch);

export function compileReader(elements: readonly Element[], lenient: boolean): Reader {
  const characters = elements.map((element) =>
    element.kind === 'literal' && element.text.length === 1 ? element.text.charCodeAt(0) : -1,
  );
  const readers = elements.map((_, index) =>
    lenient && characters[index] === 0x20 ? spaceReader : elementReader(elements, index, lenient),
  );
  return (text, start, reading) => {
    let position = start;
    for (let index = 0; index < readers.length && position !== noMatch; index++) {
      const character = characters[index]!;
      // Separators are half of a pattern, and need no call.
      if (character >= 0 && position < text.length && text.charCodeAt(position) === character) position++;
      else position = readers[index]!(text, position, reading);
    }
    return position;
  };
}
