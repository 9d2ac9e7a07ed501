import { chainFlow, type Chain } from '@headrace/testing';
import { loadFlow, type LoadOptions, type LoopOptions } from 'headrace';
import { probes, type Ask } from './probes.ts';

export interface FlowSetup {
  readonly chain: Chain;
  readonly workDirectory: string;
}

/** Runs the chain continuously until it is stopped. */
export async function runFlow(
  { chain, workDirectory }: FlowSetup,
  ask: Ask,
  { stop, signal }: LoopOptions,
  log: (line: string) => void,
): Promise<void> {
  const options: LoadOptions = {
    continuous: true,
    workDirectory,
    components: probes(ask),
    log: { write: ({ message }) => log(message) },
  };
  const flow = await loadFlow(await chainFlow(chain, options), options);
  try {
    await flow.run({ stop, signal, onOutput: () => {} });
  } finally {
    await flow.close();
  }
}
