import { LossyTextError } from '../errors.ts';

/** Strict in both directions: what cannot be converted throws an error with the code `data-loss`. */
export interface Charset {
  /** Java's canonical name. */
  readonly name: string;
  decode(bytes: Uint8Array): string;
  encode(text: string): Buffer;
  /** For bytes that arrive in chunks, which may end within a character. */
  decoder(): ChunkDecoder;
  /** Gives U+FFFD for what it cannot decode. For looking at content, never for passing it on. */
  looseDecoder(): ChunkDecoder;
  /** For text that is written in pieces: a byte order mark precedes only the first. */
  encoder(): (text: string) => Buffer;
}

export interface ChunkDecoder {
  write(bytes: Uint8Array): string;
  /** Returns what was held back. Throws if the bytes stopped within a character. */
  end(): string;
}

/** Stands for undecodable bytes. Unlike U+FFFD, no decoder gives a lone surrogate for valid ones. */
export const invalid = '\udfff';

export interface Conversion {
  /** Gives a lone surrogate for what it cannot decode. */
  decoder(): ChunkDecoder;
  /** Nothing if the text has a character that the charset lacks. */
  encode(text: string): Buffer | undefined;
  readonly byteOrderMark?: boolean;
}

export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

const mapped = (decoder: ChunkDecoder, map: (text: string) => string): ChunkDecoder => ({
  write: (bytes) => map(decoder.write(bytes)),
  end: () => map(decoder.end()),
});

function strictDecoder(name: string, loose: ChunkDecoder): ChunkDecoder {
  let count = 0;
  function checked(text: string): string {
    if (!text.isWellFormed()) {
      const index = text.search(/\p{Surrogate}/u);
      throw new LossyTextError(
        `The content is not valid ${name} at character ${count + index + 1}. Set the character set that it was written in.`,
      );
    }
    count += text.length;
    return text;
  }
  return mapped(loose, checked);
}

function unencodable(name: string, conversion: Conversion, text: string): Error {
  const character = [...new Set(text)].find((candidate) => !conversion.encode(candidate)) ?? text;
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return new LossyTextError(
    `${name} cannot hold ${JSON.stringify(character)} (U+${code}), character ${text.indexOf(character) + 1} of the text. Use a character set that can.`,
  );
}

export function defineCharset(name: string, conversion: Conversion): Charset {
  const whole = (decoder: ChunkDecoder, bytes: Uint8Array): string => decoder.write(bytes) + decoder.end();
  const decoder = (): ChunkDecoder => strictDecoder(name, conversion.decoder());
  function encoder(): (text: string) => Buffer {
    let mark = conversion.byteOrderMark ? '\ufeff' : '';
    return (text) => {
      const bytes = conversion.encode(text && mark + text);
      if (!bytes) throw unencodable(name, conversion, text);
      if (text) mark = '';
      return bytes;
    };
  }
  return {
    name,
    decoder,
    encoder,
    decode: (bytes) => whole(decoder(), bytes),
    looseDecoder: () => mapped(conversion.decoder(), (text) => text.toWellFormed()),
    encode: (text) => encoder()(text),
  };
}
