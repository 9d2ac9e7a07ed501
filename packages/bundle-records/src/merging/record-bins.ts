import { FlowFile, type FlowFileSpool, type ProcessorContext, type Routes, type Step } from '@headrace/sdk';
import {
  runTask,
  type RecordOutput,
  type RecordReaderFactory,
  type RecordSetWriterFactory,
  type Task,
} from '@headrace/records';
import {
  routeMerged,
  type AttributeStrategy,
  type Bin,
  type Bins,
  type CloseReason,
  type CommonAttributes,
} from '@headrace/sdk/binning';

export type MergeRelationship = 'merged' | 'original' | 'failure';
export type MergeRoutes = Routes<MergeRelationship>;

/** What both strategies work with. */
export interface RecordMerging {
  readonly context: ProcessorContext;
  readonly reader: RecordReaderFactory;
  readonly writer: RecordSetWriterFactory;
  readonly attributeStrategy: AttributeStrategy;
  readonly maxBins: number;
  readonly maxAge: number | undefined;
}

export interface Merged {
  readonly output: RecordOutput;
  readonly attributes: CommonAttributes;
  readonly originals: FlowFileSpool;
}

/** The values of `merge.completion.reason`, which flows may test. */
const REASONS: Partial<Record<CloseReason, string>> = {
  MIN_THRESHOLDS_REACHED: 'Bin is full enough',
  BIN_MANAGER_FULL: 'Maximum number of bins has been exceeded',
  TIMEOUT: 'Bin has reached Max Bin Age',
};

export function* failAll(flowFiles: Iterable<FlowFile>, cause: unknown, to: MergeRoutes): Task {
  for (const flowFile of flowFiles) {
    to.failure(flowFile, cause);
    yield;
  }
}

export function* deliver(
  { output, attributes, originals }: Merged,
  bin: Bin,
  reason: CloseReason,
  context: ProcessorContext,
  to: MergeRoutes,
): Task {
  let merged: FlowFile;
  try {
    merged = output.attachTo(FlowFile.create(undefined, attributes.result())).withAttributes({
      'merge.count': originals.length,
      'merge.bin.age': Date.now() - bin.openedAt,
      'merge.completion.reason': REASONS[reason] ?? 'Bin is full',
    });
  } catch (error) {
    return yield* failAll(originals, error, to);
  }
  context.count('Records Merged', output.count);
  yield* routeMerged(merged, context.isConnected('original') ? originals : undefined, to);
}

export function binningStep<B extends Bin>(
  bins: Bins<B>,
  place: (flowFile: FlowFile, to: MergeRoutes) => Task | void,
  release: (bin: B, reason: CloseReason, to: MergeRoutes) => Task,
): Step<MergeRelationship> {
  function* thenRelease(first: Task | void, to: MergeRoutes): Task {
    if (first) yield* first;
    for (const { bin, reason } of bins.closed.splice(0)) yield* release(bin, reason, to);
  }
  return {
    transform: (flowFile, to) => runTask(thenRelease(place(flowFile, to), to)),
    holding: () => bins.holding(),
    flush: (to, reason) => runTask(thenRelease(bins.flush(reason), to)),
    reset: () => bins.reset(),
  };
}
