import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { CHUNK_SIZE, type Content } from '../index.ts';
import { ContentReader, blocksOf, damaged, type Codec } from '../archives/index.ts';
import { Crc64, uint32LE, type Checksum } from '../archives/checksums.ts';
import { LzmaDecoder } from './lzma-decoder.ts';
import { DICTIONARY_SIZE, LZMA_PROPERTIES, LzmaEncoder } from './lzma-encoder.ts';

const MAGIC = Buffer.from('\xfd7zXZ\0', 'latin1');
const STREAM_SIZE = 8 * 1024 * 1024;
const LZMA2_FILTER = 0x21;
const UNKNOWN_SIZE = 2n ** 64n - 1n;
/** Asks for CRC-32 checksums. */
const STREAM_FLAGS = Buffer.of(0, 1);
const BLOCK_HEADER = Buffer.of(2, 0, LZMA2_FILTER, 1, 2 * (Math.log2(DICTIONARY_SIZE) - 12), 0, 0, 0);
/** The limits of an LZMA2 chunk, 2 MB and 64 KB, less room for the last match. */
const [MOST_READ, MOST_WRITTEN] = [2 ** 21 - 512, 2 ** 16 - 512];

function newChecksum(kind: number): Checksum {
  if (kind === 4) return new Crc64();
  if (kind === 10) return createHash('sha256');
  if (kind > 1) throw damaged('xz', `its kind of checksum, ${kind}, is unknown`);
  let crc = 0;
  return { update: (bytes) => (crc = crc32(bytes, crc)), digest: () => uint32LE(crc).subarray(0, 4 * kind) };
}

function readNumber(reader: ContentReader): number {
  let value = 0;
  for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 128) value += ((byte = reader.bytes(1)[0]!) & 0x7f) * scale;
  return value;
}

const skipPadding = (reader: ContentReader): void => reader.skip(-reader.position & 3);

/** Returns the size of the dictionary. */
function readBlockHeader(reader: ContentReader): number {
  const end = reader.position + 4 * (reader.bytes(1)[0]! + 1);
  const flags = reader.bytes(1)[0]!;
  if (flags & 0x40) readNumber(reader);
  if (flags & 0x80) readNumber(reader);
  const [filter, , bits = 0] = reader.bytes(3);
  if (flags & 3 || filter !== LZMA2_FILTER) throw new Error('The xz data uses a filter other than LZMA2.');
  reader.skip(end - reader.position);
  return (2 + (bits & 1)) * 2 ** ((bits >> 1) + 11);
}

function* readLzma2(reader: ContentReader, dictionarySize: number): Generator<Buffer, void> {
  const decoder = new LzmaDecoder(reader, dictionarySize);
  for (let control; (control = reader.bytes(1)[0]!) !== 0;) {
    const size = reader.bytes(2).readUInt16BE() + 1 + (control >= 0x80 ? (control & 31) << 16 : 0);
    if (control === 1 || control >= 0xe0) decoder.resetDictionary();
    if (control <= 2) {
      const stored = reader.bytes(size);
      decoder.append(stored);
      yield stored;
      continue;
    }
    const packedSize = reader.bytes(2).readUInt16BE() + 1;
    if (control >= 0xc0) decoder.setProperties(reader.bytes(1)[0]!);
    else if (control >= 0xa0) decoder.resetState();
    const end = reader.position + packedSize;
    decoder.start();
    const piece = decoder.decode(size);
    decoder.stop();
    if (control < 0x80 || piece.length !== size || reader.position !== end) throw damaged('xz', 'a chunk is wrong');
    yield piece;
  }
}

function* readStream(reader: ContentReader): Generator<Buffer, void> {
  if (!reader.peek(MAGIC.length).equals(MAGIC)) throw damaged('xz', `no stream starts at byte ${reader.position}`);
  const checksumKind = reader.bytes(12)[7]!;
  let blocks = 0;
  for (; reader.peek(1)[0] !== 0; blocks++) {
    const checksum = newChecksum(checksumKind);
    for (const piece of readLzma2(reader, readBlockHeader(reader))) {
      checksum.update(piece);
      yield piece;
    }
    skipPadding(reader);
    const digest = checksum.digest();
    if (!digest.equals(reader.bytes(digest.length))) throw damaged('xz', 'a checksum is wrong');
  }
  reader.skip(1);
  if (readNumber(reader) !== blocks) throw damaged('xz', 'blocks are missing');
  for (let left = 2 * blocks; left > 0; left--) readNumber(reader);
  skipPadding(reader);
  if (reader.bytes(16).toString('latin1', 14) !== 'YZ') throw damaged('xz', 'its footer is wrong');
}

const numberBytes = (value: number): number[] =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...numberBytes(value >>> 7)];

const withCrc = (bytes: Buffer): Buffer => Buffer.concat([bytes, uint32LE(crc32(bytes))]);

function* writeLzma2(data: Buffer, level: number): Generator<Buffer, void> {
  const encoder = new LzmaEncoder(data, level);
  for (let isFresh = true; encoder.position < data.length;) {
    const start = encoder.position;
    encoder.encode(MOST_READ, MOST_WRITTEN);
    const packed = encoder.take(true);
    const [last, lastPacked] = [encoder.position - start - 1, packed.length - 1];
    if (lastPacked < last) {
      const control = (start === 0 ? 0xe0 : isFresh ? 0xc0 : 0x80) | (last >> 16);
      yield Buffer.of(control, last >> 8, last, lastPacked >> 8, lastPacked, ...(isFresh ? [LZMA_PROPERTIES] : []));
      yield packed;
    } else {
      yield Buffer.of(start === 0 ? 1 : 2, last >> 8, last);
      yield data.subarray(start, encoder.position);
      encoder.resetState();
    }
    isFresh = lastPacked >= last;
  }
  yield Buffer.of(0);
}

function* writeStream(data: Buffer, level: number): Generator<Buffer, void> {
  yield Buffer.concat([MAGIC, withCrc(STREAM_FLAGS), withCrc(BLOCK_HEADER)]);
  let size = BLOCK_HEADER.length + 4;
  for (const piece of writeLzma2(data, level)) {
    size += piece.length;
    yield piece;
  }
  yield Buffer.concat([Buffer.alloc(-size & 3), uint32LE(crc32(data))]);
  const records = Buffer.of(0, 1, ...numberBytes(size + 4), ...numberBytes(data.length));
  const index = withCrc(Buffer.concat([records, Buffer.alloc(-records.length & 3)]));
  const footer = Buffer.concat([uint32LE(index.length / 4 - 1), STREAM_FLAGS]);
  yield Buffer.concat([index, uint32LE(crc32(footer)), footer, Buffer.from('YZ')]);
}

export const xz = {
  *compress(content: Content, level: number): Generator<Buffer, void> {
    for (const block of blocksOf(content, STREAM_SIZE)) yield* writeStream(block, level);
  },
  *decompress(content: Content): Generator<Buffer, void> {
    const reader = new ContentReader(content, 'xz data');
    do {
      yield* readStream(reader);
      while (reader.peek(1)[0] === 0) reader.skip(1);
    } while (reader.remaining > 0);
  },
};

export const lzma: Codec = {
  *compress(content, level) {
    const header = Buffer.alloc(13, LZMA_PROPERTIES);
    header.writeUInt32LE(DICTIONARY_SIZE, 1);
    header.writeBigUInt64LE(BigInt(content.size), 5);
    yield header;
    const encoder = new LzmaEncoder(content.bytes(), level);
    do {
      encoder.encode(CHUNK_SIZE, Infinity);
      yield encoder.take(encoder.position === content.size);
    } while (encoder.position < content.size);
  },
  *decompress(content) {
    const reader = new ContentReader(content, 'LZMA data');
    const header = reader.bytes(13);
    const size = header.readBigUInt64LE(5);
    const decoder = new LzmaDecoder(reader, header.readUInt32LE(1));
    decoder.setProperties(header[0]!);
    decoder.start();
    let left = size === UNKNOWN_SIZE ? Infinity : Number(size);
    while (left > 0 && !decoder.hasEnded) {
      const piece = decoder.decode(Math.min(left, CHUNK_SIZE));
      left -= piece.length;
      yield piece;
    }
    if (left !== 0 && left !== Infinity) throw damaged('LZMA', 'its size is wrong');
    decoder.stop();
    const end = reader.position;
    // An end marker may follow even when the size is known.
    const goesOn = reader.remaining > 0 && !decoder.hasEnded && decoder.decode(1).length > 0;
    decoder.stop();
    if (goesOn || reader.remaining > 0) throw damaged('LZMA', `other data follows it at byte ${end}`);
  },
};
