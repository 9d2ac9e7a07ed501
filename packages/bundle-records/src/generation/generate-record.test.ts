import { expect, test } from 'vitest';
import { runRecords, schemaOf, step } from '../../test/runs.ts';

const generate = (properties: Record<string, string>, next?: string) => ({
  type: 'GenerateRecord',
  properties: { 'Record Writer': 'writer', 'Number of Records': '20', ...properties },
  next,
});

const generated = async (properties: Record<string, string>) =>
  (await runRecords(generate(properties), [], {}, { source: true })).at('1.success')[0] as Record<string, unknown>[];

test('records are valid for the schema that they were made from', async () => {
  const schema = schemaOf({
    i: 'int',
    l: 'long',
    d: { type: 'bytes', logicalType: 'decimal', precision: 5, scale: 2 },
    e: { type: 'enum', name: 'e', symbols: ['A', 'B'] },
    m: { type: 'map', values: { type: 'array', items: 'boolean' } },
    next: ['null', 'row'],
  });
  const made = generate({ 'Schema Text': schema['Schema Text']!, 'Null Value Percentage': '30' }, 'success');
  const { ports } = await runRecords([made, step('ValidateRecord', schema)], [], {}, { source: true });
  expect(Object.keys(ports)).toEqual(['2.valid']);
  expect(ports['2.valid']![0]!.attributes['record.count']).toBe('20');
});

test.each(['PERSON', 'ORDER', 'EVENT', 'SENSOR', 'PRODUCT', 'STOCK_TRADE', 'COMPLETE_EXAMPLE'])(
  '%s is filled in',
  async (name) => {
    const records = await generated({ 'Predefined Schema': name });
    expect(new Set(records.map((record) => JSON.stringify(record))).size).toBe(20);
    expect(records.flatMap((record) => Object.values(record))).not.toContain(null);
  },
);

test('added properties name kinds of data', async () => {
  const [first] = await generated({ mail: 'Internet.emailAddress', city: 'Address.city', n: 'Number.Integer' });
  expect(first).toEqual({ mail: expect.stringMatching(/@example\./), city: expect.any(String), n: expect.any(Number) });
  await expect(generated({ x: 'Zelda.game' })).rejects.toThrow('no fake data of the kind "Zelda.game"');
});
