import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chainFlow } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { expect, onTestFinished, test } from 'vitest';

async function readingFiles(properties = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'draining-'));
  const steps = [{ type: 'GetFile', properties: { 'Input Directory': folder, ...properties } }];
  const dataflow = await loadFlow(await chainFlow({ source: true, steps }), { workDirectory: `${folder}.work` });
  onTestFinished(async () => {
    await dataflow.close();
    for (const path of [folder, `${folder}.work`]) rmSync(path, { recursive: true, force: true });
  });
  /** Adds files, runs, and gives the size of each transaction. */
  return async (count) => {
    for (let index = 0; index < count; index++) writeFileSync(join(folder, `${index}`), 'x');
    const sizes = [];
    await dataflow.run({ onOutput: (outputs) => void sizes.push([...outputs].length) });
    expect(readdirSync(folder)).toEqual([]);
    return sizes;
  };
}

test('each run takes the files that have come since the last', async () => {
  const run = await readingFiles();
  expect([await run(12), await run(3)]).toEqual([[10, 2], [3]]);
});

test('a long backlog goes in growing batches, unless the flow sets their size', async () => {
  const grown = await (await readingFiles())(300);
  expect(grown.slice(0, 10)).toEqual(Array(10).fill(10));
  expect(Math.max(...grown)).toBeGreaterThan(20);
  expect(await (await readingFiles({ 'Batch Size': '5' }))(300)).toEqual(Array(60).fill(5));
});
