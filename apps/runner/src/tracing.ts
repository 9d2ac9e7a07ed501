import { writeFileSync } from 'node:fs';
import { UsageError, type StartOptions } from '@headrace/engine';
import { describeError } from '@headrace/sdk';
import { formatTrace, painter, Tracer, traceToHtml } from '@headrace/testing/trace';
import type { Dataflow } from 'headrace';
import { hasColor } from './color.ts';
import type { Work } from './execute.ts';
import { tell } from './terminal.ts';

export interface TraceSettings {
  readonly inTerminal: boolean;
  readonly htmlFile: string | undefined;
  readonly limit: string | undefined;
  readonly isDryRun: boolean;
}

/** The hooks to start a flow with, and `work` followed by the trace, which matters most when it has failed. */
export function traced(
  { inTerminal, htmlFile, limit = inTerminal ? '10' : '100', isDryRun }: TraceSettings,
  work: Work,
): [StartOptions, Work] {
  if (!/^[1-9]\d*$/.test(limit)) throw new UsageError(`--trace-limit cannot be "${limit}": expected 1 or more.`);
  try {
    // Better to hear of a wrong path before the data has gone.
    if (htmlFile !== undefined) writeFileSync(htmlFile, '', { flag: 'a', mode: 0o600 });
  } catch (error) {
    throw new UsageError(`Cannot write the trace: ${describeError(error)}`);
  }
  const tracer = new Tracer(Number(limit));

  async function report(dataflow: Dataflow, failure?: string): Promise<void> {
    if (inTerminal) tell(formatTrace(tracer, painter(hasColor(process.stderr))));
    if (htmlFile === undefined) return;
    writeFileSync(
      htmlFile,
      await traceToHtml(tracer, { plan: dataflow.plan, status: dataflow.status(), failure, isDryRun }),
    );
    tell(`The trace is in ${htmlFile}.`);
  }

  const tracedWork: Work = (dataflow, interruptions) =>
    work(dataflow, interruptions).then(
      () => report(dataflow),
      async (error: unknown) => {
        await report(dataflow, describeError(error));
        throw error;
      },
    );
  return [tracer.hooks, tracedWork];
}
