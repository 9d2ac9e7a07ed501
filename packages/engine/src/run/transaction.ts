import {
  COMMIT_PHASES,
  ContentWriter,
  describeError,
  type Content,
  type Logger,
  type Participant,
  type Transaction,
} from '@headrace/sdk';
import { CommitError, type TransactionError } from '../errors.ts';
import { ContentStore, type ContentSettings } from '../storage/content-store.ts';
import { within } from './time.ts';

/** How long a rolled-back step, or a rollback action, gets to finish before the engine goes on without it. */
const GRACE = 5000;

export class RunningTransaction implements Transaction {
  /** Why it must roll back, once it must. */
  failure: TransactionError | undefined;
  private readonly log: Logger;
  private readonly store: ContentStore;
  private readonly participants = new Set<Participant>();
  private readonly locals = new Map<object, unknown>();
  private controller: AbortController | undefined;
  private interrupt: ((failure: TransactionError) => void) | undefined;
  private awaited: Promise<unknown> | undefined;
  private hasEnded = false;

  constructor(content: ContentSettings, log: Logger) {
    this.log = log;
    this.store = new ContentStore(content);
  }

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.failure) this.controller.abort(this.failure);
    return this.controller.signal;
  }

  enlist(participant: Participant): void {
    if (this.hasEnded) void this.undo(participant);
    else this.participants.add(participant);
  }

  local<T>(key: object, create: () => T): T {
    const known = this.locals.get(key);
    if (known !== undefined || this.locals.has(key)) return known as T;
    const value = create();
    this.locals.set(key, value);
    return value;
  }

  newContent(): ContentWriter {
    return new ContentWriter(this.store);
  }

  adoptFile(path: string, descriptor: number, size: number): Content {
    return this.store.adoptFile(path, descriptor, size);
  }

  /** Dooms the transaction. The first cause is the one that counts. */
  fail(failure: TransactionError): void {
    this.failure ??= failure;
    this.interrupt?.(this.failure);
    this.controller?.abort(this.failure);
  }

  /** Waits for a component, but no longer than the transaction lives. */
  guard<T>(promise: Promise<T>): Promise<T> {
    this.awaited = promise;
    return new Promise((resolve, reject) => {
      this.interrupt = reject;
      promise.then(resolve, reject);
      if (this.failure) reject(this.failure);
    });
  }

  /** If it throws, call `rollback`. */
  async commit(): Promise<void> {
    // Looked up afresh each time, since one participant's commit may enlist another.
    for (let due = this.due(); due.length > 0; due = this.due()) {
      for (const participant of due) {
        try {
          const work = participant.commit?.();
          if (work) await this.guard(work);
        } catch (error) {
          throw this.failure ?? new CommitError(participant.phase, error);
        }
        this.participants.delete(participant);
      }
    }
    this.end();
  }

  async rollback(failure: TransactionError): Promise<void> {
    this.fail(failure);
    await within(GRACE, this.awaited).catch(() => {});
    this.hasEnded = true;
    for (const participant of [...this.participants].reverse()) await this.undo(participant);
    this.end();
  }

  private due(): Participant[] {
    const waiting = [...this.participants].reverse();
    const phase = COMMIT_PHASES.find((phase) => waiting.some((participant) => participant.phase === phase));
    return waiting.filter((participant) => participant.phase === phase);
  }

  private async undo(participant: Participant): Promise<void> {
    try {
      await within(GRACE, participant.rollback?.(this.failure));
    } catch (error) {
      this.log.warn(`A rollback action failed: ${describeError(error)}`);
    }
  }

  private end(): void {
    this.hasEnded = true;
    this.participants.clear();
    this.locals.clear();
    this.store.clear();
  }
}
