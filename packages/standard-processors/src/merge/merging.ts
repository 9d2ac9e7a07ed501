import type { FlowFile, FlowFileSpool, ProcessorContext, Routes, Step } from '@headrace/sdk';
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

const SPOOL_MEMORY = 48 * 1024 * 1024;

/** What a new bin may keep in memory: the less, the more are open. */
export const spoolMemory = (openBins: number): number => SPOOL_MEMORY / (openBins + 1) ** 2;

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

const MERGE_UUID = ['merge.uuid'];

export function* routeMerged(
  merged: FlowFile,
  originals: FlowFileSpool | undefined,
  to: MergeRoutes,
): Generator<void, void> {
  to.merged(merged);
  yield;
  if (originals === undefined) return;
  const uuid = [merged.uuid];
  for (const original of originals) {
    to.original(original.withValues(MERGE_UUID, uuid));
    yield;
  }
}
