import type { Template } from '@headrace/expression';
import type { ContentWriter } from './content/content-writer.ts';
import type { FlowFile } from './flow-file.ts';
import type { Logger } from './logger.ts';
import type { ServiceType } from './services/service-type.ts';
import type { Step } from './step.ts';
import type { Transaction } from './transaction.ts';

/**
 * What outside the flow a processor touches. Flow tests mock these, and a dry run skips all but `reads`.
 * `calls` is for effects that we cannot know: scripts, commands, HTTP requests.
 */
export type Effect = 'reads' | 'writes' | 'calls';

/** `once` is a single trigger, as in NiFi; `drain` is `headrace run`; `continuous` runs until it is stopped. */
export type RunMode = 'once' | 'drain' | 'continuous';

/** Text by key. Changes are visible at once, stored when the transaction commits, and undone if it rolls back. */
export interface State {
  get(key: string): string | undefined;
  entries(): Iterable<[string, string]>;
  set(key: string, value: string): void;
  delete(key: string): void;
  clear(): void;
}

/** One of the `count` copies of a flow that run side by side, numbered from 0. */
export interface Share {
  readonly index: number;
  readonly count: number;
}

export interface ComponentContext {
  readonly id: string;
  readonly name: string;
  readonly log: Logger;
  readonly workDirectory: string;
  /** In milliseconds, how long a transaction may go without progress. Work that blocks the thread must keep to it itself. */
  readonly timeout: number;
  /** Something that the host provides, such as its key stores or artifacts; undefined if this host has none. */
  facility<T>(type: ServiceType<T>): T | undefined;
  /** Compiles Expression Language with this component's variables and parameters. Do it once, not per FlowFile. */
  compile(text: string): Template;
  /** The controller services in this component's scope, for scripts that look one up by name. */
  readonly services: readonly ServiceHandle[];
}

export interface ServiceHandle {
  readonly id: string;
  readonly name: string;
  readonly type: string;
  provides(type: ServiceType<unknown>): boolean;
  /** Starts the service if nothing has yet. */
  get(): Promise<unknown>;
}

export interface ProcessorContext extends ComponentContext {
  /** The current transaction. There is one only while the engine is calling a step, not in `create`. */
  readonly transaction: Transaction;
  /** Like the transaction, it is known only while the engine is calling a step. */
  readonly mode: RunMode;
  /** True in a source's first poll of each drain, which takes the data that is there by then. */
  readonly startsDrain: boolean;
  /** False when nothing feeds this processor, which makes it a source. */
  readonly hasInput: boolean;
  /** Which copy of this processor it is. A `shareable` source reads only its part of the data. */
  readonly share: Share;
  /** The effects of all processors that can get this one's output. */
  readonly downstreamEffects: ReadonlySet<Effect>;
  /** False for a relationship that is only auto-terminated: what goes there need not be built or kept. */
  isConnected(relationship: string): boolean;
  /** Whether the relationship is connected straight back to this processor and nowhere else. */
  loopsBack(relationship: string): boolean;
  /** Whether the flow has the engine retry some relationship. Only a `transform` can be retried as a whole. */
  readonly isRetried: boolean;
  /**
   * The running step of the one processor that the relationship leads to, so that two steps can agree to share a pass
   * over the data. Undefined if it leads elsewhere too, or if the engine needs to see each FlowFile in between.
   */
  nextStep(relationship: string): Step | undefined;
  newContent(): ContentWriter;
  /**
   * Opens this component's durable state; call it in `create`. `scope` says what the state describes, such as a
   * directory or a table, so that pointing the component elsewhere starts afresh. It must hold no secret.
   */
  state(scope?: string): Promise<State>;
  /** Adds to a counter. Counters are not rolled back. */
  count(counter: string, amount?: number): void;
  /** Keeps a FlowFile on disk for `headrace parked`, when there is no relationship to fail it to. */
  park(flowFile: FlowFile, cause: unknown): void;
  /** NiFi's yield: this source is not polled for a while, by default its Yield Duration. */
  rest(milliseconds?: number): void;
  /** A listening source has data: poll it now. It may be called at any time. */
  wake(): void;
  /** Tells the engine that slow work is getting on, so that the transaction does not time out. */
  progress(): void;
}
