const record = (name: string, fields: Record<string, unknown>): object => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

export const ORDER_SCHEMA = JSON.stringify(
  record('order', {
    id: 'long',
    name: ['null', 'string'],
    day: 'string',
    paid: 'boolean',
    price: { type: 'bytes', logicalType: 'decimal', precision: 9, scale: 2 },
    state: { type: 'enum', name: 'state', symbols: ['OPEN', 'SENT'] },
    tags: { type: 'map', values: 'double' },
    lines: { type: 'array', items: record('line', { sku: 'string', qty: 'int' }) },
  }),
);

export const ORDER = JSON.stringify({
  id: 7,
  name: 'Zoë "Z"\n',
  day: '2024-03-05',
  paid: true,
  price: 12.25,
  state: 'OPEN',
  tags: { a: 1.5, b: -2.5 },
  lines: [
    { sku: 'A-1', qty: 2 },
    { sku: 'B-2', qty: 3 },
  ],
});
