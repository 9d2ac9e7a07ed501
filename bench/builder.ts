// Three steps over small elements: a TypeScript pipeline against Node's object-mode `stream.pipeline`.
//   pnpm script bench/builder.ts [--elements 5000000] [--rounds 5] [--cpu]
// --cpu counts processor time, which is steadier on a busy machine.
import { Readable, Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { loadFlow } from 'headrace';
import { definePipeline, Sinks, Sources } from 'headrace/pipeline';

const { values: options } = parseArgs({
  options: {
    elements: { type: 'string', default: '5000000' },
    rounds: { type: 'string', default: '5' },
    cpu: { type: 'boolean' },
  },
});
const count = Number(options.elements);
const TARGET = 2;

interface Order {
  readonly id: number;
  readonly quantity: number;
}

function* counters(): Generator<number> {
  for (let counter = 0; counter < count; counter++) yield counter;
}
const toOrder = (id: number): Order => ({ id, quantity: id % 10 });
const withoutEmpty = (order: Order): Order | undefined => (order.quantity > 0 ? order : undefined);
const price = ({ id, quantity }: Order): { id: number; total: number } => ({ id, total: quantity * 3 });

/** Each returns the sum of the totals, so that both are seen to have done the same work. */
const contenders: Record<string, () => Promise<number>> = {
  async headrace() {
    let sum = 0;
    const flow = await loadFlow(
      definePipeline((stream) =>
        stream
          .consumeFromSource(Sources.collection(counters()))
          .processWith(toOrder)
          .processWith(withoutEmpty)
          .processWith(price)
          .processWith(({ total }) => void (sum += total))
          .terminateWithSink(Sinks.blackhole()),
      ),
    );
    await flow.run();
    await flow.close();
    return sum;
  },
  async 'stream.pipeline'() {
    let sum = 0;
    const step = (change: (element: never) => unknown): Transform =>
      new Transform({ objectMode: true, transform: (element, encoding, done) => done(null, change(element as never)) });
    const sink = new Writable({
      objectMode: true,
      write({ total }: { total: number }, encoding, done) {
        sum += total;
        done();
      },
    });
    await pipeline(Readable.from(counters()), step(toOrder), step(withoutEmpty), step(price), sink);
    return sum;
  },
};

const rates = new Map(Object.keys(contenders).map((name) => [name, [] as number[]]));
const sums = new Set<number>();
for (let round = 0; round < Number(options.rounds); round++) {
  for (const [name, run] of Object.entries(contenders)) {
    const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
    sums.add(await run());
    const { user, system } = process.cpuUsage(cpuAtStart);
    rates.get(name)!.push(count / (options.cpu ? user + system : (performance.now() - start) * 1000));
  }
}
if (sums.size !== 1) throw new Error(`The results differ: ${[...sums].join(', ')}.`);

const [ours = 0, theirs = 0] = [...rates].map(([name, all]) => {
  const median = all.sort((a, b) => a - b)[all.length >> 1]!;
  console.log(`${name}: ${median.toFixed(2)} million elements a second (median of ${all.length})`);
  return median;
});
console.log(`${(ours / theirs).toFixed(1)}x; the target is ${TARGET}x`);
process.exitCode = ours / theirs >= TARGET ? 0 : 1;
