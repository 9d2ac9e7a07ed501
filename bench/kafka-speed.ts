// Times Kafka to Kafka: our whole process, start-up included, beside warm NiFi if NIFI_LIB is set.
//   pnpm build && pnpm script bench/kafka-speed.ts [--messages 1000000] [--runs 3] [--no-transactions] [single|demarcated]
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { Topics } from '../packages/bundle-kafka/test/topics.ts';
import { startKafka } from '../test/servers/kafka.ts';
import { prepareJob, type Job } from './job.ts';
import { fill, PARTITIONS, relay, tally } from './kafka/flows.ts';
import { prepareNifi, startNifi, type NifiHome } from './nifi/nifi.ts';

const TARGETS: Readonly<Record<string, number>> = { single: 4, demarcated: 1 };
const CLI = fileURLToPath(new URL('../apps/runner/dist/cli.js', import.meta.url));

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    messages: { type: 'string', default: '1000000' },
    runs: { type: 'string', default: '3' },
    'no-transactions': { type: 'boolean' },
  },
});
const count = Number(options.messages);
const nifiHome = process.env.NIFI_LIB ? prepareNifi(process.env.NIFI_LIB) : undefined;
const kafka = await startKafka({ forSpeed: true });
const topics = new Topics(kafka.address);

interface Engine {
  /** Moves the backlog. `isDone` is for an engine that cannot tell by itself. */
  move(isDone: () => Promise<boolean>): Promise<void>;
  /** Not timed. */
  settle?(): Promise<void>;
  close?(): Promise<void>;
}

const headrace = (job: Job): Engine => ({
  move: async () => void (await promisify(execFile)(process.execPath, [CLI, 'run', 'flow.json'], { cwd: job.folder })),
});

async function nifi(home: NifiHome, job: Job): Promise<Engine> {
  const jvm = startNifi(home);
  await jvm.load(job.definition, job.parameters);
  return {
    async move(isDone) {
      while (!(await isDone())) await jvm.trigger();
    },
    // Transaction markers count as messages in `isDone`, so a few may be left.
    settle: () => jvm.trigger(5),
    close: () => jvm.close(),
  };
}

/** Messages a second in the fastest run. A first run warms the broker and NiFi, and does not count. */
async function rate(name: string, start: (job: Job) => Engine | Promise<Engine>): Promise<number> {
  const [from, to] = [await topics.create(PARTITIONS), await topics.create(PARTITIONS)];
  const flow = relay({
    address: kafka.address,
    from,
    to,
    isTransactional: !options['no-transactions'],
    isDemarcated: name === 'demarcated',
  });
  const job = await prepareJob(name, { ...flow, count, target: TARGETS[name]! }, count, 1);
  const engine = await start(job);
  const runs = Number(options.runs) + 1;
  let seconds = Infinity;
  try {
    for (let run = 0; run < runs; run++) {
      await fill(kafka.address, from, run * count, count);
      const goal = (await topics.size(to, PARTITIONS)) + count;
      const startedAt = performance.now();
      await engine.move(async () => (await topics.size(to, PARTITIONS)) >= goal);
      if (run > 0) seconds = Math.min(seconds, (performance.now() - startedAt) / 1000);
      await engine.settle?.();
    }
  } finally {
    await engine.close?.();
    await job.close();
  }
  const { lost, doubled } = await tally(topics, to, runs * count);
  if (lost + doubled > 0) throw new Error(`${name}: ${lost} messages are lost, and ${doubled} doubled.`);
  return count / seconds;
}

try {
  for (const name of chosen.length > 0 ? chosen : Object.keys(TARGETS)) {
    const target = TARGETS[name];
    if (!target) throw new Error(`There is no workload "${name}". There are: ${Object.keys(TARGETS).join(', ')}.`);
    const theirs = nifiHome && (await rate(name, (job) => nifi(nifiHome, job)));
    const ours = await rate(name, headrace);
    const cells = [
      `${name.padEnd(12)} Headrace ${Math.round(ours)} a second`,
      theirs && `NiFi warm ${Math.round(theirs)}`,
      theirs && `${(ours / theirs).toFixed(1)}x (target ${target}x${ours / theirs < target ? ', MISSED' : ''})`,
    ];
    console.log(cells.filter(Boolean).join(' | '));
  }
} finally {
  topics.close();
  await kafka.stop();
}
