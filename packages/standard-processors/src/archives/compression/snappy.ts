import type { Content } from '@headrace/sdk';
import { compressSync, uncompressSync } from 'snappy';
import { crc32c, uint32LE, ContentReader, blocksOf, damaged, type Codec } from '@headrace/sdk/archives';

const BLOCK_SIZE = 64 * 1024;
/** No valid block expands more. */
const HIGHEST_RATIO = 32;

const uint32BE = (value: number): Buffer => uint32LE(value).reverse();

function expand(block: Buffer): Buffer {
  // The library would allocate whatever size a block claims.
  let size = 0;
  for (const [index, byte] of block.subarray(0, 5).entries()) {
    size += (byte & 0x7f) * 128 ** index;
    if (byte < 0x80) break;
  }
  if (size > block.length * HIGHEST_RATIO) throw damaged('Snappy', 'a block claims an impossible size');
  return uncompressSync(block) as Buffer;
}

const filledBlocks = (content: Content): Iterable<Buffer> => (content.size > 0 ? blocksOf(content, BLOCK_SIZE) : []);

const STREAM_MAGIC = Buffer.from('\x82SNAPPY\0', 'latin1');
const STREAM_HEADER = Buffer.concat([STREAM_MAGIC, uint32BE(1), uint32BE(1)]);

/** The stream format of the Java library. A bare block is read too. */
export const snappy: Codec = {
  *compress(content) {
    yield STREAM_HEADER;
    for (const block of filledBlocks(content)) {
      const packed = compressSync(block);
      yield* [uint32BE(packed.length), packed];
    }
  },
  *decompress(content) {
    const reader = new ContentReader(content, 'Snappy data');
    const atHeader = (): boolean => reader.peek(STREAM_MAGIC.length).equals(STREAM_MAGIC);
    if (!atHeader()) yield expand(reader.bytes(reader.remaining));
    while (reader.remaining > 0) {
      if (atHeader()) reader.skip(STREAM_HEADER.length);
      else yield expand(reader.bytes(reader.bytes(4).readUInt32BE()));
    }
  },
};

export const snappyHadoop: Codec = {
  *compress(content) {
    for (const block of filledBlocks(content)) {
      const packed = compressSync(block);
      yield* [uint32BE(block.length), uint32BE(packed.length), packed];
    }
  },
  *decompress(content) {
    const reader = new ContentReader(content, 'Snappy data');
    while (reader.remaining > 0) {
      for (let left = reader.bytes(4).readUInt32BE(); left !== 0;) {
        const block = expand(reader.bytes(reader.bytes(4).readUInt32BE()));
        left -= block.length;
        yield block;
      }
    }
  },
};

const FRAMED_HEADER = Buffer.from('\xff\x06\0\0sNaPpY', 'latin1');
const [COMPRESSED, PLAIN, FIRST_SKIPPABLE] = [0, 1, 0x80];

function maskedCrc(bytes: Buffer): Buffer {
  const crc = crc32c(bytes);
  return uint32LE(((crc >>> 15) | (crc << 17)) + 0xa282ead8);
}

export const snappyFramed: Codec = {
  *compress(content) {
    yield FRAMED_HEADER;
    for (const block of filledBlocks(content)) {
      const packed = compressSync(block);
      const [kind, data] = packed.length < block.length ? [COMPRESSED, packed] : [PLAIN, block];
      yield* [uint32LE(kind | ((data.length + 4) << 8)), maskedCrc(block), data];
    }
  },
  *decompress(content) {
    const reader = new ContentReader(content, 'Snappy data');
    if (!reader.peek(FRAMED_HEADER.length).equals(FRAMED_HEADER)) throw damaged('framed Snappy', 'no header');
    while (reader.remaining > 0) {
      const header = reader.bytes(4).readUInt32LE();
      const kind = header & 255;
      const chunk = reader.bytes(header >>> 8);
      if (kind >= FIRST_SKIPPABLE) continue;
      if (kind > PLAIN) throw damaged('framed Snappy', `a chunk has the type ${kind}`);
      const block = kind === PLAIN ? chunk.subarray(4) : expand(chunk.subarray(4));
      if (!maskedCrc(block).equals(chunk.subarray(0, 4))) throw damaged('framed Snappy', 'a checksum is wrong');
      yield block;
    }
  },
};
