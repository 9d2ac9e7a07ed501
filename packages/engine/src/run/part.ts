import type { Logger, ProcessorStatus } from '@headrace/sdk';
import { AbortedError, ComponentError, TransactionError, UsageError } from '../errors.ts';
import type { RunOptions } from '../options.ts';
import { isSource } from '../plan/vertex.ts';
import type { ContentSettings } from '../storage/content-store.ts';
import type { Node } from './node.ts';
import { Pass, type PassSettings } from './pass.ts';
import { Reach } from './reach.ts';
import { TriggerResult } from './result.ts';
import type { Scheduler } from './scheduler.ts';
import type { Source } from './source.ts';
import { workBetween } from './status.ts';
import { onAbort } from './time.ts';
import { RunningTransaction } from './transaction.ts';

export interface Totals {
  committed: number;
  rolledBack: number;
  read: number;
  output: number;
  parked: number;
  setAside: number;
}

export interface PartSetup {
  /** By rank. */
  readonly nodes: readonly Node[];
  readonly sources: readonly Source[];
  readonly scheduler: Scheduler;
  readonly content: ContentSettings;
  readonly totals: Totals;
  readonly log: Logger;
  readonly onTransaction: RunOptions['onTransaction'];
}

/** Nodes that run their transactions together, one transaction at a time. */
export class Part {
  readonly sources: readonly Source[];
  readonly scheduler: Scheduler;
  readonly reach = new Reach();
  private readonly setup: PartSetup;
  private holdingNodes: readonly Node[] | undefined;
  private current: Pass | undefined;
  private result: TriggerResult | undefined;
  private ended: Promise<void> = Promise.resolve();

  constructor(setup: PartSetup) {
    this.setup = setup;
    this.sources = setup.sources;
    this.scheduler = setup.scheduler;
  }

  get mayHold(): readonly Node[] {
    return (this.holdingNodes ??= this.setup.nodes.filter(({ step }) => step.holding !== undefined));
  }

  get pass(): Pass {
    if (!this.current)
      throw new UsageError('There is no transaction now. There is one only while the engine calls a step.');
    return this.current;
  }

  /** Starts a transaction, and lets `feed` move data through it. It rolls back and rejects if that fails. */
  async transact(
    settings: PassSettings,
    signal: AbortSignal | undefined,
    feed: (pass: Pass) => Promise<void>,
  ): Promise<TriggerResult> {
    const { within } = settings;
    if (this.current !== within)
      throw new UsageError('The last transaction is still open. Await its acknowledge() or abort() first.');
    const { content, log, totals } = this.setup;
    const transaction = new RunningTransaction(content, log);
    const pass = (this.current = new Pass(this, transaction, settings));
    let markEnded = (): void => {};
    if (!within) this.ended = new Promise((resolve) => (markEnded = resolve));
    const report = this.startReport(pass);
    const end = (): void => {
      [this.current, this.result] = [within, undefined];
      markEnded();
      report?.();
    };
    const rollback = async (failure: TransactionError): Promise<void> => {
      transaction.fail(failure);
      this.scheduler.alarm.ring();
      await transaction.rollback(failure);
      this.scheduler.clear();
      for (const node of this.setup.nodes) node.clear(within !== undefined && isSource(node.vertex));
      for (const source of pass.contributors) source.rolledBack();
      totals.rolledBack++;
      end();
    };
    const attempt = async (work: () => Promise<void>): Promise<void> => {
      try {
        if (transaction.failure) throw transaction.failure;
        await pass.watched(work);
      } catch (error) {
        const failure = error instanceof TransactionError ? error : new ComponentError('The flow', error);
        await rollback(failure);
        throw failure;
      }
    };
    const commit = async (): Promise<void> => {
      await attempt(() => transaction.commit());
      if (pass.read > 0) totals.committed++;
      totals.read += pass.read;
      totals.parked += pass.parked;
      totals.setAside += pass.setAside;
      for (const { length } of pass.outputs.values()) totals.output += length;
      end();
    };

    const listeners = [
      onAbort(signal, () => transaction.fail(new AbortedError(signal?.reason))),
      onAbort(settings.stop, this.scheduler.alarm.ring),
    ];
    try {
      await attempt(() => feed(pass));
    } finally {
      for (const stopListening of listeners) stopListening();
    }
    return (this.result = new TriggerResult(pass.read, pass.outputs, { commit, rollback }));
  }

  /** The status of its processors, upstream first. */
  get processors(): ProcessorStatus[] {
    return this.setup.nodes.filter(({ vertex }) => vertex.role === 'processor').map((node) => node.status);
  }

  private startReport(pass: Pass): (() => void) | undefined {
    const { onTransaction } = this.setup;
    if (!onTransaction) return undefined;
    const [startedAt, before] = [performance.now(), this.processors];
    return () => {
      const { failure } = pass.transaction;
      if (pass.read === 0 && !failure) return;
      onTransaction({
        startedAt: performance.timeOrigin + startedAt,
        milliseconds: performance.now() - startedAt,
        read: pass.read,
        failure,
        processors: workBetween(before, this.processors),
      });
    };
  }

  /** Whether a drain must poll this source again. */
  async hasMore({ hasFired, isPort, node }: Source): Promise<boolean> {
    try {
      return (!hasFired && !isPort) || ((await node.step.hasMore?.()) ?? false);
    } catch (error) {
      throw new ComponentError(node.vertex.name, error);
    }
  }

  async waitOutRest({ node }: Source, transaction: RunningTransaction): Promise<void> {
    while (node.restsUntil > Date.now()) await transaction.guard(this.scheduler.alarm.sleepUntil(node.restsUntil));
  }

  /** Rolls back a transaction that is running or unacknowledged, and waits for one that is committing. */
  async interrupt(): Promise<void> {
    if (!this.result) this.current?.transaction.fail(new AbortedError());
    await this.result?.abort();
    await this.ended;
  }
}
