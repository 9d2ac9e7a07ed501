import {
  andThen,
  batchesOf,
  type Awaitable,
  type RecordBatch,
  type RecordOutput,
  type RecordReader,
  type RecordReaderFactory,
  type Schema,
} from '@headrace/records';
import type { ContentWriter, FlowFile } from '@headrace/sdk';
import { Chunk, PAUSE, type Chunks } from './operators/chunk.ts';
import { Run } from './operators/run.ts';
import type { Result } from './result.ts';
import type { Prepared } from './statement.ts';

const CHUNKS_PER_YIELD = 4;

/** A FlowFile whose records a query reads. */
export interface Table {
  readonly reader: RecordReaderFactory;
  readonly flowFile: FlowFile;
  readonly schema: Schema;
}

/** Writes what a plan gives, until it ends or `stops` says so. */
export function* drain(
  chunks: Iterator<Chunk>,
  result: Result,
  output: RecordOutput,
  stops?: () => boolean,
): Generator<void, void> {
  for (let count = 1; !stops?.(); count++) {
    const next = chunks.next();
    if (next.done) return;
    if (next.value.length > 0) output.write(result.batchOf(next.value));
    if (count % CHUNKS_PER_YIELD === 0) yield;
  }
}

/** Runs a plan that `streams` on the batches that someone else reads. */
export class Feed {
  private readonly chunks: Iterator<Chunk>;
  private readonly result: Result;
  private readonly output: RecordOutput;
  private next: RecordBatch | undefined = undefined;
  private isStarved = false;
  private hasEnded = false;

  constructor(plan: Prepared, result: Result, output: RecordOutput) {
    this.chunks = plan.rows(new Run(() => this.scan()))[Symbol.iterator]();
    this.result = result;
    this.output = output;
  }

  push(batch: RecordBatch): void {
    this.next = batch;
    this.isStarved = false;
    for (const _ of drain(this.chunks, this.result, this.output, () => this.isStarved));
  }

  end(): Generator<void, void> {
    this.hasEnded = true;
    return drain(this.chunks, this.result, this.output);
  }

  /** Every operator passes a pause on, so the plan stands still here until the next batch. */
  private *scan(): Chunks {
    while (!this.hasEnded) {
      const batch = this.next;
      this.next = undefined;
      this.isStarved = batch === undefined;
      yield batch ? Chunk.of(batch) : PAUSE;
    }
  }
}

/** A schema that is inferred from the first records alone saves a reading, where it is the same. */
function reopen({ reader, flowFile, schema }: Table, newContent: () => ContentWriter): Awaitable<RecordReader> {
  return andThen(reader.open(flowFile, { newContent, transient: true, provisional: true }), (hopeful) =>
    hopeful.schema.equals(schema) ? hopeful : reader.open(flowFile, { newContent, transient: true }),
  );
}

/** Opens a reader for each scan of a plan ahead of time, since opening may have to wait and a plan cannot. */
export function openScans(
  plan: Prepared,
  tables: ReadonlyMap<string, Table>,
  newContent: () => ContentWriter,
): Awaitable<Run> {
  const opening = plan.scans.map((name) => reopen(tables.get(name)!, newContent));
  const opened = opening.some((each) => each instanceof Promise)
    ? Promise.all(opening.map(async (each) => each))
    : (opening as RecordReader[]);
  return andThen(opened, (readers) => {
    const unused: (string | undefined)[] = [...plan.scans];
    return new Run(function* (name) {
      const index = unused.indexOf(name);
      unused[index] = undefined;
      for (const batch of batchesOf(readers[index]!)) yield Chunk.of(batch);
    });
  });
}
