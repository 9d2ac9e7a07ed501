import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

test.each(['normal', 'keep arrays', 'keep primitive arrays'])('unflatten undoes %s', async (mode) => {
  const document = '{"b":{"2":[1,{"c.d":{"":12345678901234567890.5}}],"1":{}},"__proto__":{"x":["\\u0001"]}}';
  const { ports } = await runChain({
    steps: [
      { type: 'FlattenJson', properties: { 'flatten-mode': mode }, next: 'success' },
      { type: 'FlattenJson', properties: { 'Flatten Mode': mode, 'Return Type': 'unflatten' } },
    ],
    inputs: [document],
  });
  expect(ports['2.success']![0]!.content).toBe(document);
});

test.each([
  [{ 'Ignore Reserved Characters': 'true' }, '{"a.b":1,"a":{"b":2}}'],
  [{ 'Return Type': 'unflatten' }, '{"a.b":1,"a":2}'],
])('a value that would be overwritten is parked (%j)', async (properties, input) => {
  const { parked } = await runChain({
    steps: [{ type: 'FlattenJson', properties, drop: ['failure'] }],
    inputs: [input],
  });
  expect(parked.map(({ content }) => content)).toEqual([input]);
});
