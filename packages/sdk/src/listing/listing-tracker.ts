import type { ProcessorContext, State } from '../context.ts';
import type { Values } from '../properties/types.ts';
import { property } from '../properties/property.ts';

export interface ListedEntry {
  /** Unique within what is listed, such as a relative path or an object key. */
  readonly id: string;
  /** In epoch milliseconds. */
  readonly modifiedAt: number;
  /** What else tells one version from the next, such as the size or an ETag. */
  readonly version: string | number;
}

/** NiFi's settings for what a listing remembers. Spread them into a listing processor's properties. */
export const listingProperties = {
  strategy: property.oneOf(
    'Listing Strategy',
    { timestamps: 'Tracking Timestamps', entities: 'Tracking Entities', window: 'Time Window', none: 'No Tracking' },
    {
      default: 'timestamps',
      formerly: 'listing-strategy',
      description: 'With No Tracking, every listing has everything. Otherwise it has what is new or has changed.',
    },
  ),
  window: property.duration('Entity Tracking Time Window', {
    default: '3 hours',
    formerly: 'et-time-window',
    expressions: 'environment',
    when: { strategy: ['entities'] },
    description: 'How far back the first listing goes, if its target is the window.',
  }),
  initialTarget: property.oneOf(
    'Entity Tracking Initial Listing Target',
    { all: 'All Available', window: 'Tracking Time Window' },
    {
      default: 'all',
      formerly: 'et-initial-listing-target',
      when: { strategy: ['entities'] },
      description: 'Whether the first listing has everything, or only what changed within the window.',
    },
  ),
  trackingCache: property.tuning('Entity Tracking State Cache', { formerly: 'et-state-cache' }),
  trackingNode: property.tuning('Entity Tracking Node Identifier', { formerly: 'et-node-identifier' }),
  precision: property.tuning('Target System Timestamp Precision', { formerly: 'target-system-timestamp-precision' }),
  formerCache: property.tuning('Distributed Cache Service'),
};

export const LISTING_DIFFERENCE =
  "Every tracking strategy remembers each entry that still exists, in the processor's own state and not in a cache. So one that appears late with an old or equal timestamp is listed, where NiFi skips it, and none is held back for its timestamp's precision.";

/** State holds this key once there has been a listing. No entry has an empty id. */
const STARTED = '';

/**
 * Tells what is new in a listing. A high-water mark of time would skip what is moved in, or uploaded slowly, with an
 * older timestamp; so it remembers the version of each entry, and forgets entries that are gone.
 */
export class ListingTracker {
  private readonly state: State | undefined;
  private readonly firstWindow: number;

  private constructor(state: State | undefined, firstWindow: number) {
    this.state = state;
    this.firstWindow = firstWindow;
  }

  /** `scope` names what is listed, such as a directory or a bucket and prefix. */
  static async open(
    context: ProcessorContext,
    scope: string,
    {
      strategy,
      window,
      initialTarget,
    }: Pick<Values<typeof listingProperties>, 'strategy' | 'window' | 'initialTarget'>,
  ): Promise<ListingTracker> {
    const state = strategy === 'none' ? undefined : await context.state(scope);
    return new ListingTracker(state, initialTarget === 'window' ? window : Infinity);
  }

  /**
   * Takes a complete listing, and returns the new and changed entries, oldest first. The transaction must deliver
   * them all: they count as listed when it commits.
   */
  select<Entry extends ListedEntry>(listing: readonly Entry[]): Entry[] {
    const fresh = this.state ? this.remember(this.state, listing) : [...listing];
    return fresh.sort((a, b) => a.modifiedAt - b.modifiedAt);
  }

  private remember<Entry extends ListedEntry>(state: State, listing: readonly Entry[]): Entry[] {
    const isFirst = state.get(STARTED) === undefined;
    const earliest = isFirst ? Date.now() - this.firstWindow : -Infinity;
    if (isFirst) state.set(STARTED, 'started');
    const present = new Set([STARTED]);
    const fresh: Entry[] = [];
    for (const entry of listing) {
      const version = `${entry.modifiedAt} ${entry.version}`;
      present.add(entry.id);
      if (state.get(entry.id) === version) continue;
      state.set(entry.id, version);
      if (entry.modifiedAt >= earliest) fresh.push(entry);
    }
    for (const [id] of Array.from(state.entries())) if (!present.has(id)) state.delete(id);
    return fresh;
  }
}
