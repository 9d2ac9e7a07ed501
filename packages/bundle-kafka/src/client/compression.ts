import { compressionsAlgorithms } from '@platformatic/kafka';
import { Decoder, Encoder } from '@toondepauw/node-zstd';
import type { Compression } from './settings.ts';

/** In the order of their numbers in a batch's attributes. */
export const COMPRESSIONS: readonly Compression[] = ['none', 'gzip', 'snappy', 'lz4', 'zstd'];
const ZSTD_LEVEL = 3;

// The client takes Zstandard from Node, which has it only from version 22.
export const compress = (name: Compression, bytes: Buffer): Buffer =>
  name === 'zstd' ? new Encoder(ZSTD_LEVEL).encodeSync(bytes) : compressionsAlgorithms[name].compressSync(bytes);

export const decompress = (name: Compression, bytes: Buffer): Buffer =>
  name === 'zstd' ? new Decoder().decodeSync(bytes) : compressionsAlgorithms[name].decompressSync(bytes);
