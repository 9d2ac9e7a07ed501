import { BACKSLASH, QUOTE, SLASH, SPACE } from '../scanning/marks.ts';

const U = 0x75;

/** The code unit of a `\uXXXX` that starts here; negative if there is none. */
export function escapedUnit(bytes: Buffer, start: number): number {
  let unit = bytes[start] === BACKSLASH && bytes[start + 1] === U ? 0 : -1;
  for (let at = start + 2; at < start + 6; at++) {
    const digit = bytes[at]! - 0x30;
    const letter = (bytes[at]! | SPACE) - 0x61;
    unit = (unit << 4) | (digit >>> 0 <= 9 ? digit : letter >>> 0 <= 5 ? letter + 10 : -1);
  }
  return unit;
}

/**
 * Python writes `é` as `\u00e9`, and PHP `/` as `\/`. This puts the characters in their place, within a string that has
 * been checked, and spaces after its closing quote. It keeps the escapes that JSON needs, and those of half a character.
 */
export function unescapeInPlace(bytes: Buffer, start: number, end: number): void {
  let to = start;
  for (let from = start; from < end;) {
    const byte = bytes[from]!;
    let code = byte !== BACKSLASH ? -1 : bytes[from + 1] === SLASH ? SLASH : escapedUnit(bytes, from);
    const low = code >> 10 === 0xd800 >> 10 ? escapedUnit(bytes, from + 6) : -1;
    if (low >> 10 === 0xdc00 >> 10) code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
    if (code < SPACE || code === QUOTE || code === BACKSLASH || code >> 11 === 0xd800 >> 11) {
      bytes[to++] = bytes[from++]!;
      if (byte === BACKSLASH) bytes[to++] = bytes[from++]!;
      continue;
    }
    from += bytes[from + 1] === SLASH ? 2 : code > 0xffff ? 12 : 6;
    const followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code <= 0xffff ? 2 : 3;
    bytes[to++] = (followers && 0xff80 >> followers) | (code >> (followers * 6));
    for (let left = followers - 1; left >= 0; left--) bytes[to++] = 0x80 | ((code >> (left * 6)) & 0x3f);
  }
  while (to < end) bytes[to++] = SPACE;
}
