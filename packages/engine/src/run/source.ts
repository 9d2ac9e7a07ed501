import type { ProcessorDefinition } from '@headrace/sdk';
import type { Node } from './node.ts';

const SHORTEST_IDLE = 2;
const LONGEST_IDLE = 500;

/** A node that brings data in, and when it may do so next. */
export class Source {
  readonly node: Node;
  /** How many FlowFiles it has brought in, ever. */
  produced = 0;
  /** Whether the current `drain` has polled it. */
  hasFired = false;
  /** Until the first poll of a `drain` has ended. */
  startsDrain = false;
  private scheduledAt: number | undefined;
  private idleUntil = 0;
  private idleFor = 0;
  private wasWoken = false;

  constructor(node: Node) {
    this.node = node;
  }

  get isPort(): boolean {
    return this.node.vertex.role === 'input';
  }

  get traits(): NonNullable<ProcessorDefinition['source']> {
    const { vertex } = this.node;
    return (vertex.role === 'processor' && vertex.processor.definition!.source) || {};
  }

  /** Under `--continuous`: after its schedule, its yield, and the back-off of a source that had nothing. */
  get dueAt(): number {
    this.scheduledAt ??= this.nextRun(undefined);
    return Math.max(this.scheduledAt, this.node.restsUntil, this.wasWoken ? 0 : this.idleUntil);
  }

  wake(): void {
    this.wasWoken = true;
  }

  pollStarts(): void {
    this.hasFired = true;
    this.wasWoken = false;
  }

  pollEnded(hadData: boolean): void {
    const now = Date.now();
    this.startsDrain = false;
    this.scheduledAt = this.nextRun(now);
    this.idleFor = hadData ? 0 : Math.min(Math.max(this.idleFor * 2, SHORTEST_IDLE), LONGEST_IDLE);
    this.idleUntil = now + this.idleFor;
  }

  /** A rolled-back run is owed again, whatever the schedule says. */
  rolledBack(): void {
    this.scheduledAt = this.idleUntil = 0;
    this.hasFired = false;
  }

  private nextRun(last: number | undefined): number {
    const { vertex } = this.node;
    return vertex.role === 'processor' ? vertex.timing.nextRun(last) : 0;
  }
}
