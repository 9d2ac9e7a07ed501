import type { Content } from '@headrace/sdk';
import { Decoder, Encoder } from '@toondepauw/node-zstd';
import { type ContentReader, blocksOf, damaged, type Codec } from '@headrace/sdk/archives';
import { framesOf } from './frames.ts';

const MAGIC = 0xfd2fb528;
const FRAME_SIZE = 8 * 1024 * 1024;
/** A block holds at most 128 KB, so this many fit in memory. The fast library takes only whole frames. */
const MOST_BLOCKS_AT_ONCE = 512;
const LARGEST_WINDOW = 128 * 1024 * 1024;
const RUN_BLOCK = 1;

/** Moves past a frame, and returns where each of its blocks ends. */
function skipFrame(reader: ContentReader): number[] {
  const flags = reader.bytes(1)[0]!;
  const isOneSegment = (flags & 32) !== 0;
  const window = isOneSegment ? undefined : 2 ** (10 + (reader.bytes(1)[0]! >> 3));
  reader.skip([0, 1, 2, 4][flags & 3]!);
  const sizeField = reader.bytes([Number(isOneSegment), 2, 4, 8][flags >> 6]!);
  if ((window ?? sizeField.reduceRight((size, byte) => size * 256 + byte, 0)) > LARGEST_WINDOW) {
    throw damaged('Zstandard', 'its window is above 128 MB');
  }
  const ends: number[] = [];
  for (let header = 0; (header & 1) === 0; ends.push(reader.position)) {
    header = reader.bytes(3).readUIntLE(0, 3);
    reader.skip(((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3);
  }
  if (flags & 4) reader.skip(4);
  return ends.with(-1, reader.position);
}

async function* blockByBlock(content: Content, start: number, ends: readonly number[]): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import('fzstd');
  const ready: Uint8Array[] = [];
  const decoder = new Decompress((piece) => ready.push(piece));
  for (const [index, end] of ends.entries()) {
    decoder.push(content.slice(ends[index - 1] ?? start, end).bytes(), index === ends.length - 1);
    yield* ready.splice(0);
  }
}

export const zstd: Codec = {
  *compress(content, level) {
    const encoder = new Encoder(level * 2);
    for (const block of blocksOf(content, FRAME_SIZE)) yield encoder.encodeSync(block);
  },
  async *decompress(content) {
    for (const reader of framesOf(content, 'Zstandard', MAGIC)) {
      const start = reader.position - 4;
      const ends = skipFrame(reader);
      if (ends.length > MOST_BLOCKS_AT_ONCE) yield* blockByBlock(content, start, ends);
      else yield new Decoder().decodeSync(content.slice(start, reader.position).bytes());
    }
  },
};
