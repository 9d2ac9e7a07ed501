import { FlowFileSpool, property, type FlowFile, type Step, type Values } from '@headrace/sdk';
import { Bin, Bins, routeMerged, spoolMemory, type BinLimits } from '@headrace/sdk/binning';
import type { Bundle } from './bundle.ts';
import { mergingStep, type MergeRelationship, type MergeRoutes, type Merging } from './merging.ts';

const when = { strategy: ['Bin-Packing Algorithm'] };

export const packingProperties = {
  correlation: property.text('Correlation Attribute Name', {
    when,
    expressions: 'flowfile',
    description: 'Only FlowFiles with the same value of this attribute share a bin.',
  }),
  minEntries: property.integer('Minimum Number of Entries', {
    when,
    default: '1',
    min: 1,
    description: 'A bin with fewer FlowFiles waits for more.',
  }),
  maxEntries: property.integer('Maximum Number of Entries', {
    when,
    default: '1000',
    min: 1,
    description: 'A bin with this many FlowFiles is full.',
  }),
  minSize: property.dataSize('Minimum Group Size', {
    when,
    default: '0 B',
    description: 'A smaller bin waits for more.',
  }),
  maxSize: property.dataSize('Maximum Group Size', {
    when,
    description: 'The most content in a bin. A larger FlowFile gets a bin to itself.',
  }),
  terminates: property.parsed('Bin Termination Check', (text) => text.trim().toLowerCase() === 'true', {
    when,
    expressions: 'flowfile',
    description: 'Closes the bin when it is `true` for a FlowFile.',
  }),
  insertion: property.oneOf('FlowFile Insertion Strategy', ['Last in Bin', 'First in New Bin', 'Isolated'], {
    when: { terminates: [] },
    default: 'Last in Bin',
    description: 'Where the FlowFile that closes a bin goes.',
  }),
};

class PackedBin extends Bin {
  readonly bundle: Bundle;
  readonly originals: FlowFileSpool | undefined;

  constructor(group: string | undefined, limits: BinLimits, bundle: Bundle, originals: FlowFileSpool | undefined) {
    super(group, limits);
    this.bundle = bundle;
    this.originals = originals;
  }
}

export function binPacking(settings: Values<typeof packingProperties>, merging: Merging): Step<MergeRelationship> {
  const { correlation, terminates, insertion, minEntries, maxEntries, minSize, maxSize = Infinity } = settings;
  const { context } = merging;
  const limits = { minEntries, maxEntries, minSize, maxSize };
  const countsBytes = minSize > 0 || maxSize < Infinity;
  const keepsOriginals = context.isConnected('original');
  const bins = new Bins<PackedBin>(merging.maxBins, merging.maxAge);

  function withRoom(group: string | undefined, size: number): PackedBin | undefined {
    for (const bin of bins.of(group)) {
      if (bin.size + size <= maxSize) return bin;
      bin.refusals++;
    }
    return undefined;
  }

  function open(group: string | undefined, first: FlowFile): PackedBin {
    const bundle = merging.newBundle(first);
    const originals = keepsOriginals
      ? new FlowFileSpool(() => context.newContent(), spoolMemory(bins.count))
      : undefined;
    return bins.add(new PackedBin(group, limits, bundle, originals));
  }

  function place(flowFile: FlowFile, to: MergeRoutes): void {
    const size = countsBytes ? flowFile.size : 0;
    const isOversize = size > maxSize;
    let signals: boolean;
    let bin: PackedBin;
    try {
      const group = correlation && flowFile.attribute(correlation(flowFile));
      signals = terminates !== undefined && !isOversize && terminates(flowFile);
      const startsAfresh = signals && insertion !== 'Last in Bin';
      const current = startsAfresh ? bins.of(group)[0] : undefined;
      if (current !== undefined) bins.close(current, 'BIN_TERMINATION_SIGNAL');
      bin = (startsAfresh || isOversize ? undefined : withRoom(group, size)) ?? open(group, flowFile);
    } catch (error) {
      return to.failure(flowFile, error);
    }
    const refusal = bin.bundle.add(flowFile);
    if (refusal !== undefined) to.failure(flowFile.child(), refusal);
    bin.originals?.push(flowFile);
    bin.entries++;
    bin.size += size;
    if (isOversize) bins.close(bin, 'UNSET');
    else if (signals && insertion !== 'First in New Bin') bins.close(bin, 'BIN_TERMINATION_SIGNAL');
    else bins.grew(bin);
  }

  return mergingStep(bins, place, (bin, reason, to) =>
    routeMerged(bin.bundle.finish(reason, bin.openedAt), bin.originals, to),
  );
}
