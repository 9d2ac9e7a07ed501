import { DataLossError } from '@headrace/sdk';
import type { Transcoder } from '../transcode.ts';

export interface Encoding {
  readonly name: string;
  /** So many bytes make so many characters. */
  readonly groupBytes: number;
  readonly groupCharacters: number;
  /** What a decoder passes over, and what it refuses. */
  readonly ignored?: RegExp;
  readonly foreign: RegExp;
  encode(bytes: Buffer): string;
  decode(text: string): Buffer;
}

const BASE32 = Buffer.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ234567');
const WHITE_SPACE = /[ \t\r\n]+/g;

/** Packs values of `from` bits into values of `to` bits, filling the last with zeros. */
function regroup(values: Uint8Array, from: number, to: number): Buffer {
  const result = Buffer.allocUnsafe(Math.ceil((values.length * from) / to));
  let [held, bits, at] = [0, 0, 0];
  for (const value of values) {
    held = (held << from) | value;
    for (bits += from; bits >= to;) result[at++] = (held >> (bits -= to)) & ((1 << to) - 1);
  }
  if (bits > 0) result[at] = (held << (to - bits)) & ((1 << to) - 1);
  return result;
}

export const ENCODINGS = {
  base64: {
    name: 'Base64',
    groupBytes: 3,
    groupCharacters: 4,
    ignored: WHITE_SPACE,
    foreign: /[^\w+/=-]/,
    encode: (bytes) => bytes.toString('base64'),
    decode: (text) => Buffer.from(text, 'base64'),
  },
  base32: {
    name: 'Base32',
    groupBytes: 5,
    groupCharacters: 8,
    ignored: WHITE_SPACE,
    foreign: /[^A-Za-z2-7=]/,
    encode: (bytes) =>
      Buffer.from(regroup(bytes, 8, 5).map((value) => BASE32[value]!))
        .toString('latin1')
        .padEnd(Math.ceil(bytes.length / 5) * 8, '='),
    decode(text) {
      const values = Buffer.from(text.toUpperCase()).map((code) => (code >= 65 ? code - 65 : code - 24));
      return regroup(values, 5, 8).subarray(0, Math.floor((text.length * 5) / 8));
    },
  },
  hex: {
    name: 'hexadecimal',
    groupBytes: 1,
    groupCharacters: 2,
    foreign: /[^\dA-Fa-f]/,
    encode: (bytes) => bytes.toString('hex').toUpperCase(),
    decode: (text) => Buffer.from(text, 'hex'),
  },
} satisfies Record<string, Encoding>;

/** A line holds whole groups, and the last one ends with the separator too. A length of zero makes one open line. */
export function encoder(encoding: Encoding, lineLength: number, separator: string): Transcoder {
  const groups = Math.floor(lineLength / encoding.groupCharacters);
  const width = groups * encoding.groupCharacters;
  const unit = encoding.groupBytes * Math.max(groups, 1);
  let rest: Buffer = Buffer.alloc(0);

  function encode(bytes: Buffer): Buffer {
    const text = encoding.encode(bytes);
    if (width <= 0) return Buffer.from(text, 'latin1');
    let lines = '';
    for (let start = 0; start < text.length; start += width) lines += text.slice(start, start + width) + separator;
    return Buffer.from(lines, 'latin1');
  }

  return {
    update(chunk) {
      const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
      const end = bytes.length - (bytes.length % unit);
      rest = bytes.subarray(end);
      return encode(bytes.subarray(0, end));
    },
    final: () => encode(rest),
  };
}

export function decoder(encoding: Encoding): Transcoder {
  const { name, groupBytes, groupCharacters, ignored, foreign } = encoding;
  let rest = '';
  let isPadded = false;
  return {
    update(chunk) {
      let text = ignored ? chunk.toString('latin1').replace(ignored, '') : chunk.toString('latin1');
      const stray = foreign.exec(text)?.[0];
      if (stray)
        throw new Error(
          `The content is not ${name}: it holds the byte 0x${stray.charCodeAt(0).toString(16).padStart(2, '0')}.`,
        );
      const padding = isPadded ? 0 : text.indexOf('=');
      if (padding >= 0) {
        if (/[^=]/.test(text.slice(padding))) throw new DataLossError(`The ${name} goes on after its padding.`);
        [text, isPadded] = [text.slice(0, padding), true];
      }
      text = rest + text;
      const end = text.length - (text.length % groupCharacters);
      rest = text.slice(end);
      return encoding.decode(text.slice(0, end));
    },
    final() {
      const bytes = encoding.decode(rest);
      if (Math.ceil((bytes.length * groupCharacters) / groupBytes) < rest.length)
        throw new DataLossError(`The ${name} is cut short: it ends within a byte.`);
      return bytes;
    },
  };
}
