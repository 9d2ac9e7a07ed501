// Times a warm start of the built command with no bundles installed, and with 50: `pnpm script bench/bundle-start.ts`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { initBundle, packBundle } from '@headrace/extension-tools';
import { openStore } from 'headrace/extensions';
import { root } from '../scripts/workspace.ts';

const BUNDLES = 50;
const ROUNDS = 21;

const folder = mkdtempSync(join(tmpdir(), 'headrace-start-'));
process.chdir(folder);
const store = await openStore({});
for (let index = 0; index < BUNDLES; index++) {
  initBundle(`bundle${index}`, `com.example${index}`);
  for (const directory of index === 0 ? ['many', 'one'] : ['many'])
    await packBundle(`bundle${index}`, directory, store);
}
writeFileSync('name.txt', 'world');
const named = readFileSync('bundle0/flow.json', 'utf8');
writeFileSync(
  'unnamed.json',
  JSON.stringify(JSON.parse(named, (key, value: unknown) => (key === 'bundle' ? undefined : value))),
);

function time(flow: string, input: string, directory: string): number {
  writeFileSync('engine.properties', `nifi.stateless.extensions.directory=${directory}`);
  const args = [join(root, 'apps/runner/dist/cli.js'), 'run', flow, '--input', input, '-e', 'engine.properties'];
  const started = performance.now();
  execFileSync(process.execPath, args, { stdio: 'pipe' });
  return performance.now() - started;
}

const median = (times: number[]): number => times.sort((a, b) => a - b)[times.length >> 1]!;
const orders = (name: string): string => join(root, 'examples/orders', name);

for (const [name, flow, input, fewest] of [
  ['stock components', orders('flow.json'), orders('orders.csv'), 'none'],
  ['a bundle by its coordinates', 'bundle0/flow.json', 'name.txt', 'one'],
  ['a type without coordinates', 'unnamed.json', 'name.txt', 'one'],
] as const) {
  const rounds = Array.from({ length: ROUNDS }, () => [time(flow, input, fewest), time(flow, input, 'many')] as const);
  const [few, many] = [median(rounds.map(([few]) => few)), median(rounds.map(([, many]) => many))];
  console.log(
    `${name}: ${few.toFixed(0)} ms with ${fewest}, ${many.toFixed(0)} ms with ${BUNDLES} (${(many / few).toFixed(2)}x)`,
  );
}
rmSync(folder, { recursive: true });
