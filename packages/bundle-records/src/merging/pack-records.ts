import {
  batchesOf,
  perSchema,
  RecordOutput,
  settled,
  type RecordBatch,
  type Schema,
  type Task,
} from '@headrace/records';
import { FlowFileSpool, type ContentWriter, type FlowFile, type Step } from '@headrace/sdk';
import { Bin, Bins, CommonAttributes, spoolMemory, type BinLimits, type CloseReason } from '@headrace/sdk/binning';
import {
  binningStep,
  deliver,
  failAll,
  type Merged,
  type MergeRelationship,
  type MergeRoutes,
  type RecordMerging,
} from './record-bins.ts';

/** The records of a FlowFile up to this size are held while it is checked. A larger one is read twice. */
const LARGEST_HELD = 4 * 1024 * 1024;
const BATCHES_PER_YIELD = 64;

const groupOf = perSchema((schema) => `${schema.origin.name}${schema.key}`);

class RecordBin extends Bin {
  readonly merged: Merged;
  /** Why it cannot be written. */
  failure: { readonly cause: unknown } | undefined = undefined;

  constructor(group: string, limits: BinLimits, merged: Merged) {
    super(group, limits);
    this.merged = merged;
  }

  override get fullness(): CloseReason | undefined {
    return this.hasEnough ? super.fullness : undefined;
  }
}

/** Bin-packing: records are written into their bin as they arrive. */
export function packRecords(
  { context, reader, writer, attributeStrategy, maxBins, maxAge }: RecordMerging,
  limits: BinLimits,
  correlation: string | undefined,
): Step<MergeRelationship> {
  const bins = new Bins<RecordBin>(maxBins, maxAge);
  const newContent = (): ContentWriter => context.newContent();

  /** Reads it to the end, so that a malformed FlowFile fails before any of it is in a bin. */
  function* checked(flowFile: FlowFile): Task<{ schema: Schema; batches: Iterable<RecordBatch> }> {
    const transient = flowFile.size > LARGEST_HELD;
    const records = yield* settled(reader.open(flowFile, { newContent, transient }));
    if (!transient) return { schema: records.schema, batches: [...batchesOf(records)] };
    for (let count = 1; records.read(); count++) if (count % BATCHES_PER_YIELD === 0) yield;
    const again = yield* settled(reader.open(flowFile, { newContent, transient }));
    return { schema: again.schema, batches: batchesOf(again) };
  }

  function* binFor(flowFile: FlowFile, schema: Schema): Task<RecordBin> {
    const group = groupOf(schema) + ((correlation && flowFile.attribute(correlation)) ?? '');
    const [open] = bins.of(group);
    if (open) {
      open.merged.attributes.add(flowFile);
      return open;
    }
    return bins.add(
      new RecordBin(group, limits, {
        output: new RecordOutput(yield* settled(writer.prepare(flowFile)), newContent, schema),
        attributes: new CommonAttributes(attributeStrategy, flowFile),
        originals: new FlowFileSpool(newContent, spoolMemory(bins.count)),
      }),
    );
  }

  function* place(flowFile: FlowFile, to: MergeRoutes): Task {
    let bin: RecordBin | undefined;
    try {
      const { schema, batches } = yield* checked(flowFile);
      bin = yield* binFor(flowFile, schema);
      const { output, originals } = bin.merged;
      originals.push(flowFile);
      let count = 0;
      for (const batch of batches) {
        output.write(batch);
        if (++count % BATCHES_PER_YIELD === 0) yield;
      }
      bin.entries = output.count;
      bin.size = output.size;
      bins.grew(bin);
    } catch (cause) {
      if (bin === undefined) return to.failure(flowFile, cause);
      bin.failure = { cause };
      bins.close(bin, 'UNSET');
    }
  }

  return binningStep(bins, place, (bin, reason, to) =>
    bin.failure ? failAll(bin.merged.originals, bin.failure.cause, to) : deliver(bin.merged, bin, reason, context, to),
  );
}
