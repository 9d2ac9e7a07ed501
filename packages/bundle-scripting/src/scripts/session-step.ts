import type { FlowFile, ProcessorContext, Routes, Step, Work } from '@headrace/sdk';

export const TOOK_NOTHING =
  'The script left its input waiting: it must take a FlowFile with session.get() whenever there is one.';

/** The step of a script that runs until it has taken all of `flowFiles`, or once if there are none. */
export function sessionStep(
  context: ProcessorContext,
  run: (flowFiles: readonly FlowFile[], to: Routes) => Work,
): Step {
  const poll = (to: Routes): Work => run([], to);
  return context.isRetried ? { poll, transform: (flowFile, to) => run([flowFile], to) } : { poll, batch: run };
}
