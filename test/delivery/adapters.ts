import type { Chain, ChainStep } from '@headrace/testing';

type Awaitable<T> = T | Promise<T>;

/** One queue, topic, table or directory, made for one test, and the processor that uses it. */
interface Endpoint {
  /** It feeds the suite through `success`, unless `next` names another relationship. */
  readonly step: ChainStep;
  readonly services?: Chain['services'];
}

export interface SourceEndpoint extends Endpoint {
  /** Processors between the source and the suite, such as a fetch after a listing. Each is fed by `success`. */
  readonly followedBy?: readonly ChainStep[];
  /** Returns once the server has stored the messages. */
  send(messages: readonly string[]): Awaitable<void>;
}

export interface SinkEndpoint extends Endpoint {
  /** The content for a message, if it is not the message itself. `filename` and `message` hold it as attributes. */
  contentOf?(message: string): string;
  /** Every message that a reader of the destination can see now, doubles included. */
  received(): Awaitable<readonly string[]>;
}

/** Messages are distinct, and hold only letters, digits and `-`. A FlowFile may carry several, in any format. */
export interface Adapter<T extends Endpoint> {
  /** Called for each test. Clean up with `onTestFinished`. */
  open(): Awaitable<T>;
  /** Drops every connection, and returns when the server is back with its data. Leave it out if there is no server. */
  restart?(): Promise<void>;
}

export type SourceAdapter = Adapter<SourceEndpoint>;

export interface SinkAdapter extends Adapter<SinkEndpoint> {
  /** A rollback takes its writes back, so the suite also expects no message twice after a failure downstream. */
  readonly rollsBack?: boolean;
}
