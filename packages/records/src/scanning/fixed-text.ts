// Text that is known beforehand, such as a field's name, laid out to be found or written a word at a time.

/** In little-endian words of four bytes, the last of them partial. */
export interface Sought {
  readonly words: Int32Array;
  readonly lastMask: number;
  readonly size: number;
}

export function sought(text: string): Sought {
  const bytes = Buffer.from(`${text}\0\0\0`);
  const size = bytes.length - 3;
  const words = Int32Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readInt32LE(index * 4));
  return { words, lastMask: (-1 >>> ((-size & 3) * 8)) | 0, size };
}

/** The text holds no zero byte, so this stops at a window's padding. */
export function startsAt(view: DataView, at: number, { words, lastMask }: Sought): boolean {
  const last = words.length - 1;
  for (let index = 0; index < last; index++) if (view.getInt32(at + index * 4, true) !== words[index]) return false;
  return (view.getInt32(at + last * 4, true) & lastMask) === words[last];
}

/** In words of eight bytes. UTF-8 never reads as NaN, so they copy exactly. */
export interface Words {
  readonly words: Float64Array;
  readonly size: number;
}

export function wordsOf(text: string, leastWords = 0): Words {
  const size = Buffer.byteLength(text);
  const bytes = Buffer.alloc(Math.max(Math.ceil(size / 8), leastWords) * 8);
  bytes.write(text);
  return { words: Float64Array.from({ length: bytes.length / 8 }, (_, index) => bytes.readDoubleLE(index * 8)), size };
}
