import type { Content } from '../index.ts';

/** Output in pieces of bounded size. Each may be overwritten once the next is asked for. */
export type Pieces = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export interface Codec {
  /** `level` is from 0 to 9. */
  compress(content: Content, level: number): Pieces;
  decompress(content: Content): Pieces;
}

/** The content in blocks of `size` bytes; empty content is one empty block. */
export function* blocksOf(content: Content, size: number): Generator<Buffer, void> {
  const total = content.size;
  let start = 0;
  do yield content.slice(start, Math.min(start + size, total)).bytes();
  while ((start += size) < total);
}

export const damaged = (format: string, what: string): Error =>
  new Error(`The content is not ${format} data, or is damaged: ${what}.`);
