import type { ContentWriter } from './content/content-writer.ts';
import type { Content } from './content/content.ts';

/**
 * The order of a commit. Within a phase, the last to enlist goes first.
 * - `deliver`: sinks make their writes durable.
 * - `deliver-last`: a sink whose commit also acknowledges a source, such as a Kafka transaction.
 * - `record`: state, cache writes and signals.
 * - `acknowledge`: sources acknowledge or delete.
 */
export const COMMIT_PHASES = ['deliver', 'deliver-last', 'record', 'acknowledge'] as const;

export type CommitPhase = (typeof COMMIT_PHASES)[number];

export interface Participant {
  readonly phase: CommitPhase;
  /** If it throws, the commit stops, and this and every later participant is rolled back. */
  commit?(): void | Promise<void>;
  /** Called unless this participant's `commit` succeeded. */
  rollback?(cause: unknown): void | Promise<void>;
}

/** One run of the flow, from reading a source to acknowledging it. All steps of the run share it. */
export interface Transaction {
  /** Aborts on timeout, cancellation and rollback. Pass it to anything that waits. */
  readonly signal: AbortSignal;
  enlist(participant: Participant): void;
  /** The value that `key` has in this transaction; `create` makes it on first use. A good place to enlist once. */
  local<T>(key: object, create: () => T): T;
  newContent(): ContentWriter;
  /**
   * The first `size` bytes of an open file as content. A small file is read at once; a large one is read in place.
   * The transaction takes over the descriptor and closes it.
   */
  adoptFile(path: string, descriptor: number, size: number): Content;
}
