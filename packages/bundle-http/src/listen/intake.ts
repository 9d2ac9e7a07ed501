import { describeError, type FlowFile, type ProcessorContext, type Route } from '@headrace/sdk';
import { Refusal, type Caller } from './caller.ts';
import { Spool } from './spool.ts';

/** Reads a request whole. It throws a `Refusal` for one that is at fault. */
export type Decode = (spool: Spool) => Promise<readonly FlowFile[]>;

interface Arrival {
  readonly caller: Caller;
  readonly flowFiles: readonly FlowFile[];
  readonly spool: Spool;
  wasRolledBack: boolean;
}

const STOPPING = 'The listener is stopping.';

/**
 * The requests of one listener, from their arrival to the end of their transaction. All that wait share one. If it
 * rolls back, each gets another to itself, so that only a request that fails alone is refused.
 */
export class Intake {
  private readonly context: ProcessorContext;
  private readonly capacity: number;
  private readonly onCommit: ((caller: Caller) => void) | undefined;
  private fresh: Arrival[] = [];
  private retries: Arrival[] = [];
  /** Those that are still being read, and those in a transaction, included. */
  private count = 0;
  private isClosed = false;

  constructor(context: ProcessorContext, capacity: number, onCommit?: (caller: Caller) => void) {
    this.context = context;
    this.capacity = capacity;
    this.onCommit = onCommit;
  }

  async admit(caller: Caller, decode: Decode): Promise<void> {
    if (this.count >= this.capacity) return caller.refuse(503, 'Too many requests are waiting.');
    this.count++;
    const spool = new Spool(this.context.workDirectory);
    try {
      const flowFiles = await decode(spool);
      if (this.isClosed) throw new Refusal(503, STOPPING);
      // Once the other sockets have had their turn, so that requests that came together go together.
      if (this.fresh.push({ caller, flowFiles, spool, wasRolledBack: false }) === 1)
        setImmediate(() => this.context.wake());
    } catch (error) {
      this.release(spool);
      if (error instanceof Refusal) return caller.refuse(error.status, describeError(error));
      this.context.log.error(`A request could not be taken in: ${describeError(error)}`);
      caller.refuse(500, 'The request could not be taken in.');
    }
  }

  poll(to: Route): void {
    const arrivals = this.retries.length > 0 ? this.retries.splice(0, 1) : this.fresh.splice(0);
    if (this.retries.length + this.fresh.length > 0) this.context.wake();
    if (arrivals.length === 0) return;
    const taken = this.taken();
    for (const arrival of arrivals) {
      taken.push(arrival);
      // One whose client was told of a failure must not take effect after all.
      if (!arrival.caller.isAnswered) for (const flowFile of arrival.flowFiles) to(flowFile);
    }
  }

  close(): void {
    this.isClosed = true;
    for (const arrival of [...this.retries.splice(0), ...this.fresh.splice(0)]) this.giveUp(arrival, STOPPING);
  }

  /** The requests in the current transaction. A merge may poll more than once for them. */
  private taken(): Arrival[] {
    const { transaction } = this.context;
    return transaction.local(this, () => {
      const taken: Arrival[] = [];
      transaction.enlist({
        phase: 'acknowledge',
        commit: () => {
          for (const { caller, spool } of taken) {
            this.onCommit?.(caller);
            this.release(spool);
          }
        },
        rollback: () => {
          for (const arrival of taken) {
            const isLast = taken.length === 1 || arrival.wasRolledBack || arrival.caller.isAnswered;
            arrival.wasRolledBack = true;
            if (isLast) this.giveUp(arrival, 'The request could not be processed.');
            else this.retries.push(arrival);
          }
          this.context.wake();
        },
      });
      return taken;
    });
  }

  private giveUp({ caller, spool }: Arrival, message: string): void {
    caller.refuse(503, message);
    this.release(spool);
  }

  private release(spool: Spool): void {
    this.count--;
    spool.release();
  }
}
