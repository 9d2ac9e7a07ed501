import { TransactionError } from 'headrace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { broker, merge, processor, scratch, start, texts } from './kit.ts';

const MESSAGES = ['a', 'b', 'c', 'd', 'e'];
const KINDS = ['Sync', 'Async', 'Many', 'Holder', 'Lap', 'merge', 'funnel'];

/** Node `n` is fed by an earlier node and maybe a second. Whatever feeds nothing ends at a sink or at the output port. */
const graphs = fc.record({
  nodes: fc.array(
    fc.record({
      kind: fc.constantFrom(...KINDS),
      from: fc.uniqueArray(fc.nat(20), { minLength: 1, maxLength: 2 }),
      toPort: fc.boolean(),
    }),
    { minLength: 1, maxLength: 5 },
  ),
  batchSize: fc.integer({ min: 1, max: 4 }),
  threshold: fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined }),
});

function describeGraph(nodes) {
  const description = { processors: { source: 'Broker' }, funnels: [], outputs: ['Out'], links: [] };
  const names = ['source'];
  const ends = new Map();
  const outlet = (name) => (name.startsWith('merge') ? `${name}.merged` : name);
  nodes.forEach(({ kind, from, toPort }, index) => {
    const name = `${kind}${index}`;
    if (kind === 'funnel') description.funnels.push(name);
    else description.processors[name] = kind === 'merge' ? merge({ 'Minimum Number of Entries': '3' }) : kind;
    if (kind === 'Lap') description.links.push(`${name}.again > ${name}`);
    for (const feeder of new Set(from.map((choice) => names[choice % names.length]))) {
      description.links.push(`${outlet(feeder)} > ${name}`);
      ends.delete(feeder);
    }
    names.push(name);
    ends.set(name, toPort ? 'Out' : `sink${index}`);
  });
  for (const [name, end] of ends) {
    if (end !== 'Out') description.processors[end] = { type: 'Sink', autoTerminated: ['success'] };
    description.links.push(`${outlet(name)} > ${end}`);
  }
  return { description, destinations: [...new Set(ends.values())] };
}

/** Components that call `step()` wherever something could go wrong. */
function components(step, deliver) {
  const holder = () => {
    let held = [];
    return {
      batch: (flowFiles) => void (step(), held.push(...flowFiles)),
      holding: () => (held.length > 0 ? { needs: 'room' } : undefined),
      flush: (to) => held.splice(0).forEach((flowFile) => (step(), to.success(flowFile))),
      reset: () => (held = []),
    };
  };
  const sink = (context) => (flowFile) => {
    step();
    context.transaction.enlist({
      phase: 'deliver',
      commit: async () => (step(), deliver(context.name, flowFile.content.text())),
    });
  };
  const lap = (context) => (flowFile, to) => {
    step();
    if (flowFile.attribute(context.name)) to.success(flowFile);
    else to.again(flowFile.withAttributes({ [context.name]: 'done' }));
  };
  return [
    processor('Sync', () => (flowFile, to) => (step(), to.success(flowFile))),
    processor('Async', () => async (flowFile, to) => (await Promise.resolve(), step(), to.success(flowFile))),
    processor(
      'Many',
      () =>
        function* (flowFile, to) {
          yield to.success(flowFile.child('noise'));
          yield;
          step();
          to.success(flowFile);
        },
    ),
    processor('Holder', holder),
    processor('Lap', lap, { relationships: ['success', 'again'] }),
    processor('Sink', sink),
  ];
}

/** Runs the graph with a fault at one step, and again without. Returns whether that step was reached. */
async function runWithFault({ nodes, batchSize, threshold }, faultAt, workDirectory) {
  const { description, destinations } = describeGraph(nodes);
  const delivered = new Set();
  const deliver = (destination, text) =>
    text.split('+').forEach((message) => delivered.add(`${destination} ${message}`));
  const undelivered = (messages) =>
    messages.flatMap((message) => destinations.map((to) => `${to} ${message}`)).filter((key) => !delivered.has(key));
  let steps = 0;
  const step = () => {
    if (steps++ === faultAt) throw new Error('injected');
  };
  const source = broker(MESSAGES, { batchSize });
  const dataflow = await start(description, [source.component, ...components(step, deliver)], {
    workDirectory,
    thresholds: { flowFiles: threshold },
  });
  const run = () =>
    dataflow.run({ onOutput: (outputs) => texts(outputs).forEach((text) => (step(), deliver('Out', text))) });

  const failure = await run().catch((error) => error);
  const wasReached = steps > faultAt;
  expect(failure instanceof TransactionError).toBe(wasReached);
  expect(undelivered(source.acknowledged)).toEqual([]);
  await run();
  expect([source.acknowledged.toSorted((a, b) => a.localeCompare(b)), undelivered(MESSAGES)]).toEqual([MESSAGES, []]);
  await dataflow.close();
  return wasReached;
}

test('whichever step of a random flow fails, nothing is acknowledged that was not delivered', async () => {
  const workDirectory = scratch();
  let faults = 0;
  const holds = fc.asyncProperty(graphs, async (graph) => {
    for (let faultAt = 0; await runWithFault(graph, faultAt, workDirectory); faultAt++) faults++;
  });
  await fc.assert(holds, { seed: 20270101, numRuns: 60 });
  expect(faults).toBeGreaterThan(1000);
});
