import { AtomicMapCache, property, type AttributeChanges } from '@headrace/sdk';
import type { Stored } from '../store.ts';

export const signalIdProperty = property.text('Release Signal Identifier', {
  description: "The signal's key in the cache.",
  formerly: 'release-signal-id',
  required: true,
  expressions: 'flowfile',
});

export const signalCacheProperty = property.service('Distributed Cache Service', AtomicMapCache, {
  description: 'The cache that holds the signals.',
  formerly: 'distributed-cache-service',
  required: true,
});

/** What a FlowFile waits for. */
export interface Demand {
  /** Empty for the sum of all counters. */
  readonly counter: string;
  readonly target: number;
  /** How many FlowFiles pass each time that the target is reached. With 0, all do, and the count stays. */
  readonly releases: number;
}

/** The counter that offsets the sum by what has been used up. */
const CONSUMED = 'consumed';

interface Written {
  readonly counts?: Record<string, number>;
  readonly attributes?: Record<string, string>;
  readonly releasableCount?: number;
}

/** The counters under one key. In the cache it is the JSON that NiFi uses, so the two can signal each other. */
export class Signal {
  readonly counts: Map<string, number>;
  readonly attributes: Map<string, string>;
  /** FlowFiles that may pass for counts that are already used up. */
  private credit: number;

  constructor(stored: Stored) {
    const { counts = {}, attributes = {}, releasableCount = 0 } = stored?.length ? parse(stored) : {};
    this.counts = new Map(Object.entries(counts));
    this.attributes = new Map(Object.entries(attributes));
    this.credit = releasableCount;
  }

  get total(): number {
    let total = 0;
    for (const count of this.counts.values()) total += count;
    return total;
  }

  get isSpent(): boolean {
    return this.total === 0 && this.credit === 0;
  }

  /** A delta of 0 sets the counter back to 0. */
  add(counter: string, delta: number): void {
    this.counts.set(counter, delta === 0 ? 0 : this.count(counter) + delta);
  }

  allows({ counter, target, releases }: Demand): boolean {
    return this.count(counter) >= target || (releases > 0 && this.credit > 0);
  }

  /** Uses up counts for as many of `wanted` FlowFiles as may pass, and returns their number. */
  take(demand: Demand, wanted: number): number {
    const { counter, target, releases } = demand;
    if (!this.allows(demand)) return 0;
    if (releases === 0) return wanted;
    if (this.credit < wanted) {
      const times = Math.max(Math.floor(this.count(counter) / target), 0);
      const used = counter || CONSUMED;
      this.credit += times * releases;
      this.counts.set(used, this.count(used) - times * target);
    }
    const passing = Math.min(this.credit, wanted);
    this.credit -= passing;
    return passing;
  }

  countAttributes(): AttributeChanges {
    const counts = [...this.counts, ['total', this.total] as const];
    return Object.fromEntries(counts.map(([name, count]) => [`wait.counter.${name}`, count]));
  }

  toBytes(): Buffer {
    const [counts, attributes] = [Object.fromEntries(this.counts), Object.fromEntries(this.attributes)];
    return Buffer.from(JSON.stringify({ counts, attributes, releasableCount: this.credit }));
  }

  private count(counter: string): number {
    return counter === '' ? this.total : (this.counts.get(counter) ?? 0);
  }
}

function parse(stored: Buffer): Written {
  try {
    const written = JSON.parse(stored.toString()) as Written;
    if (Object.values(written.counts!).every(Number.isInteger)) return written;
  } catch {
    // The parser's message would quote the entry.
  }
  throw new Error('The cache entry under "Release Signal Identifier" is not a signal. Something else uses that key.');
}
