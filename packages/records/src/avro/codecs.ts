import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import { Content, UnsupportedError } from '@headrace/sdk';
import { memoryWriter } from '../scanning/input-window.ts';
import type { Awaitable } from '../steps/awaitable.ts';

/** Compresses the blocks of a container file. */
export interface AvroCodec {
  readonly name: string;
  compress(block: Buffer): Uint8Array;
  decompress(block: Buffer): Uint8Array;
}

export const LARGEST_BLOCK = 120 * 1024 * 1024;

const XZ_LEVEL = 6;

export const noCodec: AvroCodec = { name: 'null', compress: (block) => block, decompress: (block) => block };

const deflate: AvroCodec = {
  name: 'deflate',
  compress: (block) => deflateRawSync(block),
  decompress: (block) => inflateRawSync(block, { maxOutputLength: LARGEST_BLOCK, chunkSize: 128 * 1024 }),
};

function joined(pieces: Iterable<Uint8Array>): Buffer {
  const out = memoryWriter();
  for (const piece of pieces) {
    if (out.size > LARGEST_BLOCK) break;
    out.writeBytes(piece);
  }
  return out.finish().bytes();
}

const IMPORTED: Readonly<Record<string, () => Promise<Omit<AvroCodec, 'name'>>>> = {
  async snappy() {
    const { compressSync, uncompressSync } = await import('snappy');
    return {
      compress(block) {
        const checksum = Buffer.alloc(4);
        checksum.writeUInt32BE(crc32(block));
        return Buffer.concat([compressSync(block), checksum]);
      },
      decompress(block) {
        const plain = uncompressSync(block.subarray(0, -4)) as Buffer;
        if (crc32(plain) !== block.readUInt32BE(block.length - 4)) throw new Error('Its checksum is wrong.');
        return plain;
      },
    };
  },
  async bzip2() {
    const { readBzip2, writeBzip2 } = await import('@headrace/sdk/bzip2');
    return {
      compress: (block) => joined(writeBzip2(Content.from(block))),
      decompress: (block) => joined(readBzip2(Content.from(block))),
    };
  },
  async xz() {
    const { xz } = await import('@headrace/sdk/xz');
    return {
      compress: (block) => joined(xz.compress(Content.from(block), XZ_LEVEL)),
      decompress: (block) => joined(xz.decompress(Content.from(block))),
    };
  },
  async zstandard() {
    const { Decoder, Encoder } = await import('@toondepauw/node-zstd');
    const [encoder, decoder] = [new Encoder(3), new Decoder()];
    return { compress: (block) => encoder.encodeSync(block), decompress: (block) => decoder.decodeSync(block) };
  },
};

const loaded = new Map([noCodec, deflate].map((codec) => [codec.name, codec]));

/** By the name that a file's header has. Makes a promise only on a codec's first use. */
export function avroCodec(name: string): Awaitable<AvroCodec> {
  const known = loaded.get(name);
  if (known) return known;
  if (!Object.hasOwn(IMPORTED, name)) throw new UnsupportedError(`The Avro codec "${name}" is not supported.`);
  return IMPORTED[name]!().then((methods) => loaded.set(name, { name, ...methods }).get(name)!);
}
