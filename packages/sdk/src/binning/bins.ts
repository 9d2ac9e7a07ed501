import type { FlushReason, Holding } from '../step.ts';
import type { Bin, CloseReason } from './bin.ts';

export interface ClosedBin<B extends Bin> {
  readonly bin: B;
  readonly reason: CloseReason;
}

/** Ages are looked at after this many FlowFiles, and this many bins may be open beyond the limit while data flows. */
const STRIDE = 1000;
/** A bin that has enough, and has turned away more FlowFiles than this in a row, is as full as it will get. */
const PATIENCE = 5;

const NONE: readonly never[] = [];

/**
 * The open bins of a merging step, and the rules for when they close. Nothing here depends on where the engine's
 * batches end. The step takes each bin from `closed` and merges it, and passes `holding`, `flush` and `reset` on.
 */
export class Bins<B extends Bin> {
  readonly closed: ClosedBin<B>[] = [];
  private readonly maxBins: number;
  private readonly maxAge: number;
  /** Oldest first. */
  private readonly open = new Set<B>();
  private readonly groups = new Map<string | undefined, B[]>();
  private sinceSweep = 0;
  private closedLately = false;

  constructor(maxBins: number, maxAge = Infinity) {
    this.maxBins = maxBins;
    this.maxAge = maxAge;
  }

  get count(): number {
    return this.open.size;
  }

  /** The group's open bins, oldest first. A FlowFile goes into the first that takes it. */
  of(group: string | undefined): readonly B[] {
    return this.groups.get(group) ?? NONE;
  }

  add(bin: B): B {
    if (this.open.size >= this.maxBins + STRIDE) this.close(this.oldest()!, 'BIN_MANAGER_FULL');
    this.open.add(bin);
    this.groups.set(bin.group, [...this.of(bin.group), bin]);
    return bin;
  }

  /** Call it after putting something into a bin. */
  grew(bin: B): void {
    bin.refusals = 0;
    const { fullness } = bin;
    if (fullness !== undefined) this.close(bin, fullness);
    if (++this.sinceSweep >= STRIDE) this.sweep();
  }

  close(bin: B, reason: CloseReason): void {
    this.open.delete(bin);
    const others = this.of(bin.group).filter((other) => other !== bin);
    if (others.length > 0) this.groups.set(bin.group, others);
    else this.groups.delete(bin.group);
    this.closed.push({ bin, reason });
    this.closedLately = true;
  }

  holding(): Holding | undefined {
    const oldest = this.oldest();
    if (oldest === undefined) return undefined;
    const needs = this.open.size > this.maxBins || [...this.open].some((bin) => bin.hasEnough) ? 'room' : 'input';
    return this.maxAge === Infinity ? { needs } : { needs, wakeAt: oldest.openedAt + this.maxAge };
  }

  flush(reason: FlushReason): void {
    this.sweep();
    if (reason === 'woken') return;
    if (!this.closedLately && this.open.size > this.maxBins) this.close(this.oldest()!, 'BIN_MANAGER_FULL');
    for (const bin of this.open) if (bin.hasEnough) this.close(bin, 'MIN_THRESHOLDS_REACHED');
    for (const bin of this.open) {
      if (this.open.size > this.maxBins) this.close(bin, 'BIN_MANAGER_FULL');
      else if (reason === 'final') this.close(bin, 'TIMEOUT');
    }
    this.closedLately = false;
  }

  reset(): void {
    this.open.clear();
    this.groups.clear();
    this.closed.length = this.sinceSweep = 0;
    this.closedLately = false;
  }

  private oldest(): B | undefined {
    return this.open.values().next().value;
  }

  private sweep(): void {
    this.sinceSweep = 0;
    const now = Date.now();
    for (const bin of this.open) {
      if (bin.hasEnough && bin.refusals > PATIENCE) this.close(bin, 'MIN_THRESHOLDS_REACHED');
      else if (now - bin.openedAt >= this.maxAge) this.close(bin, 'TIMEOUT');
    }
  }
}
