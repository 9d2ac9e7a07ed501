import type { FlowFile, ProcessorStatus, Routes, Step, Work } from '@headrace/sdk';
import type { Vertex } from '../plan/vertex.ts';

/** A step pauses once it has routed this much weight, so that its output moves on while it is still in the CPU's cache. */
const BATCH_WEIGHT = 1024 * 1024;
/** Each FlowFile adds this to its content's weight, which makes a batch of small ones about 250. */
export const FLOW_FILE_WEIGHT = 4096;

type Cursor = Generator<void, void> | AsyncGenerator<void, void>;

const NOTHING: readonly FlowFile[] = [];

/** A vertex at run time: its step, the FlowFiles that wait for it, and how far it has got with them. */
export class Node {
  readonly vertex: Vertex;
  step: Step = {};
  routes: Routes = {};
  successors: Node[] = [];
  /** Downstream nodes have higher ranks, except within a loop. */
  rank = 0;
  /** The nodes that it shares a loop with, itself included, if it is in one. */
  loop: ReadonlySet<Node> | undefined = undefined;

  inbox: FlowFile[] = [];
  /** A call to make ahead of any input: a poll or a flush. */
  task: (() => Work) | undefined = undefined;
  /** Whether its current work came from a task, not from input. */
  isOnTask = false;
  isScheduled = false;
  /** It is not run or polled before this time. */
  restsUntil = 0;
  /** Its input waits until this time. */
  pausedUntil = 0;
  /** What it has routed since it was last resumed. */
  weight = 0;
  /** Whether it has sent a FlowFile round its loop since it was last resumed. */
  hasLooped = false;

  received = 0;
  sent = 0;
  failed = 0;
  dropped = 0;
  milliseconds = 0;

  private taken: readonly FlowFile[] = NOTHING;
  private next = 0;
  private cursor: Cursor | undefined = undefined;

  constructor(vertex: Vertex) {
    this.vertex = vertex;
  }

  get queued(): number {
    return this.inbox.length + this.taken.length - this.next;
  }

  get isBusy(): boolean {
    return this.cursor !== undefined;
  }

  get hasWork(): boolean {
    return this.cursor !== undefined || this.task !== undefined || this.queued > 0;
  }

  get status(): ProcessorStatus {
    const { vertex, received, sent, failed, dropped, queued, milliseconds } = this;
    const type = vertex.role === 'processor' ? vertex.processor.definition!.type : vertex.role;
    return { id: vertex.id, name: vertex.name, type, received, sent, failed, dropped, queued, milliseconds };
  }

  /** Works until it has routed a batch, has nothing to do, or must wait; then it returns a promise. */
  resume(): Promise<unknown> | undefined {
    this.weight = 0;
    this.hasLooped = false;
    if (this.cursor !== undefined) return this.advance(this.cursor);
    const { task, step, routes } = this;
    this.isOnTask = task !== undefined;
    if (task !== undefined) {
      this.task = undefined;
      return this.follow(task());
    }
    if (this.next === this.taken.length) {
      this.taken = this.inbox;
      this.inbox = [];
      this.next = 0;
      this.received += this.taken.length;
    }
    const { taken } = this;
    if (step.transform === undefined) {
      this.taken = NOTHING;
      return this.follow(step.batch!(taken, routes));
    }
    while (this.next < taken.length && this.weight < BATCH_WEIGHT) {
      const work = step.transform(taken[this.next++]!, routes);
      if (work === undefined) continue;
      const waiting = this.follow(work);
      if (waiting !== undefined || this.cursor !== undefined) return waiting;
    }
    if (this.next === taken.length) [this.taken, this.next] = [NOTHING, 0];
    return undefined;
  }

  /** Puts a FlowFile ahead of all that wait, and takes none until `time`. */
  pause(flowFile: FlowFile, time: number): void {
    this.inbox = [flowFile, ...this.taken.slice(this.next), ...this.inbox];
    this.received -= 1 + this.taken.length - this.next;
    [this.taken, this.next] = [NOTHING, 0];
    this.pausedUntil = time;
    this.weight = Infinity;
  }

  /** Forgets a transaction that rolled back. With `keepsStep`, the step works for another one, which goes on. */
  clear(keepsStep: boolean): void {
    const { cursor } = this;
    this.inbox = [];
    [this.taken, this.next] = [NOTHING, 0];
    this.task = this.cursor = undefined;
    this.isScheduled = false;
    this.pausedUntil = 0;
    // Lets the generator's `finally` blocks run. The transaction has failed already, so their errors add nothing.
    (async () => cursor?.return())().catch(() => {});
    if (!keepsStep) this.step.reset?.();
  }

  private follow(work: Work): Promise<unknown> | undefined {
    if (work instanceof Promise) return work;
    // Plain JavaScript steps may return anything, such as the result of their last call.
    if (typeof (work as Partial<Cursor> | undefined)?.next !== 'function') return undefined;
    return this.advance((this.cursor = work as Cursor));
  }

  private advance(cursor: Cursor): Promise<unknown> | undefined {
    for (;;) {
      const before = this.weight;
      const result = cursor.next();
      if (result instanceof Promise) return this.advanceAsync(cursor, result, before);
      if (result.done) return (this.cursor = undefined);
      if (this.shouldPause(before)) return undefined;
    }
  }

  private async advanceAsync(cursor: Cursor, first: Promise<IteratorResult<void>>, weight: number): Promise<void> {
    for (let [result, before] = [await first, weight]; this.cursor === cursor; result = await cursor.next()) {
      if (result.done) this.cursor = undefined;
      if (result.done || this.shouldPause(before)) return;
      before = this.weight;
    }
  }

  /** A yield with nothing routed is long work asking for a breath. */
  private shouldPause(weightBefore: number): boolean {
    return this.weight === weightBefore || this.weight >= BATCH_WEIGHT;
  }
}
