import { batchesOf, RecordOutput, settled, type Schema, type Task } from '@headrace/records';
import type { ContentWriter, FlowFile, Step } from '@headrace/sdk';
import {
  Bins,
  CommonAttributes,
  FragmentBin,
  fragmentIndex,
  Fragments,
  spoolMemory,
  type CloseReason,
} from '@headrace/sdk/binning';
import {
  binningStep,
  deliver,
  failAll,
  type Merged,
  type MergeRelationship,
  type MergeRoutes,
  type RecordMerging,
} from './record-bins.ts';

const BATCHES_PER_YIELD = 64;

/** Defragment: the fragments are held, and written in the order of their indexes once all are there. */
export function defragmentRecords(merging: RecordMerging): Step<MergeRelationship> {
  const { context, reader, writer } = merging;
  const bins = new Bins<FragmentBin>(merging.maxBins, merging.maxAge);
  const newContent = (): ContentWriter => context.newContent();

  function place(flowFile: FlowFile): void {
    const group = flowFile.attribute('fragment.identifier');
    const index = fragmentIndex(flowFile);
    const bin =
      bins.of(group).find(({ fragments }) => Number.isNaN(index) || !fragments.has(index)) ??
      bins.add(new FragmentBin(group, new Fragments(newContent, spoolMemory(bins.count))));
    // As in NiFi, fragments need no index.
    bin.add(flowFile, Number.isNaN(index) ? bin.entries : index);
    bins.grew(bin);
  }

  /** If a later fragment has more fields than `schema`, it starts again with them. */
  function* assemble(fragments: Fragments, schema?: Schema): Task<Merged> {
    let merged: Merged | undefined;
    let widened: Schema | undefined;
    let count = 0;
    for (const flowFile of fragments.inOrder ? fragments.flowFiles : fragments.sorted()) {
      const records = yield* settled(reader.open(flowFile, { newContent, transient: true }));
      merged?.attributes.add(flowFile);
      merged ??= {
        output: new RecordOutput(yield* settled(writer.prepare(flowFile)), newContent, records.schema, {
          schema,
          onWidened: (wider) => (widened = wider),
        }),
        attributes: new CommonAttributes(merging.attributeStrategy, flowFile),
        originals: fragments.flowFiles,
      };
      for (const batch of batchesOf(records)) {
        merged.output.write(batch);
        if (++count % BATCHES_PER_YIELD === 0) yield;
      }
    }
    return widened ? yield* assemble(fragments, widened) : merged!;
  }

  function* release(bin: FragmentBin, reason: CloseReason, to: MergeRoutes): Task {
    let outcome: Merged | Error;
    try {
      outcome = bin.fault() ?? (yield* assemble(bin.fragments));
    } catch (cause) {
      outcome = new Error('Cannot defragment.', { cause });
    }
    yield* outcome instanceof Error
      ? failAll(bin.fragments.flowFiles, outcome, to)
      : deliver(outcome, bin, reason, context, to);
  }

  return binningStep(bins, place, release);
}
