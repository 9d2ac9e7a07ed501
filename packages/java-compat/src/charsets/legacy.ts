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

/** `characters` has one for each byte, which is `invalid` if the byte is unassigned. */
export function tableConversion(characters: string): Conversion {
  const codes = Uint16Array.from(characters, (character) => character.charCodeAt(0));
  const bytesByCode = new Int16Array(0x10000).fill(-1);
  for (let byte = 255; byte >= 0; byte--) bytesByCode[codes[byte]!] = byte;
  bytesByCode[invalid.charCodeAt(0)] = -1;
  // Node is faster than a loop for text that has only characters with the same byte as in Latin-1.
  const shared = [...codes].filter((code, byte) => code === byte && bytesByCode[code] === byte);
  const unlikeLatin1 = new RegExp(`[^${shared.map((code) => `\\x${code.toString(16).padStart(2, '0')}`).join('')}]`);
  function write(bytes: Uint8Array): string {
    const latin1 = asBuffer(bytes).toString('latin1');
    if (!unlikeLatin1.test(latin1)) return latin1;
    const units = new Uint16Array(bytes.length);
    for (let index = 0; index < bytes.length; index++) units[index] = codes[bytes[index]!]!;
    return Buffer.from(units.buffer).toString('utf16le');
  }
  return {
    decoder: () => ({ write, end: () => '' }),
    encode(text) {
      if (!unlikeLatin1.test(text)) return Buffer.from(text, 'latin1');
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

const japaneseSymbols = ['\u2015\uff5e\u2225\uff0d\uffe0\uffe1\uffe2', '\u2014\u301c\u2016\u2212\xa2\xa3\xac'] as const;

/** iconv-lite follows the web. These are its characters, and the ones that Java has for the same bytes. */
const corrections: Readonly<Record<string, readonly [web: string, java: string]>> = {
  Shift_JIS: japaneseSymbols,
  'EUC-JP': japaneseSymbols,
  GB2312: ['\xb7\u2014', '\u30fb\u2015'],
  'KOI8-U': ['\u045e\u040e', '\u255d\u256c'],
  MacRoman: ['\u2126\xa4', '\u03a9\u20ac'],
};

const controlBytes = Uint8Array.from({ length: 32 }, (_, index) => 0x80 + index);

function swapping(from: string, to: string): (text: string) => string {
  const found = new RegExp(`[${from}]`, 'g');
  return (text) => (from === to ? text : text.replace(found, (character) => to[from.indexOf(character)]!));
}

/** Nothing if iconv-lite lacks the encoding. It never refuses a character, so we check what it did. */
export function iconvConversion(encoding: string): Conversion | undefined {
  const iconv = createRequire(import.meta.url)('iconv-lite') as Iconv;
  if (!iconv.encodingExists(encoding)) return undefined;
  const [web, java] = encoding.startsWith('ISO-8859')
    ? [iconv.decode(controlBytes, encoding), String.fromCharCode(...controlBytes)]
    : (corrections[encoding] ?? ['', '']);
  const toJava = swapping(web, java);
  const toWeb = swapping(java, web);
  // It reads the unassigned bytes of Windows code pages as control characters, which would hide a wrong charset.
  const unassigned = /^windows-(?:125\d|874)$/.test(encoding) ? /[\x80-\x9f\ufffd]/g : /\ufffd/g;
  const marked = (text = ''): string => toJava(text).replace(unassigned, invalid);
  return {
    decoder() {
      const decoder = iconv.getDecoder(encoding);
      return { write: (bytes) => marked(decoder.write(asBuffer(bytes))), end: () => marked(decoder.end()) };
    },
    encode(text) {
      const bytes = asBuffer(iconv.encode(toWeb(text), encoding));
      return marked(iconv.decode(bytes, encoding)) === text ? bytes : undefined;
    },
  };
}

/** The same conversion by way of a table, which is faster, if each byte has a character of its own. */
export function tabulated(conversion: Conversion): Conversion {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const characters = conversion.decoder().write(bytes);
  const assigned = characters.replaceAll(invalid, '');
  return characters.length === bytes.length && new Set(assigned).size === assigned.length
    ? tableConversion(characters)
    : conversion;
}
