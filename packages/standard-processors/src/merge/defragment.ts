import type { FlowFile, Step } from '@headrace/sdk';
import {
  Bins,
  FragmentBin,
  fragmentIndex,
  Fragments,
  routeMerged,
  spoolMemory,
  type CloseReason,
} from '@headrace/sdk/binning';
import type { Bundle } from './bundle.ts';
import { mergingStep, type MergeRelationship, type MergeRoutes, type Merging } from './merging.ts';

const FRAGMENTS_PER_TURN = 4096;

class BundlingBin extends FragmentBin {
  /** Written as the fragments arrive, while they arrive in order and without a fault. */
  bundle: Bundle | undefined = undefined;
}

export function defragment(merging: Merging): Step<MergeRelationship> {
  const { context } = merging;
  const bins = new Bins<BundlingBin>(merging.maxBins, merging.maxAge);

  function binFor(flowFile: FlowFile, index: number): BundlingBin {
    const group = flowFile.attribute('fragment.identifier');
    for (const bin of bins.of(group)) if (!bin.fragments.has(index)) return bin;
    const bin = new BundlingBin(group, new Fragments(() => context.newContent(), spoolMemory(bins.count)));
    try {
      bin.bundle = merging.newBundle(flowFile);
    } catch {
      // This may not be the first fragment. If it is, `release` meets the error again and reports it.
    }
    return bins.add(bin);
  }

  function place(flowFile: FlowFile, to: MergeRoutes): void {
    const index = fragmentIndex(flowFile);
    if (Number.isNaN(index) && !flowFile.attribute('fragment.index')) {
      return to.failure(flowFile, new Error('Cannot defragment a FlowFile without the attribute fragment.index.'));
    }
    const bin = binFor(flowFile, index);
    const { fragments, bundle } = bin;
    bin.add(flowFile, index);
    if (bundle !== undefined && (!fragments.inOrder || bundle.add(flowFile) !== undefined)) {
      bundle.discard();
      bin.bundle = undefined;
    }
    bins.grew(bin);
  }

  /** Returns the bundle, or why there is none. */
  function* assemble({ fragments }: BundlingBin, to: MergeRoutes): Generator<void, Bundle | Error> {
    let bundle: Bundle | undefined;
    let count = 0;
    for (const flowFile of fragments.sorted()) {
      try {
        bundle ??= merging.newBundle(flowFile);
      } catch (cause) {
        return new Error('Cannot defragment.', { cause });
      }
      const refusal = bundle.add(flowFile);
      if (refusal !== undefined) to.failure(flowFile.child(), refusal);
      if (++count % FRAGMENTS_PER_TURN === 0) yield;
    }
    return bundle!;
  }

  function* release(bin: BundlingBin, reason: CloseReason, to: MergeRoutes): Generator<void, void> {
    const { flowFiles } = bin.fragments;
    const outcome = bin.fault() ?? bin.bundle ?? (yield* assemble(bin, to));
    if (!(outcome instanceof Error)) {
      const originals = context.isConnected('original') ? flowFiles : undefined;
      return yield* routeMerged(outcome.finish(reason, bin.openedAt), originals, to);
    }
    bin.bundle?.discard();
    for (const flowFile of flowFiles) {
      to.failure(flowFile, outcome);
      yield;
    }
  }

  return mergingStep(bins, place, release);
}
