// Three replicas move messages from one topic to another while they are killed at random. None may be lost, and with
// transactions none doubled. Then it measures what an idle replica uses, from /proc.
//   pnpm build && pnpm script bench/kafka-replicas.ts [--messages 1000000] [--kills 20] [--no-transactions]
import { spawn, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Topics } from '../packages/bundle-kafka/test/topics.ts';
import { startKafka } from '../test/servers/kafka.ts';
import { prepareJob } from './job.ts';
import { fill, PARTITIONS, relay, tally } from './kafka/flows.ts';

const CLI = fileURLToPath(new URL('../apps/runner/dist/cli.js', import.meta.url));
const REPLICAS = 3;
const LONGEST_DELAY = 30;
const PATIENCE = 180_000;
const IDLE_TIME = 20_000;
/** The others take over from a killed replica in seconds, not in a minute. */
const IMPATIENT = { 'session.timeout.ms': '3000', 'transaction.timeout.ms': '5000' };

const { values: options } = parseArgs({
  options: {
    messages: { type: 'string', default: '1000000' },
    kills: { type: 'string', default: '20' },
    'no-transactions': { type: 'boolean' },
  },
});
const kills = Number(options.kills);
const perKill = Math.ceil(Number(options.messages) / kills);
const count = perKill * kills;
const isTransactional = !options['no-transactions'];

const kafka = await startKafka();
const topics = new Topics(kafka.address);
const [from, to] = [await topics.create(PARTITIONS), await topics.create(PARTITIONS)];
const flow = relay({ address: kafka.address, from, to, isTransactional, client: IMPATIENT });
const job = await prepareJob('replicas', { ...flow, count, target: 1 }, count, 1);

const start = (): ChildProcess =>
  spawn(process.execPath, [CLI, 'run', 'flow.json', '--continuous'], {
    cwd: job.folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  });

async function kill(replica: ChildProcess): Promise<void> {
  if (!replica.kill('SIGKILL')) throw new Error('A replica has ended by itself.');
  await once(replica, 'exit');
}

async function until(what: string, isSo: () => Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE; !(await isSo()); await sleep(10))
    if (Date.now() > deadline) throw new Error(`Gave up waiting until ${what}.`);
}

const cpuMilliseconds = ({ pid }: ChildProcess): number =>
  readdirSync(`/proc/${pid}/task`).reduce(
    (sum, thread) => sum + parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')) / 1e6,
    0,
  );

const replicas = Array.from({ length: REPLICAS }, start);
try {
  let killsInFlight = 0;
  for (let round = 0; round < kills; round++) {
    const before = await topics.size(to, PARTITIONS);
    const filling = fill(kafka.address, from, round * perKill, perKill);
    await until('messages are on the move', async () => (await topics.size(to, PARTITIONS)) > before + perKill / 10);
    await sleep(randomInt(LONGEST_DELAY));
    const victim = randomInt(REPLICAS);
    await kill(replicas[victim]!);
    killsInFlight += Number((await topics.committed(from, from, PARTITIONS)) < (round + 1) * perKill);
    replicas[victim] = start();
    await filling;
  }
  await until('all is acknowledged', async () => (await topics.committed(from, from, PARTITIONS)) === count);
  const { lost, doubled } = await tally(topics, to, count);
  const surplus = (await topics.size(to, PARTITIONS)) - count - doubled;
  console.log(
    `${count} messages, ${kills} kills (${killsInFlight} with messages outstanding): ${lost} lost, ${doubled} doubled. ` +
      `The topic also holds ${surplus} aborted messages and markers.`,
  );
  if (lost > 0 || (isTransactional && doubled > 0)) process.exitCode = 1;

  await sleep(IDLE_TIME / 2);
  const used = replicas.map(cpuMilliseconds);
  await sleep(IDLE_TIME);
  const shares = replicas.map((replica, index) => ((cpuMilliseconds(replica) - used[index]!) / IDLE_TIME) * 100);
  console.log(`Idle, they use ${shares.map((share) => `${share.toFixed(2)}%`).join(', ')} of a core.`);
} finally {
  for (const replica of replicas) replica.kill('SIGKILL');
  topics.close();
  await job.close();
  await kafka.stop();
}
