import { expect, test } from 'vitest';
import { broker, drained, pause, processor, start } from './kit.ts';

const shareable = ({ component }) => ({ ...component, source: { shareable: true } });
const description = {
  processors: { Broker: 'Broker', Work: 'Work' },
  outputs: ['Out'],
  links: ['Broker > Work', 'Work > Out'],
};

test('transactions overlap, their outputs do not, and the status adds them up', async () => {
  const source = broker([...'abcdefgh']);
  const { promise: allArrived, resolve } = withResolvers();
  let arrived = 0;
  const work = processor('Work', () => async (flowFile, to) => {
    if (++arrived === 4) resolve();
    await allArrived;
    to.success(flowFile);
  });
  const dataflow = await start(description, [shareable(source), work], { concurrency: 4 });
  const events = [];
  await dataflow.run({ onOutput: () => (events.push('<'), pause(1).then(() => void events.push('>'))) });
  expect(events.join('')).toBe('<>'.repeat(8));
  expect(source.acknowledged.toSorted().join('')).toBe('abcdefgh');
  expect(dataflow.status().processors).toMatchObject([{ sent: 8 }, { name: 'Work', received: 8 }]);
});

test('a failure stops the other transactions from taking more, and rolls back only its own', async () => {
  const source = broker([...'ab', ...'z'.repeat(50)]);
  const work = processor('Work', () => async (flowFile, to) => {
    if (flowFile.content.text() === 'a') throw new Error('no a');
    await pause(20);
    to.success(flowFile);
  });
  const dataflow = await start(description, [shareable(source), work], { concurrency: 2 });
  await expect(drained(dataflow)).rejects.toThrow('no a');
  expect([source.acknowledged, source.waiting[0]]).toEqual([['b'], 'a']);
});

test.each([
  ['each copy would read the same data', (source) => source.component, {}],
  ['it must see all FlowFiles in one place', shareable, { serial: true }],
  ['it keeps state', shareable, { create: (_, context) => context.state() }],
])('it is refused when %s', async (reason, prepare, traits) => {
  const components = [prepare(broker([])), processor('Work', () => () => {}, traits)];
  await expect(start(description, components, { concurrency: 2 })).rejects.toThrow(reason);
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}
