import type { FlowFile, Work } from '@headrace/sdk';
import { ComponentError, TransactionError } from '../errors.ts';
import type { Node } from './node.ts';
import { Alarm } from './time.ts';
import type { RunningTransaction } from './transaction.ts';

/** Timers, signals and what steps have under way in the background get their turn this often, in milliseconds. */
const BREATH_INTERVAL = 2;

export interface Delayed {
  readonly due: number;
  readonly node: Node;
  readonly flowFile: FlowFile;
  readonly expiresAt: number;
}

/** Moves FlowFiles depth first: it always runs the node furthest downstream that has work, so queues stay short. */
export class Scheduler {
  readonly alarm = new Alarm();
  delayed: Delayed[] = [];
  /** Goes up whenever the flow gets on. Going round a loop again is not getting on. */
  progress = 0;
  /** Goes up whenever a node runs. */
  turns = 0;
  running: Node | undefined;
  /** Lowest rank first. */
  private ready: Node[] = [];
  private nextBreath = 0;

  /** Has a node make one call, and moves all that follows from it. */
  perform(transaction: RunningTransaction, node: Node, task: () => Work): Promise<void> {
    node.task = task;
    this.schedule(node);
    return this.drain(transaction);
  }

  async drain(transaction: RunningTransaction): Promise<void> {
    let now = performance.now();
    for (let node = this.ready.pop(); node !== undefined; node = this.ready.pop()) {
      node.isScheduled = false;
      this.running = node;
      while (node.pausedUntil > 0 && !node.isBusy && node.pausedUntil > Date.now()) {
        await transaction.guard(this.alarm.sleepUntil(node.pausedUntil));
        now = performance.now();
      }
      try {
        const waiting = node.resume();
        if (waiting !== undefined) await transaction.guard(waiting);
      } catch (error) {
        throw (
          transaction.failure ??
          (error instanceof TransactionError ? error : new ComponentError(node.vertex.name, error))
        );
      }
      this.turns++;
      if (!node.hasLooped || node.isBusy) this.progress++;
      if (node.hasWork) this.schedule(node);
      for (const successor of node.successors) if (successor.inbox.length > 0) this.schedule(successor);

      const started = now;
      now = performance.now();
      node.milliseconds += now - started;
      if (now >= this.nextBreath) {
        if (this.nextBreath > 0) await new Promise((resolve) => setImmediate(resolve));
        now = performance.now();
        this.nextBreath = now + BREATH_INTERVAL;
      }
      if (transaction.failure) throw transaction.failure;
    }
    this.running = undefined;
  }

  /** Queues the delayed FlowFiles whose time has come, and says whether there were any. */
  releaseDue(): boolean {
    if (this.delayed.length === 0) return false;
    const now = Date.now();
    const before = this.delayed;
    this.delayed = before.filter(({ due }) => due > now);
    for (const { due, node, flowFile, expiresAt } of before) {
      if (due > now) continue;
      if (expiresAt <= now) node.dropped++;
      else this.put(node, flowFile);
    }
    return this.delayed.length < before.length;
  }

  put(node: Node, flowFile: FlowFile): void {
    node.inbox.push(flowFile);
    this.schedule(node);
  }

  clear(): void {
    this.ready = [];
    this.delayed = [];
    this.running = undefined;
    this.alarm.ring();
  }

  private schedule(node: Node): void {
    if (node.isScheduled) return;
    node.isScheduled = true;
    const { ready } = this;
    let index = ready.length;
    for (; index > 0 && ready[index - 1]!.rank > node.rank; index--) ready[index] = ready[index - 1]!;
    ready[index] = node;
  }
}
