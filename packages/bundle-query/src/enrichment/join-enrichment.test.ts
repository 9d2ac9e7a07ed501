import { runChain, type ChainStep } from '@headrace/testing';
import { expect, test } from 'vitest';
import { JSON_SERVICES, many, READ_AND_WRITE } from '../../test/runs.ts';

const join = (properties: Record<string, string> = {}): ChainStep => ({
  type: 'JoinEnrichment',
  properties: {
    'Original Record Reader': 'reader',
    'Enrichment Record Reader': 'reader',
    'Record Writer': 'writer',
    ...properties,
  },
});

/** Each input is joined with what the query makes of it. */
async function enrich(ENRICHMENT: string, properties: Record<string, string>, ...inputs: object[][]) {
  const { ports } = await runChain({
    steps: [
      { type: 'UpdateAttribute', properties: { 'enrichment.group.id': '${UUID()}' }, next: 'success' },
      { type: 'QueryRecord', properties: { ...READ_AND_WRITE, ENRICHMENT }, next: ['ENRICHMENT', 'original'] },
      { type: 'UpdateAttribute', properties: { 'enrichment.role': '${QueryRecord.Route:toUpper()}' }, next: 'success' },
      join(properties),
    ],
    services: JSON_SERVICES,
    inputs: inputs.map((records) => JSON.stringify(records)),
  });
  expect(ports['4.original']).toHaveLength(2 * inputs.length);
  return ports['4.joined']!.map(({ content }) => JSON.parse(content));
}

// The two sides differ in width, so their batches end at different records.
const records = many((id) => ({ id, note: 'x'.repeat(id % 200), ship: { floor: 1 } })).slice(0, 4000);
const TWICE = 'SELECT id * 2 AS twice FROM FLOWFILE';

test('Wrapper pairs the records by their places', async () => {
  expect(await enrich(TWICE, {}, records)).toEqual([
    records.map((original) => ({ original, enrichment: { twice: original.id * 2 } })),
  ]);
});

test('fields are inserted at the root or below it, and replace their namesakes', async () => {
  const insert = { 'Join Strategy': 'Insert Enrichment Fields' };
  expect(await enrich("SELECT id * 2 AS twice, 'n' || id AS id FROM FLOWFILE", insert, records)).toEqual([
    records.map((record) => ({ ...record, id: `n${record.id}`, twice: record.id * 2 })),
  ]);
  expect(await enrich(TWICE, { ...insert, 'Insertion Record Path': '/ship' }, records)).toEqual([
    records.map((record) => ({ ...record, ship: { floor: 1, twice: record.id * 2 } })),
  ]);
});

test('SQL joins each FlowFile with its own partner', async () => {
  const SQL = 'SELECT o.id, e.twice FROM original o JOIN enrichment e ON e.twice = o.id * 2';
  expect(await enrich(TWICE, { 'Join Strategy': 'SQL', SQL }, [{ id: 1 }], [{ id: 5 }, { id: 6 }])).toEqual([
    [{ id: 1, twice: 2 }],
    [
      { id: 5, twice: 10 },
      { id: 6, twice: 12 },
    ],
  ]);
});

test('what ForkEnrichment sends is joined, and a FlowFile whose partner is lost times out', async () => {
  const run = async (fork: Partial<ChainStep>) =>
    (
      await runChain({
        steps: [{ type: 'ForkEnrichment', ...fork }, join()],
        services: JSON_SERVICES,
        inputs: ['{"a":1}'],
      })
    ).ports;
  expect((await run({ next: ['original', 'enrichment'] }))['2.joined']![0]!.content).toBe(
    '[{"original":{"a":1},"enrichment":{"a":1}}]',
  );
  expect(await run({ next: 'original', drop: ['enrichment'] })).toMatchObject({
    '2.timeout': [{ content: '{"a":1}' }],
  });
});

test('two FlowFiles of one role both fail', async () => {
  const attributes = { 'enrichment.group.id': 'g', 'enrichment.role': 'ORIGINAL' };
  const { ports } = await runChain({
    steps: [join()],
    services: JSON_SERVICES,
    inputs: ['{"a":1}', '{"a":2}'],
    attributes,
  });
  expect(ports['1.failure']!.map(({ content }) => content)).toEqual(['{"a":1}', '{"a":2}']);
});
