import { isUtf8 } from 'node:buffer';

const MARKS: Readonly<Record<string, string>> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/**
 * The text of a file that a person wrote: UTF-8, or UTF-16 with a byte order mark. The mark is left out.
 * Anything else is refused, unless its format names a `fallback`.
 */
export function decodeText(bytes: Uint8Array, fallback?: 'latin1'): string {
  const marked = MARKS[`${bytes[0]},${bytes[1]}`];
  if (marked || isUtf8(bytes)) return new TextDecoder(marked, { fatal: true }).decode(bytes);
  if (fallback) return Buffer.from(bytes).toString(fallback);
  throw new Error('The file is not UTF-8 text. Save it as UTF-8.');
}
