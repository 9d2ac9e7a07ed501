import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

async function enforce(orders: string[], properties: Record<string, string> = {}) {
  const { ports } = await runChain({
    steps: [{ type: 'EnforceOrder', properties: { 'order-attribute': 'n', ...properties }, loop: ['wait'] }],
    inputs: orders.map((n) => ({ content: n, attributes: { n } })),
  });
  return Object.fromEntries(Object.entries(ports).map(([port, all]) => [port, all.map(({ content }) => content)]));
}

test('pulls in input until the order is complete', async () => {
  expect(await enforce(['2', '1', '0', '3'])).toEqual({ '1.success': ['0', '1', '2', '3'] });
});

test('overtakes a gap when no more input can come', async () => {
  expect(await enforce(['0', '3', '2'])).toEqual({ '1.success': ['0', '3'], '1.overtook': ['2'] });
});

test('skips what is late, and fails what is no order or too high', async () => {
  expect(await enforce(['0', '0', 'x', '9'], { 'Maximum Order': '5' })).toEqual({
    '1.success': ['0'],
    '1.skipped': ['0'],
    '1.failure': ['x', '9'],
  });
});
