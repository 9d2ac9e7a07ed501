// pnpm script bench/soak.ts [--minutes N]
// Feeds files to a continuous flow, samples its memory, and then measures what it uses when idle.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { freePort } from '../test/servers/free-port.ts';
import { prepareJob } from './job.ts';
import { workloads } from './workloads/core.ts';

const SAMPLES = 10;
const EVENTS_PER_FILE = 2000;
const FILE_INTERVAL = 100;
const IDLE_SECONDS = 30;
const ALLOWED_GROWTH = 1.15;

const minutes = Number(parseArgs({ options: { minutes: { type: 'string', default: '10' } } }).values.minutes);
const workload = workloads['route-events']!;
const job = await prepareJob('soak', workload, 0, 1);
const { in: input = '', out: output = '' } = job.parameters;
const events = (await workload.input!(EVENTS_PER_FILE, 1)) as string;
mkdirSync(output);

const port = await freePort();
const cli = fileURLToPath(new URL('../apps/runner/dist/cli.js', import.meta.url));
const args = ['run', 'flow.json', '--continuous', `--metrics-port=${port}`, '-p', `in=${input}`, '-p', `out=${output}`];
const runner = spawn(process.execPath, [cli, ...args], { cwd: job.folder, stdio: 'inherit' });

async function metric(name: string): Promise<number> {
  const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  return Number(new RegExp(`^${name}\\S* (.*)`, 'm').exec(text)![1]);
}

try {
  const megabytes: number[] = [];
  for (let files = 0; megabytes.length < SAMPLES;) {
    for (const end = Date.now() + (minutes * 60_000) / SAMPLES; Date.now() < end; await sleep(FILE_INTERVAL)) {
      writeFileSync(join(job.folder, 'next'), events);
      renameSync(join(job.folder, 'next'), join(input, String(files++)));
      for (const name of readdirSync(output)) if (!name.startsWith('.')) rmSync(join(output, name));
    }
    megabytes.push((await metric('process_resident_memory_bytes')) / 2 ** 20);
    console.log(`${files * EVENTS_PER_FILE} events: ${megabytes.at(-1)!.toFixed(0)} MB`);
  }
  await sleep(IDLE_SECONDS * 1000);
  const before = await metric('process_cpu_seconds_total');
  await sleep(IDLE_SECONDS * 1000);
  const idle = ((await metric('process_cpu_seconds_total')) - before) / IDLE_SECONDS;
  console.log(`Idle: ${(idle * 100).toFixed(2)}% of a core`);
  const [early, late] = [megabytes.slice(0, SAMPLES / 2), megabytes.slice(SAMPLES / 2)];
  if (idle >= 0.01 || Math.max(...late) > Math.max(...early) * ALLOWED_GROWTH) process.exitCode = 1;
} finally {
  runner.kill();
  await once(runner, 'exit');
  await job.close();
}
