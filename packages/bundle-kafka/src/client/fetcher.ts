import { batchEnd, offsetAfter } from './batch-layout.ts';
import { Cluster } from './cluster.ts';
import { answerError } from './errors.ts';
import { MessageCursor } from './message-cursor.ts';
import { keyOf, type PartitionOffset } from './partitions.ts';
import { fetch, FETCH_WAIT, type FetchedPartition } from './requests.ts';
import type { ClientSettings } from './settings.ts';

/** No new fetch starts while this many bytes wait. */
const READ_AHEAD = 8 * 1024 * 1024;
const OFFSET_OUT_OF_RANGE = 1;

interface Next extends PartitionOffset {
  offset: number;
}

/** Reads ahead in some partitions, from each leader side by side. To read from elsewhere, make a new one. */
export class Fetcher {
  failure: unknown;
  /** The partitions, by `keyOf`, that do not have the offset that was asked for. */
  readonly outOfRange = new Set<string>();
  private readonly settings: ClientSettings;
  private readonly onChange: () => void;
  private readonly cluster: Cluster;
  private readonly queue: MessageCursor[] = [];
  private readonly waitingForRoom: (() => void)[] = [];
  private queuedBytes = 0;

  constructor(settings: ClientSettings, starts: readonly PartitionOffset[], onChange: () => void) {
    this.settings = settings;
    this.onChange = onChange;
    this.cluster = new Cluster(settings, settings.requestTimeout + FETCH_WAIT);
    this.follow(starts.map((start) => ({ ...start })));
  }

  take(): MessageCursor | undefined {
    const cursor = this.queue.shift();
    this.queuedBytes -= cursor?.size ?? 0;
    if (this.queuedBytes < READ_AHEAD) for (const resume of this.waitingForRoom.splice(0)) resume();
    return cursor;
  }

  close(): void {
    this.cluster.close();
  }

  private follow(partitions: Next[]): void {
    this.keepFetching(partitions).catch((error: unknown) => {
      this.failure ??= error;
      if (!this.cluster.isClosed) this.onChange();
    });
  }

  /** Keeps those that share a leader with the first, and hands the others to loops of their own. */
  private async keepFetching(given: Next[]): Promise<void> {
    const { cluster } = this;
    let partitions = given;
    while (partitions.length > 0 && this.outOfRange.size === 0) {
      if (this.queuedBytes >= READ_AHEAD) await new Promise<void>((resume) => this.waitingForRoom.push(resume));
      await cluster.retrying('read from Kafka', async () => {
        const [own, ...others] = await cluster.byLeader(partitions);
        for (const [, led] of others) this.follow(led);
        partitions = own![1];
        const fetched = await fetch(await cluster.connect(own![0]), partitions, this.settings.readsCommitted);
        const errors = partitions.flatMap((next) => this.accept(next, fetched.get(keyOf(next))) ?? []);
        // The broker fills its answer in order, so those that it served go to the back.
        const wasServed = (next: Next): number => Number(Boolean(fetched.get(keyOf(next))?.batches.length));
        partitions.sort((a, b) => wasServed(a) - wasServed(b));
        if (this.queue.length > 0 || this.outOfRange.size > 0) this.onChange();
        if (errors.length > 0) throw errors[0];
      });
    }
  }

  private accept(next: Next, fetched: FetchedPartition | undefined): Error | undefined {
    if (!fetched) return undefined;
    const { errorCode, batches } = fetched;
    if (errorCode === OFFSET_OUT_OF_RANGE) this.outOfRange.add(keyOf(next));
    else if (errorCode !== 0) return answerError(errorCode, keyOf(next));
    let after = next.offset;
    for (let at = 0, end; (end = batchEnd(batches, at)) >= 0; at = end) after = offsetAfter(batches, at);
    if (after <= next.offset) return undefined;
    this.queue.push(new MessageCursor(next, fetched));
    this.queuedBytes += batches.length;
    next.offset = after;
    return undefined;
  }
}
