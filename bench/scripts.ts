// What a one-line attribute script costs for each FlowFile, once it is warm:
//   pnpm script bench/scripts.ts [FLOWFILES]
// Groovy's jars come from .ci/install.d/scripting.sh. With NIFI_LIB, a whole Groovy flow is also set against NiFi, both warm.
import { join } from 'node:path';
import { chainFlow, type ChainStep } from '@headrace/testing';
import { loadFlow, type Dataflow } from 'headrace';
import { toolPath } from '../test/servers/tools.ts';
import { events } from './data.ts';
import { prepareJob } from './job.ts';
import { prepareNifi, startNifi } from './nifi/nifi.ts';
import { getFile, splitLines, writeLines } from './workload.ts';

const count = Number(process.argv[2] ?? 20_000);
/** Many short rounds, so that the best is one that nothing else on the machine disturbed. */
const ROUNDS = 25;
const FLOW_ROUNDS = 8;
const options = { extensionDirectories: [toolPath('groovy', 'lib')] };
const LINE = "session.transfer(session.putAttribute(session.get(), 'seen', 'yes'), REL_SUCCESS)";
// NiFi may run a script when nothing waits.
const GUARDED_LINE =
  "def file = session.get(); if (file) session.transfer(session.putAttribute(file, 'seen', 'yes'), REL_SUCCESS)";

async function loadAround(steps: readonly ChainStep[]): Promise<Dataflow> {
  const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits', drop: ['original'] };
  const route = {
    type: 'RouteOnAttribute',
    properties: { seen: "${seen:equals('yes')}" },
    drop: ['seen', 'unmatched'],
  };
  return loadFlow(await chainFlow({ steps: [split, ...steps, route] }, options), options);
}

/** What a step adds, in microseconds for each FlowFile. The flows with and without it take turns, as machines change speed. */
async function measure(step: ChainStep): Promise<number> {
  const dataflows = [await loadAround([step]), await loadAround([])];
  const best: [number, number] = [Infinity, Infinity];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, dataflow] of dataflows.entries()) {
        dataflow.enqueue('a line of text\n'.repeat(count));
        const start = performance.now();
        await dataflow.run();
        best[index] = Math.min(best[index]!, performance.now() - start);
      }
    }
    if (dataflows[0]!.status().processors.find(({ name }) => name === 'RouteOnAttribute')!.received !== count * ROUNDS)
      throw new Error('FlowFiles went missing.');
  } finally {
    await Promise.all(dataflows.map((dataflow) => dataflow.close()));
  }
  return ((best[0] - best[1]) * 1000) / count;
}

const scripted = (language: string): ChainStep => ({
  type: 'ExecuteScript',
  properties: { 'Script Engine': language, 'Script Body': language === 'Groovy' ? GUARDED_LINE : LINE },
  next: 'success',
});

async function compareWithNifi(library: string): Promise<void> {
  const steps = [getFile, splitLines, scripted('Groovy'), ...writeLines];
  const job = await prepareJob('groovy', { target: 1, count, input: events, steps }, count, 1);
  async function report(engine: string, run: () => Promise<unknown>): Promise<void> {
    let best = Infinity;
    for (let round = 0; round < FLOW_ROUNDS; round++) {
      await job.reset();
      const start = performance.now();
      await run();
      best = Math.min(best, performance.now() - start);
    }
    console.log(`${engine.padEnd(12)}${best.toFixed(0)} ms, output ${(await job.digest()).slice(0, 12)}`);
  }
  const nifi = startNifi(prepareNifi(library));
  const dataflow = await loadFlow(join(job.folder, 'flow.json'), { ...options, parameters: job.parameters });
  try {
    await nifi.load(job.definition, job.parameters);
    await report('NiFi', () => nifi.trigger(1));
    await report('Headrace', async () => (await dataflow.trigger()).acknowledge());
  } finally {
    await Promise.all([nifi.close(), dataflow.close()]);
    await job.close();
  }
}

for (const language of ['JavaScript', 'python', 'Groovy'])
  console.log(`${language.padEnd(12)}${(await measure(scripted(language))).toFixed(2)} µs`);
if (process.env.NIFI_LIB) await compareWithNifi(process.env.NIFI_LIB);
