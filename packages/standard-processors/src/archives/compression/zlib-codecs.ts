import { Readable, type Transform } from 'node:stream';
import { promisify } from 'node:util';
import * as zlib from 'node:zlib';
import { CHUNK_SIZE, errorCode, type Content } from '@headrace/sdk';
import { overlapOrFail } from '@headrace/sdk/overlap';
import { blocksOf, damaged, DeflateChain, roomFor, type Codec, type Pieces } from '@headrace/sdk/archives';

type Options = zlib.ZlibOptions & zlib.BrotliOptions;

/** One of zlib's operations, in its two forms. */
interface Operation {
  readonly stream: (options: Options) => Transform & zlib.Zlib;
  readonly atOnce: (bytes: Buffer, options: Options) => unknown;
}

/** Up to these sizes, a trip to the thread pool costs more than it frees. */
const SMALL_INPUT = 64 * 1024;
const SMALL_OUTPUT = 4 * 1024 * 1024;
const USUAL_EXPANSION = 4;

const BLOCK = 512 * 1024;
const BLOCKS_AT_ONCE = 4;
const GZIP_HEADER = 10;

/** zlib stops quietly at the end of a stream, whatever follows. Only zeros may, as padding. */
function checkNothingLeft(content: Content, consumed: number): void {
  if (consumed === content.size) return;
  for (const chunk of content.slice(consumed).chunks()) {
    if (chunk.some((byte) => byte !== 0)) throw damaged('compressed', `other data follows it at byte ${consumed}`);
  }
}

async function* streamed(content: Content, operation: Operation, options: Options): AsyncGenerator<Buffer, void> {
  const engine = operation.stream({ ...options, chunkSize: CHUNK_SIZE });
  const input = Readable.from(content.chunks(), { objectMode: false });
  try {
    yield* input.on('error', (error) => engine.destroy(error)).pipe(engine) as AsyncIterable<Buffer>;
  } finally {
    input.destroy();
  }
  checkNothingLeft(content, engine.bytesWritten);
}

function apply(content: Content, operation: Operation, options: Options = {}): Pieces {
  if (content.size > SMALL_INPUT) return streamed(content, operation, options);
  try {
    const result = operation.atOnce(content.bytes(), {
      chunkSize: roomFor(content.size * USUAL_EXPANSION),
      info: true,
      maxOutputLength: SMALL_OUTPUT,
      ...options,
    });
    const { buffer, engine } = result as { buffer: Buffer; engine: zlib.Zlib };
    checkNothingLeft(content, engine.bytesWritten);
    return [buffer];
  } catch (error) {
    if (errorCode(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
    return streamed(content, operation, options);
  }
}

/** Deflates blocks on several cores. */
async function* gzipInBlocks(content: Content, level: number): AsyncGenerator<Buffer, void> {
  const header = zlib.gzipSync('', { level }).subarray(0, GZIP_HEADER);
  const chain = new DeflateChain(content.size, level);
  const deflateBlock = (block: Buffer): Promise<Buffer> => promisify(zlib.deflateRaw)(block, chain.next(block));
  yield header;
  yield* overlapOrFail(blocksOf(content, BLOCK), deflateBlock, BLOCKS_AT_ONCE);
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(chain.crc);
  trailer.writeUInt32LE(content.size % 2 ** 32, 4);
  yield trailer;
}

export const gzip: Codec = {
  compress: (content, level) =>
    content.size > BLOCK
      ? gzipInBlocks(content, level)
      : apply(content, { stream: zlib.createGzip, atOnce: zlib.gzipSync }, { level }),
  decompress: (content) => apply(content, { stream: zlib.createGunzip, atOnce: zlib.gunzipSync }),
};

export const deflate: Codec = {
  compress: (content, level) => apply(content, { stream: zlib.createDeflate, atOnce: zlib.deflateSync }, { level }),
  decompress: (content) => apply(content, { stream: zlib.createInflate, atOnce: zlib.inflateSync }),
};

export const brotli: Codec = {
  compress: (content, level) =>
    apply(
      content,
      { stream: zlib.createBrotliCompress, atOnce: zlib.brotliCompressSync },
      { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: level } },
    ),
  decompress: (content) => apply(content, { stream: zlib.createBrotliDecompress, atOnce: zlib.brotliDecompressSync }),
};

export const inflateRaw = (content: Content): Pieces =>
  apply(content, { stream: zlib.createInflateRaw, atOnce: zlib.inflateRawSync });
