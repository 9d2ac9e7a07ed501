import { createCipheriv } from 'node:crypto';
import { runChain, type ChainStep } from '@headrace/testing';
import { describe, expect, test } from 'vitest';
import { FORMAT_NAMES } from './compression/formats.ts';

const PARTS = ['the first part\n'.repeat(3), 'and the second\n'.repeat(3)] as const;
const [FIRST, BOTH] = [PARTS[0], PARTS.join('')];

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);

/** What comes out for each length at which the cut does not fail. A failure must keep its bytes and let nothing out. */
async function accepted(step: ChainStep, whole: Buffer, from = 0): Promise<Record<number, string>> {
  const ends = range(from, whole.length + 1);
  const inputs = ends.map((end) => ({ content: whole.subarray(0, end), attributes: { end: `${end}` } }));
  const { ports } = await runChain({ steps: [step], inputs });
  const results: Record<number, string> = {};
  for (const { attributes, content } of ports['1.success'] ?? []) {
    const end = Number(attributes.end);
    results[end] = (results[end] ?? '') + content;
  }
  const failed = ports['1.failure']!;
  expect(failed.map(({ bytes }) => bytes.length)).toEqual(ends.filter((end) => !(end in results)));
  const reasons = new Set(failed.map(({ attributes }) => attributes['headrace.failure']!));
  expect([...reasons].filter((reason) => !/cut short|damaged|corrupt|unexpected end|no entries/.test(reason))).toEqual(
    [],
  );
  return results;
}

describe('decompressing, cut at every byte', () => {
  const step = (Mode: string, format: string): ChainStep => ({
    type: 'CompressContent',
    properties: { Mode, 'Compression Format': format },
  });
  const compress = async (format: string, inputs: readonly string[]): Promise<Buffer[]> =>
    (await runChain({ steps: [step('compress', format)], inputs })).ports['1.success']!.map(({ bytes }) => bytes);

  /** These formats have no end mark, so their header alone is a whole, empty file. */
  const HEADER_SIZES: Readonly<Record<string, number>> = { snappy: 16, 'snappy-framed': 10, 'snappy-hadoop': 0 };
  const ONE_STREAM = ['deflate', 'lzma', 'brotli'];

  test.each(FORMAT_NAMES)('%s passes only where a whole file ends', async (format) => {
    const [first, second] = (await compress(format, PARTS)) as [Buffer, Buffer];
    const whole = ONE_STREAM.includes(format) ? first : Buffer.concat([first, second]);
    const header = HEADER_SIZES[format];
    expect(await accepted(step('decompress', format), whole)).toEqual({
      ...(header !== undefined && { [header]: '', [first.length + header]: FIRST }),
      [whole.length]: BOTH,
      [first.length]: FIRST,
    });
  });

  test.each(['gzip', 'deflate', 'brotli'])('so does %s that is large enough to be streamed', async (format) => {
    const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(70_000));
    const text = noise.toString('base64');
    const [first, second] = (await compress(format, [text, FIRST])) as [Buffer, Buffer];
    const whole = format === 'gzip' ? Buffer.concat([first, second]) : first;
    expect(await accepted(step('decompress', format), whole, first.length - 20)).toEqual({
      [whole.length]: text + FIRST,
      [first.length]: text,
    });
  });
});

describe('unpacking, cut at every byte', () => {
  const step = (format: string, more: Record<string, string> = {}): ChainStep => ({
    type: 'UnpackContent',
    properties: { 'Packaging Format': format, ...more },
    drop: ['original'],
  });
  async function pack(format: string, contents: readonly (string | Buffer)[]): Promise<Buffer> {
    const properties = {
      'Merge Format': format,
      'Minimum Number of Entries': `${contents.length}`,
      'Compression Level': '0',
    };
    const inputs = contents.map((content, index) => ({ content, attributes: { filename: `${index}.txt` } }));
    return (await runChain({ steps: [{ type: 'MergeContent', properties }], inputs })).ports['1.merged']![0]!.bytes;
  }

  test('tar needs one of its two end blocks', async () => {
    expect(await accepted(step('tar'), await pack('TAR', PARTS))).toEqual({ 2560: BOTH, 3072: BOTH });
  });

  test('so does the last of joined tar archives', async () => {
    const joined = Buffer.concat([await pack('TAR', [FIRST]), await pack('TAR', [PARTS[1]])]);
    expect(await accepted(step('tar'), joined, 2048)).toEqual({ 2048: FIRST, 3584: BOTH, 4096: BOTH });
  });

  test('tar may end after any entry if the flow allows it', async () => {
    const lenient = step('tar', { 'Allow Tar Without End Block': 'true' });
    expect(await accepted(lenient, await pack('TAR', PARTS))).toEqual({
      1024: FIRST,
      2048: BOTH,
      2560: BOTH,
      3072: BOTH,
    });
  });

  test('a FlowFile tar (v1) needs an end block too', async () => {
    const whole = await pack('FlowFile Tar, v1', [FIRST]);
    expect(await accepted(step('flowfile-tar-v1'), whole)).toEqual({
      [whole.length - 512]: FIRST,
      [whole.length]: FIRST,
    });
  });

  test('ZIP passes only whole, even if it holds another', async () => {
    const inner = await pack('ZIP', PARTS);
    expect(await accepted(step('zip'), inner)).toEqual({ [inner.length]: BOTH });
    const outer = await pack('ZIP', [inner, FIRST]);
    expect(Object.keys(await accepted(step('zip'), outer))).toEqual([`${outer.length}`]);
  });

  test.each([2, 3])('a FlowFile stream (v%i) passes only where a FlowFile ends', async (version) => {
    const whole = await pack(`FlowFile Stream, v${version}`, PARTS);
    expect(await accepted(step(`flowfile-stream-v${version}`), whole)).toEqual({
      [whole.indexOf(FIRST) + FIRST.length]: FIRST,
      [whole.length]: BOTH,
    });
  });
});
