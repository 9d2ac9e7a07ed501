import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, chainFlow, type Captured, type Chain } from '@headrace/testing';
import { loadFlow } from 'headrace';
import { onTestFinished } from 'vitest';

/** Runs a chain continuously until the test ends. `beforeCommit` is awaited with each transaction's output. */
export async function keepRunning(chain: Chain, beforeCommit?: (outputs: Captured[]) => unknown) {
  const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-http-'));
  const options = { workDirectory, environment: {}, continuous: true, log: { write() {} } };
  const dataflow = await loadFlow(await chainFlow({ ...chain, source: true }, options), options);
  const transactions: Captured[][] = [];
  const stopping = new AbortController();
  const running = dataflow.run({
    stop: stopping.signal,
    async onOutput(outputs) {
      const captured = Array.from(outputs, ({ flowFile }) => capture(flowFile));
      await beforeCommit?.(captured);
      transactions.push(captured);
    },
  });
  const stop = async () => {
    stopping.abort();
    await running;
    await dataflow.close();
  };
  onTestFinished(async () => {
    await stop();
    rmSync(workDirectory, { recursive: true });
  });
  return { transactions, outputs: () => transactions.flat(), stop };
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
