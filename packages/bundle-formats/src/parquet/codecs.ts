import { brotliCompressSync, brotliDecompressSync, constants, gunzipSync, gzipSync } from 'node:zlib';
import { avroCodec } from '@headrace/records/avro';
import { UnsupportedError } from '@headrace/sdk';

export interface PageCodec {
  compress(bytes: Buffer): Uint8Array;
  decompress(bytes: Buffer, size: number): Uint8Array;
}

const QUICK_BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } };

/** The library puts the size before a block, and Parquet does not. */
async function rawLz4(): Promise<PageCodec> {
  const { compressSync, uncompressSync } = await import('lz4-napi');
  return {
    compress: (bytes) => compressSync(bytes).subarray(4),
    decompress: (bytes, size) => uncompressSync(Buffer.concat([uint32(size).reverse(), bytes])),
  };
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const CODECS: Readonly<Record<string, () => PageCodec | Promise<PageCodec>>> = {
  UNCOMPRESSED: () => ({ compress: (bytes) => bytes, decompress: (bytes) => bytes }),
  GZIP: () => ({
    compress: (bytes) => gzipSync(bytes),
    decompress: (bytes, size) => gunzipSync(bytes, { maxOutputLength: size + 1 }),
  }),
  BROTLI: () => ({
    compress: (bytes) => brotliCompressSync(bytes, QUICK_BROTLI),
    decompress: (bytes, size) => brotliDecompressSync(bytes, { maxOutputLength: size + 1 }),
  }),
  async SNAPPY() {
    const { compressSync, uncompressSync } = await import('snappy');
    return { compress: (bytes) => compressSync(bytes), decompress: (bytes) => uncompressSync(bytes) as Buffer };
  },
  ZSTD: () => avroCodec('zstandard'),
  LZ4_RAW: rawLz4,
  /** Hadoop's blocks, each after its two sizes. */
  async LZ4() {
    const raw = await rawLz4();
    return {
      compress(bytes) {
        const block = raw.compress(bytes);
        return Buffer.concat([uint32(bytes.length), uint32(block.length), block]);
      },
      decompress(bytes) {
        const blocks: Uint8Array[] = [];
        for (let at = 0, end; at < bytes.length; at = end) {
          end = at + 8 + bytes.readUInt32BE(at + 4);
          blocks.push(raw.decompress(bytes.subarray(at + 8, end), bytes.readUInt32BE(at)));
        }
        return Buffer.concat(blocks);
      },
    };
  },
};

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export async function pageCodec(name: string): Promise<PageCodec> {
  if (!Object.hasOwn(CODECS, name)) throw new UnsupportedError(`The Parquet codec ${name} is not supported.`);
  return CODECS[name]!();
}
