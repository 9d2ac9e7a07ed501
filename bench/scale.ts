// pnpm script bench/scale.ts [--scale X] [CASE...]
// Runs the built command on very large data, and on ten times the data or the processors. It fails on a wrong output,
// on a peak above 300 MB for large data, and on CPU time that grows much faster than the work.
// It needs GNU time, and 25 GB free in the temporary folder.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { convertCsv, splitAndMerge } from './scale/large-data.ts';
import { largeFlows } from './scale/large-flows.ts';
import type { Trial, Usage } from './scale/trial.ts';

const MOST_MEGABYTES = 300;
/** For ten times the work, with room for noise. */
const MOST_GROWTH = 13;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' } },
});

async function measure(trial: Trial, size: number): Promise<Usage> {
  const folder = mkdtempSync(join(tmpdir(), 'scale-'));
  try {
    return await trial(folder, Math.ceil(size * Number(values.scale)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const describe = ({ seconds, cpu, megabytes }: Usage): string =>
  `${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU, ${megabytes.toFixed(0)} MB`;

function verdict(isMet: boolean): string {
  if (!isMet) process.exitCode = 1;
  return isMet ? '' : ' MISSED';
}

const flatMemory = (trial: Trial, size: number) => async (): Promise<string> => {
  const usage = await measure(trial, size);
  return describe(usage) + verdict(usage.megabytes < MOST_MEGABYTES);
};

const linearTime = (trial: Trial, size: number) => async (): Promise<string> => {
  const [small, large] = [await measure(trial, size), await measure(trial, size * 10)];
  const growth = large.cpu / small.cpu;
  return `${describe(small)} | ten times: ${describe(large)} | ${growth.toFixed(1)}x${verdict(growth <= MOST_GROWTH)}`;
};

const cases: Record<string, () => Promise<string>> = {
  'csv-5-gb': flatMemory(convertCsv, 5 * 1024 ** 3),
  'split-10-million': flatMemory(splitAndMerge, 10_000_000),
  'more-csv': linearTime(convertCsv, 50 * 1024 ** 2),
  'more-flowfiles': linearTime(splitAndMerge, 200_000),
};
for (const [name, trial] of Object.entries(largeFlows)) cases[name] = linearTime(trial, 1000);

for (const name of positionals.length > 0 ? positionals : Object.keys(cases)) {
  const run = cases[name];
  if (!run) throw new Error(`There is no case "${name}". There are: ${Object.keys(cases).join(', ')}.`);
  console.log(`${name.padEnd(22)} ${await run()}`);
}
