import { constants, crc32, type ZlibOptions } from 'node:zlib';

const WINDOW = 32 * 1024;
/** zlib keeps this much of its window for what it has yet to read. */
const LOOKAHEAD = 262;

/** The `chunkSize` for an output of about `size` bytes. With small data, zlib's usual 16 KB cost more than the work. */
export const roomFor = (size: number): number => size + constants.Z_MIN_CHUNK;

/** Flushed pieces, each primed with the end of the one before, add up to one deflate stream. */
export class DeflateChain {
  /** Of the pieces so far. */
  crc = 0;
  private readonly level: number;
  private left: number;
  private dictionary: Buffer | undefined;

  /** `size` is that of all pieces together. */
  constructor(size: number, level: number) {
    this.left = size;
    this.level = level;
  }

  /** The options with which to deflate the next piece, on any thread. */
  next(piece: Buffer): ZlibOptions {
    const { level, dictionary } = this;
    const reach = (dictionary?.length ?? 0) + piece.length + LOOKAHEAD;
    this.crc = crc32(piece, this.crc);
    this.dictionary = piece.subarray(-WINDOW);
    this.left -= piece.length;
    return {
      level,
      dictionary,
      finishFlush: this.left > 0 ? constants.Z_SYNC_FLUSH : constants.Z_FINISH,
      // A smaller window is quicker to set up.
      windowBits: Math.min(32 - Math.clz32(reach), constants.Z_MAX_WINDOWBITS),
      chunkSize: roomFor(piece.length),
    };
  }
}
