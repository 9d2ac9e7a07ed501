// Adjacent record steps run as one pass: the first does the second's work while it has the batches at hand, and the
// FlowFile then carries the result. Routing stays with the engine, and after any error each step runs by itself.
import { Content, type Codec, type FlowFile, type ProcessorContext, type Step } from '@headrace/sdk';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { Schema } from '../schema/schema.ts';
import type { Relay } from '../services/records.ts';
import type { Awaitable } from './awaitable.ts';
import { consume, Pass } from './pass.ts';
import type { RecordConsumer, RecordJob } from './record-job.ts';
import { describeRecords, type RecordOutput } from './record-output.ts';

type Job = RecordJob<string>;

interface Offer {
  readonly job: Job;
  readonly context: ProcessorContext;
}

interface Guest {
  readonly job: Job;
  readonly relay: Relay;
  readonly pass: Pass;
  readonly consumer: RecordConsumer<string>;
}

const offers = new WeakMap<Step, Offer>();
const results = new WeakMap<Content, Guest>();

/** Content that is made only if something reads it. */
const DEFERRED: Codec<() => Content> = { parse: (content) => () => content, format: (make) => make() };

export function offerToShare(step: Step, job: Job, context: ProcessorContext): void {
  if (job.repeatable && job.transient && !job.lenient) offers.set(step, { job, context });
}

/** The finished consumer, if the step before has done this job's work on the FlowFile. */
export function takeResult(job: Job, { content }: FlowFile): RecordConsumer<string> | undefined {
  const guest = results.get(content);
  if (guest?.job !== job) return undefined;
  results.delete(content);
  return guest.consumer;
}

/** The one output of a step. It goes to the next step as batches if that gives the same result, or else as bytes. */
export class SharedOutput {
  count = 0;
  private readonly job: Job;
  private readonly pass: Pass;
  private readonly offer: Offer | undefined;
  private guest: Guest | undefined = undefined;
  private bytes: RecordOutput | undefined = undefined;
  private schema: Schema | undefined = undefined;
  /** Set once the next step has asked for what is not known until the end. */
  private spoiled = false;

  constructor(job: Job, pass: Pass, next: Step | undefined) {
    this.job = job;
    this.pass = pass;
    this.offer = pass.mayShare && next ? offers.get(next) : undefined;
  }

  /** For work that could not be done again at once, should something read the content after all. */
  keepBytes(): void {
    if (this.bytes === undefined && this.count > 0) throw new Error('The records so far were not written.');
    this.bytes ??= this.pass.output();
  }

  write(batch: RecordBatch): Awaitable<void> {
    if (batch.length === 0) return;
    if (this.count === 0) this.begin(batch.schema);
    const { guest, count } = this;
    this.count += batch.length;
    this.bytes?.write(batch);
    if (guest === undefined) return;
    const schema = this.schema!;
    if (this.pass.format!.schema === undefined && !batch.schema.equals(schema))
      throw new Error('The schema has changed.');
    return guest.consumer.batch(guest.relay.pass(batch.alignedTo(schema)), count);
  }

  end(): ReturnType<NonNullable<RecordConsumer<string>['end']>> {
    const { guest } = this;
    if (guest === undefined) return this.keepBytes();
    const finish = (): void => {
      if (!guest.pass.finish() || this.spoiled) throw new Error('The next step must run by itself.');
    };
    const ending = guest.consumer.end?.();
    if (ending instanceof Promise) return ending.then(finish);
    return ending ? followedBy(ending, finish) : finish();
  }

  attachTo(flowFile: FlowFile): FlowFile {
    const written = this.bytes?.attachTo(flowFile) ?? this.deferred(flowFile, () => this.rewrite(flowFile), this.count);
    if (this.guest) results.set(written.content, this.guest);
    return written;
  }

  private begin(first: Schema): void {
    const { offer, pass } = this;
    this.schema = pass.format!.schema ?? first;
    this.guest = offer && this.invite(offer.job);
    // A step that passes its input on needs the very bytes that it would have read.
    if (this.guest === undefined || offer!.context.isConnected('original')) this.keepBytes();
  }

  private invite(job: Job): Guest | undefined {
    const { format, newContent } = this.pass;
    if (format!.notation === undefined || job.reader.relay === undefined) return undefined;
    const unknown = (): never => {
      this.spoiled = true;
      throw new Error('This is not known until the step before has ended.');
    };
    this.pass.isShared = true;
    const flowFile = this.deferred(this.pass.flowFile, unknown, unknown);
    const relay = job.reader.relay(flowFile, format!, this.schema!);
    const nextFormat = relay && job.writer?.prepare(flowFile);
    if (nextFormat instanceof Promise) nextFormat.catch(() => {});
    if (relay === undefined || nextFormat instanceof Promise) {
      this.pass.isShared = false;
      return undefined;
    }
    const pass = new Pass(flowFile, relay.schema, nextFormat, newContent, []);
    pass.mayShare = true;
    return { job, relay, pass, consumer: job.begin(pass) };
  }

  private deferred(flowFile: FlowFile, make: () => Content, count: number | (() => string)): FlowFile {
    return describeRecords(
      flowFile.withContent(Content.fromValue(make, DEFERRED)),
      this.pass.format!,
      this.schema!,
      count,
    );
  }

  private rewrite(flowFile: FlowFile): Content {
    const task = consume(this.job, flowFile, this.pass.newContent, false);
    for (;;) {
      const { done, value } = task.next();
      if (done) return value.pass.firstOutput!.finish();
      if (value !== undefined) throw new Error('The records cannot be written again without waiting.');
    }
  }
}

function* followedBy(work: Generator<void, void>, finish: () => void): Generator<void, void> {
  yield* work;
  finish();
}
