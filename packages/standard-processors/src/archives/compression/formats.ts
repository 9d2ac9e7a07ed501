import { lazy, type Content, type ContentWriter, type FlowFile, type Transaction } from '@headrace/sdk';
import { checkExpansion } from '../expansion-limit.ts';
import type { Codec, Pieces } from '@headrace/sdk/archives';

export interface CompressionFormat {
  readonly extension: string;
  /** The first is the one that compressing writes. */
  readonly mediaTypes: readonly string[];
  readonly load: () => Promise<Codec>;
}

const format = (extension: string, subtypes: readonly string[], load: () => Promise<Codec>): CompressionFormat => ({
  extension,
  mediaTypes: subtypes.map((subtype) => `application/${subtype}`),
  load: lazy(load),
});

export const FORMATS = {
  gzip: format('.gz', ['gzip', 'x-gzip'], async () => (await import('./zlib-codecs.ts')).gzip),
  // NiFi labels its deflate output as gzip.
  deflate: format('.zlib', ['gzip', 'deflate', 'x-deflate'], async () => (await import('./zlib-codecs.ts')).deflate),
  bzip2: format('.bz2', ['x-bzip2', 'bzip2'], async () => ({
    compress: (await import('@headrace/sdk/bzip2')).writeBzip2,
    decompress: (await import('@headrace/sdk/bzip2')).readBzip2,
  })),
  'xz-lzma2': format('.xz', ['x-xz'], async () => (await import('@headrace/sdk/xz')).xz),
  lzma: format('.lzma', ['x-lzma'], async () => (await import('@headrace/sdk/xz')).lzma),
  snappy: format('.snappy', ['x-snappy'], async () => (await import('./snappy.ts')).snappy),
  'snappy-hadoop': format('.snappy', ['x-snappy-hadoop'], async () => (await import('./snappy.ts')).snappyHadoop),
  'snappy-framed': format('.sz', ['x-snappy-framed'], async () => (await import('./snappy.ts')).snappyFramed),
  'lz4-framed': format('.lz4', ['x-lz4-framed'], async () => (await import('./lz4.ts')).lz4),
  zstd: format('.zst', ['zstd'], async () => (await import('./zstd.ts')).zstd),
  brotli: format('.br', ['x-brotli'], async () => (await import('./zlib-codecs.ts')).brotli),
};

export const FORMAT_NAMES = Object.keys(FORMATS) as (keyof typeof FORMATS)[];
export const BY_MEDIA_TYPE = 'use mime.type attribute';

export const FORMAT_NOTES =
  'Large content is written as a row of frames or streams for lz4-framed, zstd and xz-lzma2, which their standard tools read as one. ' +
  'Content that is cut short fails, unless the cut falls exactly between two frames, streams or Snappy blocks, which leaves a valid file. ' +
  'Compressing to lzma holds the content in memory. zstd is written without a checksum, as in NiFi. That of a frame above 64 MB is not verified.';

export const FORMAT_DIFFERENCES = [
  'Other data after the end of a compressed stream fails. NiFi drops it for some formats.',
  'xz-lzma2 and lzma are written with an 8 MB dictionary and a quick search for matches, so they come out larger than with the `xz` program. xz-lzma2 is read only without extra filters such as BCJ.',
  'snappy-hadoop can be decompressed too.',
];

/** Undefined for a type that is no compression. Throws if there is no type. */
export function formatByMediaType(flowFile: FlowFile): CompressionFormat | undefined {
  const mediaType = flowFile.attribute('mime.type');
  if (mediaType === undefined) throw new Error('There is no mime.type attribute. Set it, or name the format.');
  return Object.values(FORMATS).find(({ mediaTypes }) => mediaTypes.includes(mediaType));
}

export const withoutExtension = (filename: string, extension: string): string =>
  filename.toLowerCase().endsWith(extension) ? filename.slice(0, filename.length - extension.length) : filename;

async function* collect(pieces: Pieces, writer: ContentWriter, inputSize: number): AsyncGenerator<void, Content> {
  for await (const piece of pieces) {
    checkExpansion(inputSize, writer.size + piece.length);
    writer.writeBytes(piece);
    yield;
  }
  return writer.finish();
}

/** Decompresses, and then compresses; either format may be absent. */
export async function* recode(
  content: Content,
  from: CompressionFormat | undefined,
  into: CompressionFormat | undefined,
  level: number,
  transaction: Transaction,
): AsyncGenerator<void, Content> {
  let result = content;
  if (from) result = yield* collect((await from.load()).decompress(result), transaction.newContent(), result.size);
  if (into) result = yield* collect((await into.load()).compress(result, level), transaction.newContent(), result.size);
  return result;
}
