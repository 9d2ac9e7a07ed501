import { createRequire } from 'node:module';
import type { Iconv } from 'iconv-lite';
import { asBuffer, invalid, type Conversion } from './charset.ts';

/** ASCII and Latin-1, whose bytes are the codes of their characters. */
export function prefixConversion(beyond: RegExp): Conversion {
  return {
    decoder: () => ({ write: (bytes) => asBuffer(bytes).toString('latin1').replace(beyond, invalid), end: () => '' }),
    encode: (text) => (text.search(beyond) < 0 ? Buffer.from(text, 'latin1') : undefined),
  };
}

/** `characters` has one for each byte. */
export function tableConversion(characters: string): Conversion {
  const codes = Uint16Array.from(characters, (character) => character.charCodeAt(0));
  const bytesByCode = new Int16Array(0x10000).fill(-1);
  for (let byte = 255; byte >= 0; byte--) bytesByCode[codes[byte]!] = byte;
  return {
    decoder: () => ({
      write: (bytes) => Buffer.from(new Uint16Array(bytes).map((byte) => codes[byte]!).buffer).toString('utf16le'),
      end: () => '',
    }),
    encode(text) {
      const bytes = Buffer.allocUnsafe(text.length);
      for (let index = 0; index < text.length; index++) {
        const byte = bytesByCode[text.charCodeAt(index)]!;
        if (byte < 0) return undefined;
        bytes[index] = byte;
      }
      return bytes;
    },
  };
}

/** Nothing if iconv-lite lacks the encoding. It never refuses a character, so we check what it did. */
export function iconvConversion(encoding: string): Conversion | undefined {
  const iconv = createRequire(import.meta.url)('iconv-lite') as Iconv;
  if (!iconv.encodingExists(encoding)) return undefined;
  // It reads the unassigned bytes of Windows code pages as control characters, which would hide a wrong charset.
  const unassigned = /^windows-(?:125\d|874)$/.test(encoding) ? /[\x80-\x9f\ufffd]/g : /\ufffd/g;
  const marked = (text = ''): string => text.replace(unassigned, invalid);
  return {
    decoder() {
      const decoder = iconv.getDecoder(encoding);
      return { write: (bytes) => marked(decoder.write(asBuffer(bytes))), end: () => marked(decoder.end()) };
    },
    encode(text) {
      const bytes = asBuffer(iconv.encode(text, encoding));
      return marked(iconv.decode(bytes, encoding)) === text ? bytes : undefined;
    },
  };
}
