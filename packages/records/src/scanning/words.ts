import { FALS, TRUE } from './marks.ts';

/** Whether the bytes are `true` or `false`. */
export function isBooleanWord(view: DataView, from: number, to: number): boolean {
  const word = view.getInt32(from, true);
  return to - from === 4 ? word === TRUE : to - from === 5 && word === FALS && view.getUint8(to - 1) === 0x65;
}

/** False for what might be a number or a boolean. */
export function isUnlikeOthers(bytes: Buffer, from: number, to: number): boolean {
  const first = bytes[from]!;
  if (first > 0x39)
    return to - from > 5 || (bytes[to - 1]! | 0x20) !== 0x65 || ((first | 0x20) !== 0x74 && (first | 0x20) !== 0x66);
  for (let at = from + 1; at < to; at++) if (bytes[at]! > 0x39 || bytes[at]! < 0x2e) return true;
  return false;
}

/** Of four bytes, marks the first that is a quote, a backslash, a control character or the start of one beyond U+FFFF. */
export function notPlainIn(word: number): number {
  const pairs = word & (word << 1);
  const low = ((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101);
  return ((low & ~word) | (pairs & (pairs << 2))) & 0x80808080;
}
