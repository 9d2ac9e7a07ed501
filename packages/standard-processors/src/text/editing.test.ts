import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { utf8 } from '@headrace/java-compat';
import { Content } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lineBatches, splitLines } from './decoding.ts';

const run = (type: string, properties: Record<string, string>, input: string | Uint8Array, attributes = {}) =>
  runChain({ steps: [{ type, properties }], inputs: [input], attributes });

const latin1 = Buffer.from('café\n', 'latin1');

function fileWith(content: string | Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'file'), content);
  return join(folder, 'file');
}

describe('ReplaceText', () => {
  test.each([String.raw`C:\new\$1`, '$x and $0', '\\'])('inserts the result %s exactly', async (value) => {
    const { ports } = await run('ReplaceText', { 'Search Value': '(a)', 'Replacement Value': '$1=${value};' }, 'a', {
      value,
    });
    expect(ports['1.success']![0]!.content).toBe(`a=${value};`);
  });

  test.each(['Line-by-Line', 'Entire text'])('parks what it cannot decode, in %s mode', async (mode) => {
    const properties = { 'Search Value': 'a', 'Replacement Value': 'b', 'Evaluation Mode': mode };
    const { parked } = await runChain({
      steps: [{ type: 'ReplaceText', properties, drop: ['failure'] }],
      inputs: [latin1],
    });
    expect(parked.map(({ bytes }) => bytes)).toEqual([latin1]);
  });

  test('fails what it cannot encode', async () => {
    const { ports } = await run('ReplaceText', { 'Replacement Value': '€', 'Character Set': 'ISO-8859-1' }, latin1);
    expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain('U+20AC');
  });

  test.each([
    ['First-Line', 1],
    ['Last-Line', 1],
    ['Except-Last-Line', 99_999],
  ])('streams %s over many chunks', async (lines, count) => {
    const properties = {
      'Replacement Strategy': 'Append',
      'Replacement Value': '!',
      'Line-by-Line Evaluation Mode': lines,
    };
    const input = 'é😀a\r\n'.repeat(100_000);
    const { content } = (await run('ReplaceText', properties, input)).ports['1.success']![0]!;
    expect(content.split('!\r\n').length - 1).toBe(count);
    expect(content.replaceAll('!', '') === input).toBe(true);
    expect(content.endsWith('!\r\n')).toBe(lines === 'Last-Line');
  });

  test.each([10_000, 1_000_000])('fails a line of %i characters that is over the limit', async (length) => {
    const { ports } = await run('ReplaceText', { 'Maximum Buffer Size': '9 KB' }, 'a'.repeat(length));
    expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain('Maximum Buffer Size');
  });

  test('fails variables that refer to each other', async () => {
    const { ports } = await run('ReplaceText', { 'Replacement Strategy': 'Substitute Variables' }, '${a}', {
      a: '${b}',
      b: '${a}',
    });
    expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain('refers to itself');
  });
});

test('lines are the same however the content is chunked', () => {
  const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', '\r', '\n'), maxLength: 3 }));
  fc.assert(
    fc.property(pieces, (texts) => {
      const batches = [...lineBatches(Content.concat(texts.map((text) => Content.from(text))), utf8.decoder())];
      const lines = splitLines(texts.join(''));
      expect(batches.flatMap((batch) => batch.lines)).toEqual(lines);
      expect(batches.at(-1)!.lines.at(-1)).toBe(lines.at(-1));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each<[string, Record<string, string>]>([
  ['ExtractText', { word: '(.+)' }],
  ['RouteText', { 'Matching Strategy': 'Contains', c: 'c' }],
  ['ConvertCharacterSet', { 'Input Character Set': 'UTF-8', 'Output Character Set': 'UTF-16' }],
  ['ConvertCharacterSet', { 'Input Character Set': 'ISO-8859-1', 'Output Character Set': 'US-ASCII' }],
])('%s parks text that it would corrupt', async (type, properties) => {
  const { ports, parked } = await run(type, properties, latin1);
  expect(ports).toEqual({});
  expect(parked.map(({ bytes }) => bytes)).toEqual([latin1]);
});

test.each<Record<string, string>>([{ 'Maximum Buffer Size': '3 B' }, { 'Maximum Capture Group Length': '2' }])(
  'ExtractText cuts between characters at %j',
  async (limit) => {
    const { ports } = await run('ExtractText', { all: '(.+)', ...limit }, 'a😀');
    expect(ports['1.matched']![0]!.attributes.all).toBe('a');
  },
);

test('RouteText writes one byte order mark', async () => {
  const input = Buffer.from('feff0061000a0061', 'hex');
  const { ports } = await run('RouteText', { 'Matching Strategy': 'Equals', 'Character Set': 'UTF-16', a: 'a' }, input);
  expect(ports['1.a']![0]!.bytes).toEqual(input);
});

test('ReplaceTextWithMapping replaces the group alone, and keeps other text exactly', async () => {
  const properties = {
    'Regular Expression': String.raw`(\S+)=(\S+)`,
    'Matching Group': '2',
    'Mapping File': fileWith('\ufeffa\t$1 for $ 5\r\n\r\ngone\r\n'),
  };
  const { ports } = await run('ReplaceTextWithMapping', properties, String.raw`a=a b=c:\$1 \=gone`);
  expect(ports['1.success']![0]!.content).toBe(String.raw`a=a for $ 5 b=c:\$1 \=`);
});

test.each([
  ['text', '\ufeffabcd\r\n\r\nbc\r\n'],
  ['binary', '\0\0\0\x04abcd\0\0\0\x02bc'],
])('ScanContent finds the term of a %s dictionary that ends first', async (encoding, dictionary) => {
  const properties = { 'Dictionary File': fileWith(dictionary), 'Dictionary Encoding': encoding };
  const { ports } = await runChain({ steps: [{ type: 'ScanContent', properties }], inputs: ['aabcd', 'abd'] });
  expect(ports['1.matched']!.map(({ attributes }) => attributes['matching.term'])).toEqual(['bc']);
  expect(ports['1.unmatched']!.map(({ content }) => content)).toEqual(['abd']);
});
