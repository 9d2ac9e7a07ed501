import { LossyTextError } from './errors.ts';

/** Strict in both directions: what cannot be converted throws an error with the code `data-loss`. */
export interface Charset {
  /** Java's canonical name. */
  readonly name: string;
  decode(bytes: Uint8Array): string;
  encode(text: string): Buffer;
  /** For bytes that arrive in chunks, which may end within a character. */
  decoder(): ChunkDecoder;
  /** For text that is written in pieces: a byte order mark precedes only the first. */
  encoder(): (text: string) => Buffer;
}

export interface ChunkDecoder {
  write(bytes: Uint8Array): string;
  /** Returns what was held back. Throws if the bytes stopped within a character. */
  end(): string;
}

const strict = (): InstanceType<typeof TextDecoder> => new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const guard = (run: () => string): string => {
  try {
    return run();
  } catch (cause) {
    throw new LossyTextError('The content is not UTF-8.', { cause });
  }
};
export const utf8: Charset = {
  name: 'UTF-8',
  decode: (bytes) => guard(() => strict().decode(bytes)),
  encode: (text) => Buffer.from(text),
  encoder: () => (text) => Buffer.from(text),
  decoder() {
    const decoder = strict();
    return {
      write: (bytes) => guard(() => decoder.decode(bytes, { stream: true })),
      end: () => guard(() => decoder.decode()),
    };
  },
};

export function charsetNamed(name: string): Charset {
  if (/^utf-?8$/i.test(name)) return utf8;
  throw new RangeError(`"${name}" is not a known character set.`);
}
