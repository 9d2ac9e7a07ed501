import type { ProcessorContext, Routes } from '@headrace/sdk';
import { elementsOf, sender, type PackStep } from '../elements/index.ts';

export interface WindowLimits {
  readonly count?: number;
  readonly milliseconds?: number;
}

/**
 * Gathers elements into arrays. Its transaction stays open while a window is, so nothing is acknowledged that is only
 * in memory; when the input ends, the last window goes on as it is.
 */
export function windowStep(limits: WindowLimits, context: ProcessorContext): PackStep<'success'> {
  const { count = Infinity, milliseconds } = limits;
  const send = sender(context);
  let open: unknown[] = [];
  let closesAt: number | undefined;

  function flush(to: Routes<'success'>): void {
    if (open.length > 0) send(to.success, [open]);
    open = [];
  }

  return {
    takesPacks: true,
    batch(flowFiles, to) {
      const now = Date.now();
      // Time runs on across full windows, and out only between batches, so that the transaction gets to commit.
      if (open.length === 0 && milliseconds !== undefined) closesAt = now + milliseconds;
      const full: unknown[][] = [];
      for (const flowFile of flowFiles) {
        for (const element of elementsOf(flowFile)) {
          if (open.push(element) < count) continue;
          full.push(open);
          open = [];
        }
      }
      send(to.success, full);
    },
    holding: () => (open.length > 0 ? { needs: 'input', wakeAt: closesAt } : undefined),
    flush,
    reset: () => void (open = []),
  };
}
