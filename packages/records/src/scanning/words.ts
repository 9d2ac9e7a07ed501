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
