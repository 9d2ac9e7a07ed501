import { runChain } from '@headrace/testing';
import { describe, expect, test } from 'vitest';

const split = (path: string, input: string) =>
  runChain({
    steps: [{ type: 'SplitJson', properties: { 'JsonPath Expression': path }, drop: ['failure'] }],
    inputs: [input],
  });

test('items keep their digits and their order of names', async () => {
  const items = ['{"2":1,"1":0.12345678901234567890123}', '12345678901234567890.5'];
  const { ports } = await split('$', `[${items.join()}]`);
  expect(ports['1.split']!.map(({ content }) => content)).toEqual(items);
});

test('a second document is parked, not dropped', async () => {
  const { ports, parked } = await split('$', '[1]\n[2]');
  expect(ports).toEqual({});
  expect(parked).toHaveLength(1);
});

describe('content that is too large to parse whole', () => {
  const items = Array.from({ length: 1500 }, (_, index) =>
    JSON.stringify(index % 3 ? { index, text: 'é😀"]'.repeat(index === 700 ? 80_000 : 100) } : index * 1001),
  );
  const array = `[\n${items.join(' ,\n')}\n]`;

  test.each([
    ['$', `\ufeff${array}\n`],
    ['$.*', array],
    ['$.data[1].rows[*]', `{"data":[[1],{"rows":[0],"x":{"rows":[]},"rows":${array}}],"after":true}`],
    ['$.*', `{${items.map((item, index) => `"${index}":${item}`).join()}}`],
  ])('is split by %s', async (path, input) => {
    const { ports } = await split(path, input);
    expect(ports['1.split']!.map(({ content }) => content)).toEqual(items);
    expect(ports['1.split']![0]!.attributes['fragment.count']).toBe('1500');
  });

  test.each([
    ['cut short', array.slice(0, -1), 'ends too soon'],
    ['with a comma too many', `${array.slice(0, -1)},]`, 'did not expect "]"'],
    ['followed by more', `${array}[]`, 'More follows'],
    ['not UTF-8', Buffer.concat([Buffer.from(`${array.slice(0, -1)},"`), Buffer.of(0xe9, 0x22, 0x5d)]), 'not UTF-8'],
    ['that is no array', `{"a":${array}}`, 'not an array'],
  ])('gives no split when it is %s', async (_, input, message) => {
    const steps = [{ type: 'SplitJson', properties: { 'JsonPath Expression': '$' } }];
    const { ports } = await runChain({ steps, inputs: [input] });
    expect(Object.keys(ports)).toEqual(['1.failure']);
    expect(ports['1.failure']![0]!.attributes['headrace.failure']).toContain(message);
  });
});
