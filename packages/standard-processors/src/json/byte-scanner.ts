// Checks JSON in bytes without building it. Each function takes a position and returns the one after what it passed,
// or, at a fault, `~position`, which is negative. Bytes above 127 are not checked.
import { MAX_JSON_DEPTH } from '@headrace/expression/json';

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_ARRAY = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const MINUS = 0x2d;
const ZERO = 0x30;

function byteSet(includes: (character: string) => boolean): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(includes(String.fromCharCode(byte))));
}

const PLAIN = byteSet((character) => character >= ' ' && character !== '"' && character !== '\\');
const ESCAPABLE = byteSet((character) => '"\\/bfnrt'.includes(character));
const HEX = byteSet((character) => '0123456789abcdefABCDEF'.includes(character));
const WORDS = new Map(['true', 'false', 'null'].map((word) => [word.charCodeAt(0), Buffer.from(word)]));

export function skipSpace(bytes: Uint8Array, start: number): number {
  let position = start;
  for (; position < bytes.length; position++) {
    const byte = bytes[position]!;
    if (byte > 0x20 || (byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) break;
  }
  return position;
}

/** Passes the characters of a string up to its closing quote, an escape or a fault. */
export function skipPlain(bytes: Uint8Array, start: number): number {
  let position = start;
  while (position < bytes.length && PLAIN[bytes[position]!] === 1) position++;
  return position;
}

export function skipString(bytes: Uint8Array, quote: number): number {
  let position = skipPlain(bytes, quote + 1);
  while (bytes[position] !== QUOTE) {
    if (bytes[position] !== BACKSLASH) return ~position;
    if (bytes[++position] === 0x75) {
      for (let digit = 0; digit < 4; digit++) if (HEX[bytes[++position]!] !== 1) return ~position;
    } else if (ESCAPABLE[bytes[position]!] !== 1) return ~position;
    position = skipPlain(bytes, position + 1);
  }
  return position + 1;
}

export function skipDigits(bytes: Uint8Array, start: number): number {
  let position = start;
  while (position < bytes.length && (bytes[position]! ^ ZERO) < 10) position++;
  return position === start ? ~position : position;
}

function skipNumber(bytes: Uint8Array, start: number): number {
  let position = bytes[start] === MINUS ? start + 1 : start;
  position = bytes[position] === ZERO ? position + 1 : skipDigits(bytes, position);
  if (position >= 0 && bytes[position] === 0x2e) position = skipDigits(bytes, position + 1);
  if (position < 0 || (bytes[position]! | 0x20) !== 0x65) return position;
  const sign = bytes[position + 1];
  return skipDigits(bytes, position + (sign === MINUS || sign === 0x2b ? 2 : 1));
}

export function startsWith(bytes: Uint8Array, start: number, prefix: Uint8Array): boolean {
  for (let offset = 0; offset < prefix.length; offset++) if (bytes[start + offset] !== prefix[offset]) return false;
  return true;
}

/** `depth` is the number of arrays and objects around the value. */
export function skipValue(bytes: Uint8Array, start: number, depth: number): number {
  const first = bytes[start]!;
  if (first === QUOTE) return skipString(bytes, start);
  if (first <= 0x39) return skipNumber(bytes, start);
  if (first === OPEN_OBJECT || first === OPEN_ARRAY) return skipContainer(bytes, start, depth + 1);
  const word = WORDS.get(first);
  return word !== undefined && startsWith(bytes, start, word) ? start + word.length : ~start;
}

function skipContainer(bytes: Uint8Array, start: number, depth: number): number {
  if (depth > MAX_JSON_DEPTH) return ~start;
  const close = bytes[start] === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
  let position = skipSpace(bytes, start + 1);
  if (bytes[position] === close) return position + 1;
  for (;;) {
    if (close === CLOSE_OBJECT) {
      position = bytes[position] === QUOTE ? skipString(bytes, position) : ~position;
      if (position < 0) return position;
      position = skipSpace(bytes, position);
      if (bytes[position] !== COLON) return ~position;
      position = skipSpace(bytes, position + 1);
    }
    position = skipValue(bytes, position, depth);
    if (position < 0) return position;
    position = skipSpace(bytes, position);
    if (bytes[position] !== COMMA) return bytes[position] === close ? position + 1 : ~position;
    position = skipSpace(bytes, position + 1);
  }
}
