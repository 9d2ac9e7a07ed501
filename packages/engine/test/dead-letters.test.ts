import { join } from 'node:path';
import { parkedBatches } from '@headrace/engine';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { broker, drained, processor, scratch, start } from './kit.ts';

/** Broker > Check > Sink, where Check throws for what `isBad` says, and Sink keeps what commits. */
async function flowWith(messages, isBad, { batchSize = 1000, maxAttempts = 1, ...options } = {}) {
  const source = broker(messages, { batchSize });
  const [delivered, tried] = [[], []];
  const check = processor('Check', () => (flowFile, to) => {
    tried.push(flowFile.content.text());
    if (isBad(flowFile.content.text())) throw new Error(`${flowFile.content.text()} is bad`);
    to.success(flowFile);
  });
  const sink = processor('Sink', (context) => (flowFile) => {
    context.transaction.enlist({ phase: 'deliver', commit: () => void delivered.push(flowFile.content.text()) });
  });
  const directory = join(scratch(), 'dead');
  const dataflow = await start(
    {
      processors: { Broker: 'Broker', Check: 'Check', Sink: { type: 'Sink', autoTerminated: ['success'] } },
      links: ['Broker > Check', 'Check > Sink'],
    },
    [source.component, check, sink],
    { deadLetter: { directory, maxAttempts }, ...options },
  );
  const letters = () =>
    parkedBatches(directory).flatMap((batch) =>
      Array.from(batch.read(), ({ flowFile, reason }) => [flowFile.content.text(), reason]),
    );
  return { dataflow, source, delivered, tried, directory, letters };
}

const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));

test('a poison message is set aside alone, and can be replayed once the flow is mended', async () => {
  let bad = '617';
  const { dataflow, source, delivered, directory, letters } = await flowWith(numbers(1500), (text) => text === bad);
  await drained(dataflow);
  expect(letters()).toEqual([['617', 'Check: 617 is bad']]);
  expect(delivered.toSorted()).toEqual(numbers(1500).toSpliced(617, 1).sort());
  expect(source.acknowledged).toEqual(numbers(1500));
  expect(dataflow.status()).toMatchObject({ read: 1500, setAside: 1, parked: 0 });
  expect(dataflow.status().committed).toBeLessThan(20);

  bad = '';
  await dataflow.replayParked({ directory });
  expect([delivered.at(-1), letters()]).toEqual(['617', []]);
});

test('a message that passes on a later attempt is not set aside', async () => {
  let failures = 2;
  const { dataflow, delivered, letters } = await flowWith(['a'], () => failures-- > 0, { maxAttempts: 2 });
  await drained(dataflow);
  expect([delivered, letters()]).toEqual([['a'], []]);
});

test('when everything fails, nothing is set aside or acknowledged', async () => {
  const { dataflow, source, tried, letters } = await flowWith(numbers(1000), () => true);
  await expect(drained(dataflow)).rejects.toThrow('is bad');
  expect([letters(), source.acknowledged, source.waiting.length]).toEqual([[], [], 1000]);
  expect(tried.length).toBeLessThan(20);
});

test('a continuous flow goes on past a poison message', async () => {
  const { dataflow, source, letters } = await flowWith(numbers(30), (text) => text === '0', {
    batchSize: 10,
    continuous: true,
  });
  const stop = new AbortController();
  const running = dataflow.run({ stop: stop.signal });
  await expect.poll(() => source.acknowledged.length, { timeout: 30_000 }).toBe(30);
  stop.abort();
  await running;
  expect(letters()).toHaveLength(1);
});

test('output goes to the caller half by half, and a failure port counts as a failure', async () => {
  const source = broker(['a', 'bad', 'c'], { batchSize: 3 });
  const route = processor('Route', () => (flowFile, to) => to[flowFile.size > 1 ? 'failure' : 'success'](flowFile), {
    relationships: ['success', 'failure'],
  });
  const directory = scratch();
  const dataflow = await start(
    {
      processors: { Broker: 'Broker', Route: 'Route' },
      outputs: ['Out', { id: 'Failed', failure: true }],
      links: ['Broker > Route', 'Route > Out', 'Route.failure > Failed'],
    },
    [source.component, route],
    { deadLetter: { directory, maxAttempts: 1 } },
  );
  expect(await drained(dataflow)).toEqual(['a', 'c']);
  expect(
    parkedBatches(directory).flatMap((batch) => Array.from(batch.read(), ({ flowFile }) => flowFile.content.text())),
  ).toEqual(['bad']);
});

test('whatever is poison, each acknowledged message is delivered or set aside, once', async () => {
  const messages = fc.array(fc.boolean(), { minLength: 1, maxLength: 40 });
  const property = fc.asyncProperty(messages, fc.integer({ min: 1, max: 40 }), async (poison, batchSize) => {
    const { dataflow, source, delivered, letters } = await flowWith(numbers(poison.length), (text) => poison[text], {
      batchSize,
    });
    await drained(dataflow).catch(() => expect(batchSize).toBeGreaterThan(8));
    expect(delivered.toSorted()).toEqual(source.acknowledged.filter((text) => !poison[text]).sort());
    expect(
      letters()
        .map(([text]) => text)
        .sort(),
    ).toEqual(source.acknowledged.filter((text) => poison[text]).sort());
    expect(source.acknowledged.length + source.waiting.length).toBe(poison.length);
  });
  await fc.assert(property, { seed: 8, numRuns: 40 });
});
