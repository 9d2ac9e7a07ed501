import type { FlowFile, ProcessorContext, Routes, Step } from '@headrace/sdk';
import type { Bin, Bins, CloseReason } from '@headrace/sdk/binning';
import type { Bundle } from './bundle.ts';

export type MergeRelationship = 'merged' | 'original' | 'failure';
export type MergeRoutes = Routes<MergeRelationship>;

/** What both strategies work with. */
export interface Merging {
  readonly context: ProcessorContext;
  readonly maxBins: number;
  readonly maxAge: number | undefined;
  /** Throws if the format cannot begin with this FlowFile. */
  newBundle(first: FlowFile): Bundle;
}

export function mergingStep<B extends Bin>(
  bins: Bins<B>,
  place: (flowFile: FlowFile, to: MergeRoutes) => void,
  release: (bin: B, reason: CloseReason, to: MergeRoutes) => Generator<void, void>,
): Step<MergeRelationship> {
  function* releaseClosed(to: MergeRoutes): Generator<void, void> {
    for (const { bin, reason } of bins.closed.splice(0)) yield* release(bin, reason, to);
  }
  return {
    transform(flowFile, to) {
      place(flowFile, to);
      return bins.closed.length > 0 ? releaseClosed(to) : undefined;
    },
    holding: () => bins.holding(),
    flush(to, reason) {
      bins.flush(reason);
      return releaseClosed(to);
    },
    reset: () => bins.reset(),
  };
}
