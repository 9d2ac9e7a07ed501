// pnpm script bench/masking.ts [ROWS] [LINES]
// Times the whole command on examples/masking, and checks its output. NiFi has no such processor.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runChain } from '@headrace/testing';
import { lines, randomSource } from './data.ts';

const TARGET = 100_000;
const [rows = 10_000, count = 500_000] = process.argv.slice(2).map(Number);
const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const { below, word } = randomSource(1);

const folder = mkdtempSync(join(tmpdir(), 'bench-'));
const url = `jdbc:sqlite:${join(folder, 'names.db')}`;
const names = Array.from({ length: rows }, (_, index) => `${word()}x${index.toString(36)}${index % 3 ? '' : ' Road'}`);
await runChain({
  services: { pool: { type: 'DBCPConnectionPool', properties: { 'Database Connection URL': url } } },
  steps: [{ type: 'PutSQL', properties: { 'JDBC Connection Pool': 'pool', 'Rollback On Failure': 'true' } }],
  inputs: [`CREATE TABLE names (name TEXT); INSERT INTO names VALUES ${names.map((name) => `('${name}')`).join()}`],
});

// Two of the twelve words are names. The others start as names do, which is the most work.
const expected = lines(count, () =>
  Array.from({ length: 12 }, (_, at) => (at % 6 === 2 ? '<fName>' : word())).join(' '),
);
writeFileSync(
  join(folder, 'text'),
  expected.replaceAll('<fName>', () => names[below(rows)]!.toUpperCase()),
);

let seconds = Infinity;
for (let run = 0; run < 3; run++) {
  const command = [pathOf('../apps/runner/dist/cli.js'), 'run', pathOf('../examples/masking/flow.json')];
  const start = performance.now();
  const output = execFileSync(process.execPath, [...command, '--input', 'text', '-p', `url=${url}`], {
    cwd: folder,
    maxBuffer: 2 ** 31,
    stdio: 'pipe',
  });
  seconds = Math.min(seconds, (performance.now() - start) / 1000);
  if (output.toString() !== expected) throw new Error('The masked text is wrong.');
}
rmSync(folder, { recursive: true });
console.log(
  `${rows} rows, ${count} lines: ${seconds.toFixed(2)} s, ${Math.round(count / seconds)} lines a second (target ${TARGET})`,
);
