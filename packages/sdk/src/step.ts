import type { FlowFile } from './flow-file.ts';

/**
 * Sends a FlowFile to a relationship. It never throws.
 * With a `cause`, the engine logs it and puts it in the attribute `headrace.failure`; and if the cause is a
 * `DataLossError` and the relationship is auto-terminated, it parks the FlowFile.
 */
export interface Route {
  (flowFile: FlowFile, cause?: unknown): void;
  /** The same, but the next processor gets it only after this one's Penalty Duration. */
  penalized(flowFile: FlowFile, cause?: unknown): void;
}

/** The same object for a step's whole life. */
export type Routes<Relationship extends string = string> = Readonly<Record<Relationship, Route>>;

/**
 * What a step's methods return: nothing when they are done, a promise, or a generator. Each `yield` lets the engine
 * move what was routed so far downstream, and answer signals: yield after each FlowFile of many, and about every
 * 50 ms of long work. What was routed before a `yield` cannot be taken back.
 * Throwing rolls the whole transaction back; for one bad FlowFile, route to `failure` instead.
 */
export type Work = void | Promise<void> | Generator<void, void> | AsyncGenerator<void, void>;

export type Transform<Relationship extends string = string> = (flowFile: FlowFile, to: Routes<Relationship>) => Work;

/** Why a step still holds FlowFiles. The engine asks only when nothing else can move. */
export interface Holding {
  /**
   * - `flush`: only to be told to finish, like a sink with writes under way.
   * - `room`: it could finish, but would take more input that is at hand, like a bin above its minimum.
   * - `input`: it cannot finish without more. The engine pulls from the sources upstream, while any has more.
   * - `signal`: it waits for an event, and will give up by itself. The engine pulls from all sources, and wakes it.
   */
  readonly needs: 'flush' | 'room' | 'input' | 'signal';
  /** When to call `flush` with `woken`, in epoch milliseconds. */
  readonly wakeAt?: number;
}

/**
 * - `woken`: `wakeAt` has passed, or other steps have run since a step that needs a `signal` last looked.
 * - `drained`: no more input is at hand. Release what may go.
 * - `final`: no more input will come in this transaction. Release or fail everything.
 */
export type FlushReason = 'woken' | 'drained' | 'final';

/**
 * A running processor. The engine calls one method at a time, and lets its work finish before the next.
 * A source has `poll`; a processor with input has `transform` or `batch`; one that may be either has both.
 * An input that is routed nowhere counts as dropped on purpose.
 */
export interface Step<Relationship extends string = string> {
  /** Brings in one batch, and returns soon if there is none. Acknowledge it through the transaction. */
  poll?(to: Routes<Relationship>): Work;
  /**
   * Whether data that was there at the first poll is still unread. `headrace run` polls until it is false, so a
   * source without this method fires once.
   */
  hasMore?(): boolean | Promise<boolean>;

  transform?(flowFile: FlowFile, to: Routes<Relationship>): Work;
  /** Takes whatever has arrived, in order. Where a batch ends means nothing. */
  batch?(flowFiles: readonly FlowFile[], to: Routes<Relationship>): Work;

  /** Undefined when the step holds nothing. A transaction commits only when no step holds anything. */
  holding?(): Holding | undefined;
  flush?(to: Routes<Relationship>, reason: FlushReason): Work;
  /** The transaction rolled back: forget what is held. */
  reset?(): void;

  /** Called once, after the last transaction has ended and before services close. */
  close?(): void | Promise<void>;
}
