import { FlowFileSpool, type FlowFile, type FlushReason, type Holding, type RunMode } from '@headrace/sdk';
import { AbortedError, ComponentError, TimeoutError } from '../errors.ts';
import type { Thresholds } from '../options.ts';
import type { Node } from './node.ts';
import type { Part } from './part.ts';
import type { Source } from './source.ts';
import type { RunningTransaction } from './transaction.ts';

export interface PassSettings {
  readonly mode: RunMode;
  readonly thresholds: Thresholds;
  readonly timeout: number;
  /** Once it aborts, no more data is taken in. */
  readonly stop?: AbortSignal;
  /** The open transaction that took this one's data from the sources, and will acknowledge it. */
  readonly within?: Pass;
}

/** A FlowFile as a source routed it. */
export interface Arrival {
  readonly node: Node;
  readonly relationship: string;
  readonly flowFile: FlowFile;
  readonly cause: unknown;
}

interface Holder extends Holding {
  readonly node: Node;
}

/** One transaction's data moving through the flow: polling sources, and settling the steps that hold FlowFiles. */
export class Pass {
  readonly transaction: RunningTransaction;
  readonly settings: PassSettings;
  readonly outputs = new Map<string, FlowFileSpool>();
  /** The sources that it took data from. */
  readonly contributors = new Set<Source>();
  read = 0;
  parked = 0;
  setAside = 0;
  /** While this is set, what the sources route is put here and goes no further. */
  withheld: Arrival[] | undefined;
  private bytes = 0;
  private readonly part: Part;
  private readonly startedAt = Date.now();
  /** In `once` mode, the sources that had nothing when they were last polled. */
  private readonly exhausted = new Set<Source>();
  /** The scheduler's turn at which each holder was last flushed. */
  private readonly flushedAt = new Map<Node, number>();
  private isWaitingForBin = false;

  constructor(part: Part, transaction: RunningTransaction, settings: PassSettings) {
    this.part = part;
    this.transaction = transaction;
    this.settings = settings;
  }

  meter(flowFile: FlowFile): void {
    this.read++;
    if (this.settings.thresholds.bytes !== undefined) this.bytes += flowFile.size;
  }

  output(port: string, flowFiles: readonly FlowFile[]): void {
    const spool = this.outputs.get(port) ?? new FlowFileSpool(() => this.transaction.newContent());
    this.outputs.set(port, spool);
    for (const flowFile of flowFiles) spool.push(flowFile);
  }

  /** Returns when no FlowFile is left in the flow. */
  async run(sources: readonly Source[]): Promise<void> {
    await this.pollEach(sources);
    await this.settle();
  }

  /** Polls the sources, and returns what they bring in without sending it on. */
  async withhold(sources: readonly Source[]): Promise<Arrival[]> {
    const arrivals = (this.withheld = []);
    await this.pollEach(sources);
    this.withheld = undefined;
    return arrivals;
  }

  /** Does `work`, and fails the transaction if the flow makes no progress meanwhile. */
  async watched<T>(work: () => Promise<T>): Promise<T> {
    const { scheduler } = this.part;
    const { timeout } = this.settings;
    const measure = (): number =>
      scheduler.progress + (scheduler.running?.hasLooped === false ? scheduler.running.weight : 0);
    let [seen, seenAt] = [NaN, 0];
    const check = (): void => {
      if (seen !== measure() || this.isWaitingForBin) [seen, seenAt] = [measure(), Date.now()];
      else if (Date.now() - seenAt >= timeout) this.transaction.fail(new TimeoutError(timeout, this.activity()));
    };
    const watchdog = setInterval(check, Math.min(timeout / 10, 1000));
    try {
      return await work();
    } finally {
      clearInterval(watchdog);
    }
  }

  private activity(): string {
    const { running, delayed } = this.part.scheduler;
    const node = running ?? delayed[0]?.node ?? this.holders()[0]?.node;
    return node ? `"${node.vertex.name}"` : 'the commit';
  }

  private get inputDeadline(): number {
    // Generators never run dry, so a starved merge must not pull for ever.
    const { thresholds, mode, timeout } = this.settings;
    return this.startedAt + (thresholds.milliseconds ?? (mode === 'once' ? timeout : Infinity));
  }

  private get takesInput(): boolean {
    const { flowFiles = Infinity, bytes = Infinity } = this.settings.thresholds;
    return (
      !this.settings.stop?.aborted && this.read < flowFiles && this.bytes < bytes && Date.now() < this.inputDeadline
    );
  }

  private async pollEach(sources: readonly Source[]): Promise<void> {
    if (this.settings.mode === 'drain')
      for (const source of sources) await this.part.waitOutRest(source, this.transaction);
    for (const source of sources) {
      // Ports are never skipped, and the first source always runs, so that every transaction gets on.
      if (source.isPort || this.read === 0 || this.takesInput) await this.poll(source);
    }
  }

  private async poll(source: Source): Promise<void> {
    const { node } = source;
    const before = this.read;
    source.pollStarts();
    this.contributors.add(source);
    await this.part.scheduler.perform(this.transaction, node, () => node.step.poll!(node.routes));
    source.pollEnded(this.read > before);
    if (this.read === before) this.exhausted.add(source);
  }

  private holders(): Holder[] {
    const holders: Holder[] = [];
    for (const node of this.part.mayHold) {
      const holding = node.step.holding!();
      if (holding) holders.push({ ...holding, node });
    }
    return holders;
  }

  private async settle(): Promise<void> {
    const { scheduler } = this.part;
    for (;;) {
      if (scheduler.releaseDue()) await scheduler.drain(this.transaction);
      const holders = this.holders();
      if (holders.length === 0 && scheduler.delayed.length === 0) return;
      if (!(await this.advance(holders))) await this.wait(holders);
    }
  }

  /** Does the one most useful thing for the steps that hold FlowFiles. False if there is nothing to do but wait. */
  private async advance(holders: readonly Holder[]): Promise<boolean> {
    const { scheduler, reach } = this.part;
    const now = Date.now();
    const woken = holders.find(({ wakeAt = Infinity }) => wakeAt <= now);
    if (woken) return this.flush(woken, 'woken');
    if (await this.pull(holders)) return true;

    const delayedAt = new Set(scheduler.delayed.map(({ node }) => node));
    const isFree = ({ node }: Holder, blockers: readonly Holder[]): boolean =>
      !blockers.some((other) => reach.waitsFor(node, other.node)) &&
      ![...delayedAt].some((other) => other === node || reach.waitsFor(node, other));
    const finishing = holders.find(({ needs }) => needs === 'flush');
    if (finishing) return this.flush(finishing, 'drained');
    const signalled = holders.find(
      ({ needs, node }) => needs === 'signal' && this.flushedAt.get(node) !== scheduler.turns,
    );
    if (signalled) return this.look(signalled, holders);

    const active = holders.filter(({ needs }) => needs !== 'signal');
    const closable = active.find(
      (holder) => holder.needs === 'room' && isFree(holder, isPort(holder) ? holders : active),
    );
    if (closable) return this.flush(closable, 'drained');

    const starved = holders.find(
      (holder) => holder.needs === 'input' && isFree(holder, holders) && !this.expectsInput(holder),
    );
    if (!starved) return false;
    if (this.settings.stop?.aborted && [...this.contributors].every(({ traits }) => traits.replays !== false)) {
      throw new AbortedError(); // Better to read it again than to cut a bin short.
    }
    return this.flush(starved, 'final');
  }

  private async flush({ node }: Holder, reason: FlushReason): Promise<true> {
    const { scheduler } = this.part;
    const [progress, moved] = [scheduler.progress, node.sent + node.dropped];
    await scheduler.perform(this.transaction, node, () => node.step.flush!(node.routes, reason));
    if (node.sent + node.dropped === moved) scheduler.progress = progress;
    this.flushedAt.set(node, scheduler.turns);
    if (reason === 'final' && node.sent + node.dropped === moved && node.step.holding!()?.needs === 'input') {
      throw new ComponentError(node.vertex.name, new Error('It still holds FlowFiles, and no more input will come.'));
    }
    return true;
  }

  /** Lets a waiting step look for its signal. A look that finds nothing is no reason for the others to look again. */
  private async look(holder: Holder, holders: readonly Holder[]): Promise<true> {
    const { scheduler } = this.part;
    const before = scheduler.turns;
    const upToDate = holders.filter(({ node }) => this.flushedAt.get(node) === before);
    const sent = holder.node.sent;
    await this.flush(holder, 'woken');
    if (holder.node.sent === sent) for (const { node } of upToDate) this.flushedAt.set(node, scheduler.turns);
    return true;
  }

  private sourcesFor({ needs, node }: Holder): readonly Source[] {
    if (needs === 'flush' || node.vertex.role === 'entry' || node.vertex.role === 'exit') return [];
    if (needs === 'signal') return this.part.sources;
    const takesAll = needs === 'input' || this.settings.mode === 'drain';
    return this.part.sources.filter(
      (source) => (takesAll || source.isPort) && this.part.reach.feeds(source.node, node),
    );
  }

  private expectsInput(holder: Holder): boolean {
    return this.settings.mode === 'continuous' && this.takesInput && this.sourcesFor(holder).length > 0;
  }

  /** Polls once more each source that a holder wants and that may have data. */
  private async pull(holders: readonly Holder[]): Promise<boolean> {
    let hasPolled = false;
    for (const source of new Set(holders.flatMap((holder) => this.sourcesFor(holder)))) {
      if (!this.takesInput || !(await this.mayHaveData(source))) continue;
      await this.part.waitOutRest(source, this.transaction);
      const { progress } = this.part.scheduler;
      const before = this.read;
      await this.poll(source);
      if (this.read === before) this.part.scheduler.progress = progress;
      hasPolled = true;
    }
    return hasPolled;
  }

  private async mayHaveData(source: Source): Promise<boolean> {
    const { mode } = this.settings;
    if (source.isPort || mode === 'drain') return this.transaction.guard(this.part.hasMore(source));
    return mode === 'continuous'
      ? source.dueAt <= Date.now()
      : !this.exhausted.has(source) && source.node.restsUntil <= Date.now();
  }

  private async wait(holders: readonly Holder[]): Promise<void> {
    const { scheduler } = this.part;
    if (this.settings.stop?.aborted) throw new AbortedError();
    const listens = this.settings.mode === 'continuous' && this.takesInput;
    const sources = listens ? holders.flatMap((holder) => this.sourcesFor(holder)) : [];
    const times = [
      scheduler.delayed.reduce((soonest, { due }) => Math.min(soonest, due), Infinity),
      ...holders.map(({ wakeAt = Infinity }) => wakeAt),
      ...sources.flatMap((source) => (source.isPort ? [] : source.dueAt)),
      listens ? this.inputDeadline : Infinity,
    ];
    // A bin that will close by its age or by a threshold is not stuck, however long that takes.
    this.isWaitingForBin = holders.some(
      ({ needs, wakeAt = this.inputDeadline }) => needs === 'input' && listens && wakeAt < Infinity,
    );
    await this.transaction.guard(scheduler.alarm.sleepUntil(Math.min(...times)));
    this.isWaitingForBin = false;
  }
}

const isPort = ({ node }: Holder): boolean => node.vertex.role !== 'processor';
