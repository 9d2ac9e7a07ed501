import { isAscii, isUtf8, transcode } from 'node:buffer';
import { asBuffer, defineCharset, invalid, type Charset, type ChunkDecoder, type Conversion } from './charset.ts';

const LONG_TEXT = 4096;
const noBytes: Buffer = Buffer.alloc(0);

/** Holds back what follows the last whole character of each chunk. */
function carryingDecoder(
  wholeLength: (bytes: Buffer) => number,
  decode: (bytes: Buffer) => string,
  cutShort = invalid,
): ChunkDecoder {
  let held = noBytes;
  return {
    write(chunk) {
      const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : asBuffer(chunk);
      const length = wholeLength(bytes);
      held = length === bytes.length ? noBytes : Buffer.from(bytes.subarray(length));
      return decode(bytes.subarray(0, length));
    },
    end: () => (held.length > 0 ? cutShort : ''),
  };
}

function wholeUtf8Length(bytes: Buffer): number {
  for (let back = 1; back <= 3 && back <= bytes.length; back++) {
    const byte = bytes[bytes.length - back]!;
    if (byte < 0x80) break;
    // The leading ones of a first byte count the bytes of its character.
    if (byte >= 0xc0) return Math.clz32(~byte << 24) > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** Node 20 decodes long text that is not ASCII twice as fast by way of UTF-16. */
const validText = (bytes: Buffer): string =>
  bytes.length < LONG_TEXT || isAscii(bytes)
    ? bytes.toString()
    : transcode(bytes, 'utf8', 'utf16le').toString('utf16le');

const streamedUtf8 = defineCharset('UTF-8', {
  decoder: () =>
    carryingDecoder(wholeUtf8Length, (bytes) =>
      isUtf8(bytes) ? validText(bytes) : bytes.toString().replaceAll('\ufffd', invalid),
    ),
  encode: (text) => (text.isWellFormed() ? Buffer.from(text) : undefined),
});

/** Keeps a byte order mark, as Java does. */
export const utf8: Charset = {
  ...streamedUtf8,
  looseDecoder: () =>
    carryingDecoder(wholeUtf8Length, (bytes) => (isUtf8(bytes) ? validText(bytes) : bytes.toString()), '\ufffd'),
  decode(bytes) {
    const text = asBuffer(bytes).toString();
    return text.includes('\ufffd') ? streamedUtf8.decode(bytes) : text;
  },
};

interface WideForm {
  readonly width: 2 | 4;
  readonly littleEndian?: boolean;
  /** A leading byte order mark decides the order, and is dropped. */
  readonly readsMark?: boolean;
  readonly writesMark?: boolean;
}

function wideDecoder({ width, littleEndian = false, readsMark = false }: WideForm): ChunkDecoder {
  let markIsDue = readsMark;
  const unitAt = (bytes: Buffer, at: number): number =>
    littleEndian ? bytes.readUIntLE(at, width) : bytes.readUIntBE(at, width);
  function wholeLength(bytes: Buffer): number {
    const length = bytes.length - (bytes.length % width);
    if (length === 0) return 0;
    if (markIsDue && unitAt(bytes, 0) === 0xfffe * 256 ** (width - 2)) littleEndian = !littleEndian;
    return width === 2 && unitAt(bytes, length - 2) >> 10 === 0xd800 >> 10 ? length - 2 : length;
  }
  function decodeUnits(bytes: Buffer): string {
    if (width === 2) return (littleEndian ? bytes : Buffer.from(bytes).swap16()).toString('utf16le');
    let text = '';
    for (let at = 0; at < bytes.length; at += width) {
      const code = unitAt(bytes, at);
      text += code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? invalid : String.fromCodePoint(code);
    }
    return text;
  }
  return carryingDecoder(wholeLength, (bytes) => {
    const text = decodeUnits(bytes);
    const dropsMark = markIsDue && text.startsWith('\ufeff');
    markIsDue &&= text === '';
    return dropsMark ? text.slice(1) : text;
  });
}

/** UTF-16 and UTF-32. */
export function wideConversion(form: WideForm): Conversion {
  return {
    byteOrderMark: form.writesMark ?? false,
    decoder: () => wideDecoder(form),
    encode(text) {
      if (!text.isWellFormed()) return undefined;
      const bytes =
        form.width === 2
          ? Buffer.from(text, 'utf16le')
          : Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)!).buffer);
      if (form.littleEndian) return bytes;
      return form.width === 2 ? bytes.swap16() : bytes.swap32();
    },
  };
}
