// pnpm bench [--seed N] [--scale X] [--runs N] [--json] [WORKLOAD...]
// Times the workloads, beside real NiFi if NIFI_LIB is set, and fails if the two write different data.
// Peak memory comes from GNU time.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { prepareJob, type Job } from './job.ts';
import { prepareNifi, startNifi, type NifiHome } from './nifi/nifi.ts';
import type { Workload } from './workload.ts';

interface Measurement {
  readonly seconds: number;
  readonly megabytes?: number;
  readonly digest: string;
}

const text = <const T extends string>(value: T): { type: 'string'; default: T } => ({ type: 'string', default: value });
const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: { seed: text('1'), scale: text('1'), runs: text('3'), json: { type: 'boolean' } },
});
const cli = fileURLToPath(new URL('../apps/runner/dist/cli.js', import.meta.url));
const nifiHome = process.env.NIFI_LIB ? prepareNifi(process.env.NIFI_LIB) : undefined;

const workloads: Record<string, Workload> = {};
for (const file of readdirSync(new URL('workloads', import.meta.url))) {
  Object.assign(workloads, ((await import(`./workloads/${file}`)) as { workloads: object }).workloads);
}

/** The fastest of several runs, with the highest peak memory of them. */
async function best(job: Job, once: () => Promise<number | void>): Promise<Measurement> {
  let [seconds, megabytes] = [Infinity, 0];
  for (let run = 0; run < Number(options.runs); run++) {
    await job.reset();
    const start = performance.now();
    megabytes = Math.max(megabytes, (await once()) ?? 0);
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, megabytes: megabytes || undefined, digest: await job.digest() };
}

function wholeProcess(job: Job, command: readonly string[]): Promise<Measurement> {
  const flags = Object.entries(job.parameters).flatMap((pair) => ['-p', pair.join('=')]);
  const env = { PATH: process.env.PATH, JAVA_HOME: process.env.JAVA_HOME, TZ: 'UTC' };
  return best(job, async () => {
    const { stderr } = await promisify(execFile)('/usr/bin/time', ['-f', '%M', ...command, ...flags], {
      cwd: job.folder,
      env,
      maxBuffer: 2 ** 30,
    });
    return Number(stderr.trimEnd().split('\n').at(-1)) / 1024;
  });
}

async function timeNifi(home: NifiHome, job: Job, cold = false): Promise<Measurement> {
  if (cold)
    return wholeProcess(
      job,
      home.command(
        'org.apache.nifi.stateless.bootstrap.RunStatelessFlow',
        '-e',
        home.engineFile,
        '-f',
        'flow.properties',
      ),
    );
  const nifi = startNifi(home);
  try {
    await job.reset();
    await nifi.load(job.definition, job.parameters);
    await nifi.trigger(job.triggers);
    return await best(job, () => nifi.trigger(job.triggers));
  } finally {
    await nifi.close();
  }
}

for (const name of chosen.length > 0 ? chosen : Object.keys(workloads)) {
  const workload = workloads[name];
  if (!workload) throw new Error(`There is no workload "${name}". There are: ${Object.keys(workloads).join(', ')}.`);
  const job = await prepareJob(name, workload, Math.ceil(workload.count * Number(options.scale)), Number(options.seed));
  try {
    const nifi = nifiHome && (await timeNifi(nifiHome, job, workload.cold));
    const headrace = await wholeProcess(job, [process.execPath, cli, 'run', 'flow.json']);
    const same = nifi ? nifi.digest === headrace.digest : undefined;
    const ratio = nifi && nifi.seconds / headrace.seconds;
    if (same === false) process.exitCode = 1;
    const cells = [
      `${name.padEnd(22)} Headrace ${headrace.seconds.toFixed(3)} s ${headrace.megabytes!.toFixed(0)} MB`,
      nifi && `NiFi ${workload.cold ? 'process' : 'warm'} ${nifi.seconds.toFixed(3)} s`,
      ratio && `${ratio.toFixed(1)}x (target ${workload.target}x${ratio < workload.target ? ', MISSED' : ''})`,
      same === false && 'OUTPUTS DIFFER',
    ];
    console.log(
      options.json
        ? JSON.stringify({ name, target: workload.target, ratio, same, headrace, nifi })
        : cells.filter(Boolean).join(' | '),
    );
  } catch (error) {
    console.error(`${name} failed: ${String(error)}`);
    process.exitCode = 1;
  } finally {
    await job.close();
  }
}
