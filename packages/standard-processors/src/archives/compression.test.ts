import { createCipheriv } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { brotliDecompressSync, gunzipSync, gzipSync, inflateSync } from 'node:zlib';
import { Content } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FORMAT_NAMES, FORMATS, recode } from './compression/formats.ts';

const [KB, MB] = [1024, 1024 ** 2];
const noise = (size) => createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(size));
/** Its period divides no block, so matches reach across blocks, and blocks that change places show. */
const sample = (size) => Buffer.alloc(size, noise(5003));
const SMALL = Buffer.from('Grüße aus dem Oberwasser\n'.repeat(4));

const step = (Mode, format, more = {}) => ({
  type: 'CompressContent',
  properties: { Mode, 'Compression Format': format, ...more },
});

async function convert(mode, format, inputs, more = {}) {
  const { ports } = await runChain({ steps: [step(mode, format, more)], inputs });
  expect(ports['1.failure']?.[0].attributes['headrace.failure']).toBeUndefined();
  return ports['1.success'].map(({ bytes }) => bytes);
}

/** Compares without printing megabytes. */
const expectSame = (found, wanted) =>
  expect(found.map((bytes, index) => bytes.equals(wanted[index]))).toEqual(wanted.map(() => true));

async function expectRefused(format, inputs) {
  const { ports } = await runChain({ steps: [step('decompress', format)], inputs });
  expect(ports['1.success']?.map(({ bytes }) => bytes.length)).toBeUndefined();
  expectSame(
    ports['1.failure'].map(({ bytes }) => bytes),
    inputs,
  );
}

/** Past the size at which each format starts another block or frame. */
const LARGE = { bzip2: MB, lzma: MB, 'xz-lzma2': 8 * MB, zstd: 8 * MB, 'lz4-framed': 4 * MB };
const ZLIB = { gzip: gunzipSync, deflate: inflateSync, brotli: brotliDecompressSync };

describe.each(FORMAT_NAMES)('%s', (format) => {
  test('gives back empty, small, large and incompressible content', async () => {
    const inputs = [Buffer.alloc(0), SMALL, noise(70 * KB), sample((LARGE[format] ?? 3 * MB) + 1)];
    const packed = await convert('compress', format, inputs);
    expect(packed[3].length).toBeLessThan(inputs[3].length / 2);
    expectSame(await convert('decompress', format, packed), inputs);
    if (ZLIB[format])
      expectSame(
        packed.map((bytes) => ZLIB[format](bytes)),
        inputs,
      );
  });

  test('fails content that is cut short, is followed by other data, or is not compressed', async () => {
    const packed = await convert('compress', format, [SMALL, noise(70 * KB)]);
    const damaged = packed.flatMap((bytes) => [
      ...[1, 4, 9, bytes.length >> 1].map((lost) => bytes.subarray(0, -lost)),
      ...['x', SMALL].map((more) => Buffer.concat([bytes, Buffer.from(more)])),
    ]);
    await expectRefused(format, [...damaged, SMALL]);
  });
});

test.each(['gzip', 'bzip2', 'xz-lzma2', 'snappy', 'snappy-hadoop', 'snappy-framed', 'lz4-framed', 'zstd'])(
  '%s reads files that were joined',
  async (format) => {
    const parts = [SMALL, Buffer.alloc(0), Buffer.from('the end')];
    const joined = Buffer.concat(await convert('compress', format, parts));
    expect(await convert('decompress', format, [joined])).toEqual([Buffer.concat(parts)]);
  },
);

test.each(['gzip', 'deflate', 'bzip2', 'xz-lzma2', 'snappy-framed', 'lz4-framed'])(
  '%s notices a changed byte',
  async (format) => {
    const [packed] = await convert('compress', format, [noise(KB)]);
    packed[packed.length >> 1] ^= 1;
    await expectRefused(format, [packed]);
  },
);

test.each(['xz-lzma2', 'lzma'])(
  '%s gives back text and noise in turn, and packs tighter at a higher level',
  async (format) => {
    const text = Buffer.from(Array.from(noise(20 * KB), (byte, index) => `${byte % 50} of ${index % 97}`).join());
    const inputs = [text, Buffer.concat([noise(66 * KB), text, noise(200 * KB).reverse(), text])];
    const [quick] = await convert('compress', format, [text], { 'Compression Level': '0' });
    const packed = await convert('compress', format, inputs, { 'Compression Level': '4' });
    expect(packed[0].length).toBeLessThan(quick.length);
    expectSame(await convert('decompress', format, packed), inputs);
  },
);

describe('gzip', () => {
  const BLOCK = 512 * KB;

  test('is one stream on either side of a block boundary', async () => {
    const inputs = [BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 2 * BLOCK + 1, 5 * BLOCK - 1].map(sample);
    inputs.push(noise(BLOCK + 1));
    const packed = await convert('compress', 'gzip', inputs);
    expectSame(
      packed.map((bytes) => gunzipSync(bytes)),
      inputs,
    );
  });

  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(
    'in blocks at level %i is about as small as zlib makes it',
    async (level) => {
      const input = sample(2 * BLOCK + 7);
      const [packed] = await convert('compress', 'gzip', [input], { 'Compression Level': `${level}` });
      expectSame([gunzipSync(packed)], [input]);
      expect(packed.length / gzipSync(input, { level }).length).toBeCloseTo(1, 1);
    },
  );

  test.each([100, 70 * KB])('of %i bytes may be padded with zeros, but nothing may follow them', async (size) => {
    const padded = Buffer.concat([gzipSync(noise(size)), Buffer.alloc(512)]);
    expectSame(await convert('decompress', 'gzip', [padded]), [noise(size)]);
    await expectRefused('gzip', [Buffer.concat([padded, gzipSync('more')]), Buffer.concat([padded, noise(MB)])]);
  });
});

test('decompressing stops at 1 GB plus 250 times the input', async () => {
  const packed = gzipSync(SMALL);
  // A writer that is nearly full saves writing a gigabyte.
  async function expandInto(room) {
    const writer = { size: 1024 * MB + 250 * packed.length - room, writeBytes() {}, finish() {} };
    for await (const _ of recode(Content.from(packed), FORMATS.gzip, undefined, 1, { newContent: () => writer }));
  }
  await expect(expandInto(SMALL.length)).resolves.toBeUndefined();
  await expect(expandInto(SMALL.length - 1)).rejects.toThrow('expands to more than');
});

describe('ModifyCompression', () => {
  const modify = async (properties, attributes) =>
    (
      await runChain({
        steps: [{ type: 'ModifyCompression', properties }],
        inputs: [gzipSync(SMALL)],
        attributes: { filename: 'a.txt.GZ', ...attributes },
      })
    ).ports;
  const byType = { 'Input Compression Strategy': 'use mime.type attribute', 'Output Compression Strategy': 'brotli' };

  test.each([
    ['Updated', 'a.txt.br'],
    ['Original', 'a.txt.GZ'],
  ])('changes the format, with the %s filename', async (naming, filename) => {
    const ports = await modify({ ...byType, 'Output Filename Strategy': naming }, { 'mime.type': 'application/gzip' });
    expect(ports['1.success'][0].attributes).toMatchObject({ filename, 'mime.type': 'application/x-brotli' });
    expect(brotliDecompressSync(ports['1.success'][0].bytes)).toEqual(SMALL);
  });

  test.each(['success', 'failure'])('sends an unknown type to %s unchanged', async (route) => {
    const ports = await modify({ ...byType, 'Unknown MIME Type Routing': route }, { 'mime.type': 'text/plain' });
    expect(ports[`1.${route}`][0].bytes).toEqual(gzipSync(SMALL));
  });
});

describe('large FlowFiles, which are worked on in the background', () => {
  const plain = [noise(MB), SMALL, noise(200 * KB), noise(70 * KB), SMALL];
  /** Splitting makes them all part of one transaction. */
  const MARK = '<<cut here>>';
  const joined = (parts) => Buffer.concat(parts.flatMap((part) => [part, Buffer.from(MARK)]));
  const split = {
    type: 'SplitContent',
    properties: { 'Byte Sequence Format': 'Text', 'Byte Sequence': MARK },
    next: 'splits',
    drop: ['original'],
  };

  test('keep their order among small ones, and fail alone', async () => {
    const packed = plain.map((bytes) => gzipSync(bytes)).toSpliced(2, 0, noise(100 * KB));
    const { ports } = await runChain({ steps: [split, step('decompress', 'gzip')], inputs: [joined(packed)] });
    expectSame(
      ports['2.success'].map(({ bytes }) => bytes),
      plain,
    );
    expect(ports['2.failure'].map(({ bytes }) => bytes.length)).toEqual([100 * KB]);
  });

  test('leave no scratch file behind when the transaction rolls back under them', async () => {
    const workDirectory = mkdtempSync(join(tmpdir(), 'rollback-'));
    onTestFinished(() => rmSync(workDirectory, { recursive: true }));
    const inputs = [joined([noise(100 * KB), gzipSync(sample(60 * MB), { level: 1 })])];
    const steps = [split, step('decompress', 'gzip')];
    await expect(runChain({ steps, inputs, failOn: ['failure'], workDirectory })).rejects.toThrow(/Cannot decompress/);
    await setTimeout(300);
    expect(readdirSync(workDirectory, { recursive: true })).toEqual([]);
  });
});
