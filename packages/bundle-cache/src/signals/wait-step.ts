import type {
  AtomicMapCache,
  AttributeChanges,
  CacheUpdate,
  FlowFile,
  Holding,
  PerFlowFile,
  ProcessorContext,
  Routes,
  Step,
} from '@headrace/sdk';
import { getAll, keyFor } from '../processors/shared.ts';
import type { Stored } from '../store.ts';
import { Signal, signalIdProperty, type Demand } from './signal.ts';

type Relationship = 'success' | 'wait' | 'expired' | 'failure';

interface WaitSettings {
  readonly id: PerFlowFile<string>;
  readonly target: PerFlowFile<number>;
  readonly counter: PerFlowFile<string> | undefined;
  readonly releases: PerFlowFile<number>;
  readonly groupSize: number;
  readonly expiration: number;
  readonly cache: AtomicMapCache;
  readonly copyMode: 'replace' | 'keeporiginal';
  readonly mode: 'wait' | 'keep';
}

interface Waiter {
  readonly flowFile: FlowFile;
  readonly since: number;
  /** It had expired when it came. One that is held gets a last look at its signal instead. */
  readonly isLate: boolean;
  demand: Demand | undefined;
}

type Taken = readonly [demand: Demand, wanted: number];

const START = 'wait.start.timestamp';
/** Other processes may give the signal, so the cache is polled: at first soon, then ever less often. */
const SHORTEST_PAUSE = 50;
const LONGEST_PAUSE = 1000;
/** However many FlowFiles wait, polling takes no more than this share of the time. */
const POLLING_SHARE = 0.1;

const taking =
  (taken: readonly Taken[]): CacheUpdate =>
  (stored) => {
    const signal = new Signal(stored);
    for (const [demand, wanted] of taken) signal.take(demand, wanted);
    return signal.isSpent ? undefined : signal.toBytes();
  };

export class WaitStep implements Step<Relationship> {
  private readonly settings: WaitSettings;
  private readonly context: ProcessorContext;
  private readonly holds: boolean;
  private readonly waiting = new Map<string, Waiter[]>();
  private wakeAt = Infinity;
  private pause = SHORTEST_PAUSE;

  constructor(settings: WaitSettings, context: ProcessorContext) {
    this.settings = settings;
    this.context = context;
    this.holds = settings.mode === 'keep' || context.loopsBack('wait');
  }

  async batch(flowFiles: readonly FlowFile[], to: Routes<Relationship>): Promise<void> {
    const now = Date.now();
    const newIds: string[] = [];
    for (const flowFile of flowFiles) {
      try {
        const id = keyFor(this.settings.id, flowFile, signalIdProperty.name);
        const start = flowFile.attribute(START) ?? String(now);
        if (!/^[+-]?\d+$/.test(start)) throw new Error(`The attribute ${START} is not a whole number.`);
        const since = Number(start);
        const waiter = { flowFile, since, isLate: now > since + this.settings.expiration, demand: undefined };
        if (this.waiting.get(id)?.push(waiter)) continue;
        this.waiting.set(id, [waiter]);
        newIds.push(id);
      } catch (error) {
        to.failure.penalized(flowFile.withoutAttributes([START]), error);
      }
    }
    this.pause = SHORTEST_PAUSE;
    this.wakeAt = Math.min(this.wakeAt, now + this.pause);
    // Those that join a queue are looked at with it, at the next poll.
    await this.look(newIds, to);
  }

  holding(): Holding | undefined {
    return this.waiting.size > 0 ? { needs: 'signal', wakeAt: this.wakeAt } : undefined;
  }

  async flush(to: Routes<Relationship>): Promise<void> {
    const start = Date.now();
    this.wakeAt = Infinity;
    await this.look([...this.waiting.keys()], to);
    const now = Date.now();
    this.wakeAt = Math.max(Math.min(this.wakeAt, now + this.pause), now + (now - start) / POLLING_SHARE);
    this.pause = Math.min(this.pause * 2, LONGEST_PAUSE);
  }

  reset(): void {
    this.waiting.clear();
  }

  private async look(ids: readonly string[], to: Routes<Relationship>): Promise<void> {
    const { cache } = this.settings;
    const { transaction } = this.context;
    const stored = await getAll(cache, transaction, ids);
    const now = Date.now();
    const updates = new Map<string, CacheUpdate>();
    ids.forEach((id, at) => {
      const taken: Taken[] = [];
      const left = this.decide(this.waiting.get(id)!, stored[at], taken, now, to);
      if (left.length > 0) this.waiting.set(id, left);
      else this.waiting.delete(id);
      if (taken.length > 0) updates.set(id, taking(taken));
    });
    await cache.update(transaction, updates);
  }

  /** Routes the waiters of one signal that can go, notes in `taken` what they use up, and returns the others. */
  private decide(waiters: Waiter[], stored: Stored, taken: Taken[], now: number, to: Routes<Relationship>): Waiter[] {
    const { groupSize, expiration } = this.settings;
    const left: Waiter[] = [];
    let signal: Signal | undefined;
    let fault: unknown;
    try {
      signal = stored?.length ? new Signal(stored) : undefined;
    } catch (error) {
      fault = error;
    }
    for (let start = 0; start < waiters.length; start += groupSize) {
      const group = waiters.slice(start, start + groupSize);
      let counts: AttributeChanges | undefined;
      const leaving = ({ flowFile }: Waiter, since?: number): FlowFile =>
        (signal ? this.withSignal(flowFile, signal, counts) : flowFile).withValues([START], [since]);
      const candidates: Waiter[] = [];
      for (const waiter of group) {
        try {
          if (fault) throw fault;
          if (signal && candidates.length === 0 && !waiter.isLate) waiter.demand ??= this.demandOf(waiter.flowFile);
          if (waiter.isLate) to.expired(leaving(waiter));
          else candidates.push(waiter);
        } catch (error) {
          to.failure.penalized(leaving(waiter), error);
        }
      }
      const demand = candidates[0]?.demand;
      let passing = 0;
      if (demand && signal?.allows(demand)) {
        counts = signal.countAttributes();
        passing = signal.take(demand, candidates.length);
        if (demand.releases > 0) taken.push([demand, candidates.length]);
      }
      candidates.forEach((waiter, at) => {
        if (at < passing) return to.success(leaving(waiter));
        if (now > waiter.since + expiration) return to.expired(leaving(waiter));
        if (!this.holds) return to.wait(leaving(waiter, waiter.since));
        left.push(waiter);
        this.wakeAt = Math.min(this.wakeAt, waiter.since + expiration + 1);
      });
      if (passing > 0 && demand!.releases > 0 && signal!.isSpent) signal = undefined;
    }
    return left;
  }

  private demandOf(flowFile: FlowFile): Demand {
    const { counter, target, releases } = this.settings;
    const demand = { counter: counter?.(flowFile) ?? '', target: target(flowFile), releases: releases(flowFile) };
    if (demand.target === 0 && demand.releases > 0) throw new Error('"Target Signal Count" is 0 for this FlowFile.');
    return demand;
  }

  private withSignal(flowFile: FlowFile, signal: Signal, counts = signal.countAttributes()): FlowFile {
    const replaces = this.settings.copyMode === 'replace';
    const copied = [...signal.attributes].filter(([name]) => replaces || flowFile.attribute(name) === undefined);
    return flowFile.withAttributes({ ...Object.fromEntries(copied), ...counts });
  }
}
