import type { StartOptions } from '@headrace/engine';
import type { Dataflow, PreparedFlow } from 'headrace';
import { listenForSignals, type Interruptions } from './signals.ts';
import { showProgress, summarize } from './summary.ts';
import { tell } from './terminal.ts';

export const outputFlags = {
  output: { value: 'DIR|-|none', help: 'Where data goes that reaches an output port.' },
  json: { help: 'Writes each output FlowFile as a line of JSON, with its port and attributes.' },
} as const;

/** Starts a flow, does `work` with it under the process's signals, closes it, and prints the summary. */
export async function execute(
  prepared: PreparedFlow,
  options: StartOptions,
  work: (dataflow: Dataflow, interruptions: Interruptions) => Promise<void>,
): Promise<void> {
  const startedAt = performance.now();
  const dataflow = await prepared.start(options);
  const interruptions = listenForSignals();
  const hideProgress = showProgress(() => dataflow.status());
  let hasRun = false;
  try {
    await work(dataflow, interruptions);
    hasRun = true;
  } finally {
    hideProgress();
    await dataflow.close();
    interruptions.release();
    const status = dataflow.status();
    const isQuiet = prepared.options.log?.level === 'off';
    if ((hasRun || status.rolledBack > 0) && !isQuiet) tell(summarize(status, performance.now() - startedAt));
  }
}
