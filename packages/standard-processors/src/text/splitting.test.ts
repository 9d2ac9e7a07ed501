import { CHUNK_SIZE, Content } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LineSplitter } from './line-splitter.ts';

async function split(type: string, properties: Record<string, string>, input: string) {
  const { ports } = await runChain({ steps: [{ type, properties }], inputs: [input] });
  return ports['1.splits']!;
}

const contents = (flowFiles: { content: string }[]) => flowFiles.map(({ content }) => content);

describe('SplitText', () => {
  test('keeps the last character when line endings are mixed', async () => {
    expect(contents(await split('SplitText', { 'Line Split Count': '2' }, 'ab\n\r\ncd'))).toEqual(['ab', 'cd']);
  });

  test('loses nothing when no line has the header marker', async () => {
    const properties = { 'Line Split Count': '1', 'Header Line Marker Characters': '#' };
    expect(contents(await split('SplitText', properties, 'first\nb\nlast'))).toEqual(['first', 'b', 'last']);
  });

  test('gives the count to splits that leave before the end is read', async () => {
    const { ports } = await runChain({
      steps: [
        { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' },
        {
          type: 'RouteOnAttribute',
          properties: { wrong: "${fragment.count:equals('20000'):not()}" },
          drop: ['unmatched'],
        },
      ],
      inputs: ['a line of text\r\n'.repeat(20_000)],
    });
    expect(Object.keys(ports)).toEqual(['1.original']);
    expect(ports['1.original']![0]!.attributes['fragment.count']).toBe('20000');
  });

  test('cuts the same however the content is chunked, and drops only line endings', () => {
    const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', 'é', '\r', '\n'), maxLength: 4 }));
    const rules = fc.record({
      linesPerSplit: fc.nat(3),
      maxSize: fc.constantFrom(3, 8, Infinity),
      trimNewlines: fc.boolean(),
    });
    fc.assert(
      fc.property(pieces, rules, (texts, chosen) => {
        const cut = (content: Content) => {
          const splitter = new LineSplitter(content, { ...chosen, headerLines: 0, headerMarker: undefined });
          const splits = [];
          for (let next = splitter.next(); next; next = splitter.next()) splits.push(next.text());
          return splits;
        };
        const kept = (text: string) => (chosen.trimNewlines ? text.replace(/[\r\n]/g, '') : text);
        const splits = cut(Content.concat(texts.map((text) => Content.from(text))));
        expect(splits).toEqual(cut(Content.from(texts.join(''))));
        expect(kept(splits.join(''))).toBe(kept(texts.join('')));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test.each([0, 1, 2, 3])(
  'SplitContent finds a separator that starts %i bytes before the end of a chunk',
  async (back) => {
    const first = 'a'.repeat(CHUNK_SIZE - back);
    const splits = await split('SplitContent', { 'Byte Sequence': '3c2d3e' }, `${first}<->b<->c`);
    expect(contents(splits).map(({ length }) => length)).toEqual([first.length, 1, 1]);
    expect(splits[0]!.attributes['fragment.count']).toBe('3');
  },
);
