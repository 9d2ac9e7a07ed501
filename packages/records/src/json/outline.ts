import type { Content } from '@headrace/sdk';
import { BACKSLASH, COLON, MINUS, POINT, QUOTE, SPACE, ZERO } from '../scanning/marks.ts';

export const LARGEST_OUTLINED = 8 * 1024;

const scratch = Buffer.allocUnsafeSlow(LARGEST_OUTLINED + 2);

const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 <= 9;

/**
 * Small JSON without its text values, and with a letter for each number that is plainly an int, a long or a double.
 * JSON with equal outlines has the same inferred schema, so a stream of messages is inferred once.
 */
export function outlineOf(content: Content): string {
  const bytes = scratch;
  const end = content.copyTo(bytes, 0);
  let size = 0;
  bytes[end] = 0;
  for (let at = 0; at < end;) {
    let start = at;
    const byte = bytes[at++]!;
    if (byte === QUOTE) {
      while (at < end && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
      at++;
      if (at < end && bytes[at] !== COLON && bytes[at]! > SPACE) start = at - 1;
    } else if (isDigit(byte) || byte === MINUS) {
      while (isDigit(bytes[at]!)) at++;
      const isFraction = bytes[at] === POINT;
      if (isFraction) for (at++; isDigit(bytes[at]!);) at++;
      const length = at - start;
      const isPlain =
        (bytes[at]! | SPACE) !== 0x65 && (bytes[start - 1]! | SPACE) !== 0x65 && bytes[start - 1] !== 0x2b;
      if (isPlain && length <= 15 && (isFraction || length <= 9 || length >= 12)) {
        start = at - 1;
        bytes[start] = isFraction ? 0x44 : length <= 9 ? 0x49 : 0x4c;
      }
    }
    while (start < at) bytes[size++] = bytes[start++]!;
  }
  return bytes.toString('latin1', 0, size);
}
