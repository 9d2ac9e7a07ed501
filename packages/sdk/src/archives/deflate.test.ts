import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Content } from '../index.ts';
import { blocksOf } from './codec.ts';
import { DeflateChain } from './deflate.ts';

const textOf = (size: number): Buffer =>
  Buffer.from(Array.from({ length: size }, (_, index) => index % 97).join()).subarray(0, size);

test.each([0, 1, 250, 1000, 1001, 70_000])('%i bytes in pieces are one stream', (size) => {
  const text = textOf(size);
  const chain = new DeflateChain(size, 6);
  const pieces = Array.from(blocksOf(Content.from(text), 1000), (piece) => deflateRawSync(piece, chain.next(piece)));
  expect(inflateRawSync(Buffer.concat(pieces)).equals(text)).toBe(true);
  expect(chain.crc).toBe(crc32(text));
});

test.each([10, 249, 250, 700, 5000])('%i bytes in one piece pack as with the largest window', (size) => {
  const text = textOf(size);
  expect(deflateRawSync(text, new DeflateChain(size, 6).next(text))).toEqual(deflateRawSync(text, { level: 6 }));
});
