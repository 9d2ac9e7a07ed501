import { compressFrameSync } from 'lz4-napi';
import { XxHash32, type ContentReader, blocksOf, damaged, type Codec } from '@headrace/sdk/archives';
import { framesOf } from './frames.ts';

const MAGIC = 0x184d2204;
const FRAME_SIZE = 4 * 1024 * 1024;
/** How far back a match may reach, also into the block before. */
const HISTORY = 64 * 1024;
const [HAS_DICTIONARY, HAS_CHECKSUM, HAS_SIZE, HAS_BLOCK_CHECKSUMS] = [1, 4, 8, 16];

/** Decodes a block into `out`, after the `start` bytes of history there, and returns where it ends. */
function expand(block: Buffer, out: Buffer, start: number): number {
  let from = 0;
  let to = start;
  const extend = (nibble: number): number => {
    let length = nibble;
    if (nibble < 15) return length;
    do length += block[from] ?? 0;
    while (block[from++] === 255);
    return length;
  };
  for (;;) {
    const token = block[from++]!;
    const literals = extend(token >> 4);
    if (from + literals > block.length || to + literals > out.length) throw damaged('LZ4', 'a block overflows');
    if (literals > 32) block.copy(out, to, from, from + literals);
    else for (let index = 0; index < literals; index++) out[to + index] = block[from + index]!;
    to += literals;
    if ((from += literals) === block.length) return to;
    const distance = block[from++]! | (block[from++]! << 8);
    const end = to + extend(token & 15) + 4;
    if (distance === 0 || distance > to || end > out.length) throw damaged('LZ4', 'a match is out of range');
    for (; to < end; to++) out[to] = out[to - distance]!;
  }
}

function* readFrame(reader: ContentReader): Generator<Buffer, void> {
  const [flags = 0, sizes = 0] = reader.bytes(2);
  if (flags >> 6 !== 1 || flags & HAS_DICTIONARY) throw damaged('LZ4', 'its version or dictionary is unknown');
  reader.skip(flags & HAS_SIZE ? 9 : 1);
  const out = Buffer.allocUnsafe(HISTORY + 2 ** (8 + 2 * ((sizes >> 4) & 7)));
  const checksum = flags & HAS_CHECKSUM ? new XxHash32() : undefined;
  const verify = (hash: XxHash32): void => {
    if (!hash.digest().equals(reader.bytes(4))) throw damaged('LZ4', 'a checksum is wrong');
  };
  let history = 0;
  for (let header; (header = reader.bytes(4).readInt32LE()) !== 0;) {
    const block = reader.bytes(header & 0x7fffffff);
    if (block.length > out.length - HISTORY) throw damaged('LZ4', 'a block is too large');
    if (flags & HAS_BLOCK_CHECKSUMS) verify(new XxHash32().update(block));
    const end = header < 0 ? history + block.copy(out, history) : expand(block, out, history);
    checksum?.update(out.subarray(history, end));
    yield out.subarray(history, end);
    history = out.copy(out, 0, Math.max(end - HISTORY, 0), end);
  }
  if (checksum) verify(checksum);
}

/** The library takes only whole frames, of any size, so it does not do the reading. */
export const lz4: Codec = {
  *compress(content) {
    for (const block of blocksOf(content, FRAME_SIZE)) yield compressFrameSync(block, { contentChecksum: true });
  },
  *decompress(content) {
    for (const reader of framesOf(content, 'LZ4', MAGIC)) yield* readFrame(reader);
  },
};
