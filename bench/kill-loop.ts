// Kills GetFile to PutFile again and again while it works, and checks that no file is lost or partial.
//   pnpm build && pnpm script bench/kill-loop.ts [--kills 200] [--seed 1]
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values: options } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
});
const CLI = fileURLToPath(new URL('../apps/runner/dist/cli.js', import.meta.url));
const BACKLOG = 300;
const LONGEST_DELAY = 40;

const folder = mkdtempSync(join(tmpdir(), 'kill-loop-'));
const [input, output] = [join(folder, 'in'), join(folder, 'out')];

/** A number in [0, 1) that depends only on the seed and the label. */
const random = (label: string): number =>
  createHash('sha256').update(`${options.seed} ${label}`).digest().readUInt32BE() / 2 ** 32;

/** Mostly small, and now and then large enough to be read in place and written in many pieces. */
const contentOf = (name: string): Buffer =>
  Buffer.alloc(Math.floor(random(`size ${name}`) * (random(name) < 0.02 ? 4_000_000 : 8000)), `${name} `);

function writeFlow(): void {
  const processor = (name: string, properties: object, autoTerminatedRelationships: string[]): object => ({
    identifier: name,
    name,
    type: `org.apache.nifi.processors.standard.${name}`,
    properties,
    autoTerminatedRelationships,
  });
  const connection = (from: string, relationship: string, to: string): object => ({
    identifier: from,
    source: { id: from },
    destination: { id: to },
    selectedRelationships: [relationship],
  });
  const flowContents = {
    identifier: 'root',
    name: 'kill-loop',
    processors: [
      processor('GetFile', { 'Input Directory': input }, []),
      processor('PutFile', { Directory: output }, ['success']),
    ],
    outputPorts: [{ identifier: 'Failure', name: 'Failure', portFunction: 'FAILURE' }],
    connections: [connection('GetFile', 'success', 'PutFile'), connection('PutFile', 'failure', 'Failure')],
  };
  writeFileSync(join(folder, 'flow.json'), JSON.stringify({ flowContents }));
}

/** Runs the flow, killing it `delay` ms after its first write. Returns whether the kill hit. */
async function run(delay?: number): Promise<boolean> {
  const watcher = watch(output);
  const child = spawn(process.execPath, [CLI, 'run', 'flow.json'], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  if (delay !== undefined) watcher.once('change', () => void sleep(delay).then(() => child.kill('SIGKILL')));
  const [status, signal] = await once(child, 'close');
  watcher.close();
  if (signal === null && status !== 0) throw new Error(`The run failed:\n${log}`);
  return signal !== null;
}

const waiting = new Set<string>();
const totals = { files: 0, kills: 0, midWrite: 0, beforeDelete: 0, mostLeftovers: 0 };
const leftovers = (): number => readdirSync(output).filter((name) => name.startsWith('.')).length;

function refill(): void {
  while (waiting.size < BACKLOG) {
    const name = `${String(totals.files++).padStart(7, '0')}.dat`;
    writeFileSync(join(input, name), contentOf(name));
    waiting.add(name);
  }
}

/** Returns whether a file is in both directories. One that has moved whole is taken away, as a consumer would. */
function check(): boolean {
  let inBoth = false;
  for (const name of readdirSync(output).filter((entry) => !entry.startsWith('.'))) {
    if (!waiting.has(name)) throw new Error(`${name} was delivered again after its source had gone. See ${folder}.`);
    if (!readFileSync(join(output, name)).equals(contentOf(name)))
      throw new Error(`${name} is partial. See ${folder}.`);
    if (existsSync(join(input, name))) inBoth = true;
    else {
      waiting.delete(name);
      rmSync(join(output, name));
    }
  }
  const lost = [...waiting].find((name) => !existsSync(join(input, name)));
  if (lost !== undefined) throw new Error(`${lost} is lost. See ${folder}.`);
  return inBoth;
}

mkdirSync(input);
mkdirSync(output);
writeFlow();
for (let round = 0; totals.kills < Number(options.kills); round++) {
  refill();
  const wasKilled = await run(random(`delay ${round}`) * LONGEST_DELAY);
  const inBoth = check();
  if (!wasKilled || waiting.size === 0) continue;
  totals.kills++;
  totals.midWrite += Number(leftovers() > 0);
  totals.beforeDelete += Number(inBoth);
  totals.mostLeftovers = Math.max(totals.mostLeftovers, leftovers());
}
await run();
check();
if (waiting.size > 0 || leftovers() > 0) throw new Error(`The last run left files behind. See ${folder}.`);
rmSync(folder, { recursive: true });
console.log(
  `${totals.kills} kills over ${totals.files} files: none lost, none partial. ${totals.midWrite} kills left temporary ` +
    `files (at most ${totals.mostLeftovers} at once, none at the end); ${totals.beforeDelete} left a file in both directories.`,
);
