import { DEFAULT_WORK_DIRECTORY, storedState } from '@headrace/engine';
import { redact } from '@headrace/sdk';
import { DryRun } from '@headrace/testing/dry-run';
import type { PreparedFlow } from 'headrace';
import type { Work } from './execute.ts';
import type { Operation } from './operation-flags.ts';
import { listenForSignals } from './signals.ts';
import { plural, tell } from './terminal.ts';

/** Like `execute`, but nothing outside changes. The stored state is read without its lock, so the real flow may be running. */
export async function executeDry(
  prepared: PreparedFlow,
  { stateUrl, intercept, onRoute }: Operation,
  allow: readonly string[],
  work: Work,
): Promise<void> {
  const { name } = prepared.plan.flow;
  const stored = stateUrl
    ? await (await import('@headrace/operations/postgres-state')).storedPostgresState(stateUrl)
    : storedState(prepared.options.workDirectory ?? DEFAULT_WORK_DIRECTORY);
  const state = stored.find(({ flow }) => flow === name)?.records;
  const signals = listenForSignals();
  try {
    const dryRun = new DryRun(prepared, { state, allow, intercept, onRoute, stop: signals.stop });
    await dryRun.run(async (dataflow) => {
      await work(dataflow, signals);
      const { read, output, parked, processors } = dataflow.status();
      const failed = processors.reduce((sum, processor) => sum + processor.failed, 0);
      const parts = [
        `${plural(read, 'FlowFile')} in`,
        output > 0 && `${output} to output ports`,
        failed > 0 && `${failed} failed at a processor`,
        parked > 0 && `${parked} would be parked`,
      ];
      const kept = allow.length > 0 ? 'Nothing was acknowledged.' : 'Nothing was written or acknowledged.';
      tell(
        [`Dry run of ${redact(name)}: ${parts.filter(Boolean).join(', ')}. ${kept}`, ...dryRun.report()].join('\n  '),
      );
    });
  } finally {
    signals.release();
  }
}
