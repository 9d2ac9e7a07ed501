import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, chainFlow, type Captured, type Chain } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { onTestFinished, vi } from 'vitest';

export const RECORD_SERVICES = { reader: { type: 'JsonTreeReader' }, writer: { type: 'JsonRecordSetWriter' } };
export const RECORDS = { 'Record Reader': 'reader', 'Record Writer': 'writer' };

export const numbered = (count: number): string[] => Array.from({ length: count }, (_, index) => String(index));
export const contents = (flowFiles: readonly Captured[] = []): string[] => flowFiles.map(({ content }) => content);
export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-messaging-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a source continuously until `stop`, or the end of the test. */
export async function listen(chain: Chain) {
  const ports: Record<string, Captured[]> = {};
  const logs: string[] = [];
  const options = {
    continuous: true,
    workDirectory: newFolder(),
    log: { write: ({ message }) => void logs.push(message) },
  };
  const flow = await loadFlow(await chainFlow({ ...chain, source: true }, options), options);
  const ending = new AbortController();
  const running = flow.run({
    stop: ending.signal,
    onOutput(outputs) {
      for (const { port, flowFile } of outputs) (ports[port] ??= []).push(capture(flowFile));
    },
  });
  const stop = () => (ending.abort(), running.finally(() => flow.close()));
  onTestFinished(stop);
  return { ports, logs, stop };
}
