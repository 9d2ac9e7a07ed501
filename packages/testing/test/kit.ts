import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { prepareFlow } from 'headrace';
import { onTestFinished } from 'vitest';
import { DryRun } from '../src/dry-run/index.ts';
import { chainFlow } from '../src/index.ts';

/** A folder holding `files`. The result gives paths within it. */
export function folderWith(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-testing-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text.replaceAll('$HERE', folder));
  }
  return (name = '') => join(folder, name);
}

/** The contents that reach each port in a dry run of a chain, and the run's report. */
export async function dryRunChain(chain, { inputs = [] as string[], ...options } = {}) {
  const dryRun = new DryRun(await prepareFlow(await chainFlow(chain), { log: { level: 'off' } }), options);
  const ports: Record<string, string[]> = {};
  await dryRun.run(async (dataflow) => {
    for (const input of inputs) dataflow.enqueue(input);
    await dataflow.run({
      onOutput(outputs) {
        for (const { port, flowFile } of outputs) (ports[port] ??= []).push(flowFile.content.text());
      },
    });
  });
  return { ports, report: dryRun.report() };
}

/** ExecuteSQLRecord, which takes its SQL from each input. */
export const sqlChain = (url: string) => ({
  steps: [
    {
      type: 'ExecuteSQLRecord',
      properties: { 'Database Connection Pooling Service': 'pool', 'Record Writer': 'json' },
    },
  ],
  services: {
    pool: { type: 'DBCPConnectionPool', properties: { 'Database Connection URL': url } },
    json: { type: 'JsonRecordSetWriter' },
  },
});
