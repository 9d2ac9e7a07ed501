import type { JavaRegex } from '@headrace/java-compat';
import { Cluster } from './cluster.ts';
import { Fetcher } from './fetcher.ts';
import { GroupMember, type Membership } from './group-member.ts';
import type { MessageCursor } from './message-cursor.ts';
import { keyOf, type PartitionOffset, type TopicPartition } from './partitions.ts';
import { positionOf, resetPositions, type OffsetReset, type Place } from './places.ts';
import type { ClientSettings } from './settings.ts';
import { Subscription } from './subscription.ts';

const TOPIC_CHECK_INTERVAL = 15_000;

export interface ConsumerOptions {
  readonly groupId: string;
  readonly topics: readonly string[] | JavaRegex;
  readonly reset: OffsetReset;
  readonly commits: boolean;
  /** Otherwise it reads only what is there, and it is an error that none of the topics exists. */
  readonly isContinuous: boolean;
  /** There are messages, or there is a failure to report, or background work has ended. */
  readonly onChange: () => void;
}

/** Reads a group's share of some topics in transactions: `begin`, then `next` and `advance`, then `settle` or `rewind`. */
export class Consumer {
  readonly cluster: Cluster;
  private readonly options: ConsumerOptions;
  private readonly member: GroupMember;
  private readonly subscription: Subscription;
  private readonly topicChecks: NodeJS.Timeout;
  private assigned: readonly TopicPartition[] = [];
  private places = new Map<string, Place>();
  /** Where each partition ended when it was measured. */
  private readonly ends = new Map<string, number>();
  /** Undefined while the positions have to be looked up. */
  private fetcher: Fetcher | undefined;
  private outOfRange: ReadonlySet<string> = new Set();
  private cursor: MessageCursor | undefined;
  /** Joining, or looking up offsets. Nothing is read meanwhile. */
  private work: Promise<void> | undefined;
  private failure: unknown;
  private isInTransaction = false;
  private rewinds = 0;
  /** A partition that the open transaction has read from, and that has gone to another member. */
  private lost: string | undefined;

  constructor(settings: ClientSettings, options: ConsumerOptions) {
    this.options = options;
    this.cluster = new Cluster(settings);
    this.member = new GroupMember(this.cluster, options.groupId, () => this.rebalanceSoon());
    this.subscription = new Subscription(this.cluster, options.topics);
    this.topicChecks = setInterval(() => void this.checkTopics(), TOPIC_CHECK_INTERVAL).unref();
  }

  get membership(): Membership {
    return this.member;
  }

  /** The group is waiting for this member to end its transaction. */
  get mustRejoin(): boolean {
    return this.member.mustJoin;
  }

  get hasRead(): boolean {
    return this.lost !== undefined || [...this.places.values()].some(({ position, settled }) => position !== settled);
  }

  /** Whether messages that were there at the last measuring are unread, or that is not known yet. */
  get isBehind(): boolean {
    if (!this.fetcher || this.failure) return true;
    return [...this.places].some(([key, { position }]) => position < (this.ends.get(key) ?? Infinity));
  }

  begin(): void {
    this.isInTransaction = true;
  }

  /** Takes note of where the partitions end now. */
  measure(): void {
    this.ends.clear();
    this.inBackground(() => this.findEnds());
  }

  /** Joins the group again if it asks for that. Partitions that the open transaction has read from may go. */
  rejoinIfAsked(): void {
    if (this.member.mustJoin) this.reposition();
  }

  /** The cursor to read on with, if any messages are at hand. */
  next(): MessageCursor | undefined {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure;
    this.checkNothingLost();
    if (!this.fetcher) this.reposition();
    if (!this.fetcher || this.work) return undefined;
    if ((this.cursor ??= this.fetcher.take())) return this.cursor;
    if (this.fetcher.failure) throw this.fetcher.failure;
    if (this.fetcher.outOfRange.size === 0) return undefined;
    this.outOfRange = this.fetcher.outOfRange;
    this.reposition();
    return undefined;
  }

  /** Counts what the cursor has shown as read by the open transaction. */
  advance(cursor: MessageCursor): void {
    this.places.get(keyOf(cursor))!.position = cursor.position;
    if (cursor.isDone) this.cursor = undefined;
  }

  /** Lets `store` commit what has been read: in a producer's transaction, or by default directly. */
  async commit(store = (offsets: PartitionOffset[]) => this.member.commit(offsets)): Promise<void> {
    if (!this.hasRead) return;
    await this.work;
    this.checkNothingLost();
    await this.store([...this.places.values()], store);
  }

  settle(): void {
    for (const place of this.places.values()) place.settled = place.position;
    this.isInTransaction = false;
    if (this.member.mustJoin) this.rebalanceSoon();
  }

  /** A commit may have gone through although it failed here, so the group's offsets are read again. */
  rewind(): void {
    for (const place of this.places.values()) place.position = place.settled;
    this.stopFetching();
    this.rewinds++;
    this.lost = undefined;
    this.isInTransaction = false;
  }

  async close(): Promise<void> {
    clearInterval(this.topicChecks);
    await this.member.close();
    this.cluster.close();
    this.stopFetching();
  }

  private async store(places: readonly Place[], store: (offsets: PartitionOffset[]) => Promise<void>): Promise<void> {
    const offsets = places.filter(({ position, committed }) => position !== committed).map(positionOf);
    if (offsets.length === 0) return;
    await store(offsets).catch((error: unknown) => {
      this.member.notice(error);
      throw error;
    });
    for (const offset of offsets) places.find((place) => keyOf(place) === keyOf(offset))!.committed = offset.offset;
  }

  private checkNothingLost(): void {
    if (this.lost)
      throw new Error(`The group has given ${this.lost} to another consumer, which reads these messages again.`);
  }

  private rebalanceSoon(): void {
    if (this.isInTransaction) this.options.onChange();
    // A drain that has ended would sit on the partitions that it was given.
    else if (!this.options.isContinuous && !this.isBehind) this.inBackground(() => this.member.leave());
    else this.rejoinIfAsked();
  }

  private async checkTopics(): Promise<void> {
    // A cluster that is out of reach is reported by the fetches.
    if (this.work || !(await this.subscription.refresh().catch(() => false))) return;
    this.member.mustJoin = true;
    this.rebalanceSoon();
  }

  private stopFetching(): void {
    this.fetcher?.close();
    this.fetcher = this.cursor = undefined;
  }

  private inBackground(task: () => Promise<void>): void {
    if (this.work || this.cluster.isClosed) return;
    this.work = task()
      .catch((error: unknown) => void (this.failure = error))
      .finally(() => {
        this.work = undefined;
        this.options.onChange();
      });
  }

  private reposition(): void {
    this.inBackground(async () => {
      const { rewinds } = this;
      this.stopFetching();
      await this.findPlaces();
      await this.findEnds();
      if (rewinds !== this.rewinds || this.cluster.isClosed) return;
      this.fetcher = new Fetcher(
        this.cluster.settings,
        [...this.places.values()].map(positionOf),
        this.options.onChange,
      );
    });
  }

  private async findPlaces(): Promise<void> {
    const { member, options } = this;
    let committed: ReadonlyMap<string, number>;
    do {
      if (member.mustJoin) await this.join();
      committed = await member.committed(this.assigned);
    } while (member.mustJoin);

    const before = this.places;
    const places = this.assigned.map((partition): Place => {
      const [known, offset] = [before.get(keyOf(partition)), committed.get(keyOf(partition))!];
      return known?.committed === offset
        ? known
        : { ...partition, committed: offset, settled: offset, position: offset };
    });
    this.places = new Map(places.map((place) => [keyOf(place), place]));
    for (const [key, place] of before)
      if (place.position !== place.settled && this.places.get(key) !== place) this.lost = key;

    const adrift = places.filter((place) => place.position < 0 || this.outOfRange.has(keyOf(place)));
    await resetPositions(this.cluster, adrift, options.reset);
    this.outOfRange = new Set();
    // Without this, a new group that fails in its first transaction would start from a later end.
    const unanchored = places.filter(({ committed, settled, position }) => committed < 0 && settled === position);
    if (options.commits && options.reset === 'latest')
      await this.store(unanchored, (offsets) => member.commit(offsets));
  }

  private async join(): Promise<void> {
    const { subscription } = this;
    await subscription.refresh();
    const missing = await subscription.describeMissing();
    if (subscription.isEmpty && !this.options.isContinuous) throw new Error(missing);
    if (missing) this.cluster.settings.log.warn(missing);
    this.assigned = await this.member.join(subscription.topics);
    this.cluster.settings.log.debug(`Reading ${this.assigned.map(keyOf).join(', ') || 'no partition'}.`);
  }

  private async findEnds(): Promise<void> {
    const unmeasured = this.assigned.filter((partition) => !this.ends.has(keyOf(partition)));
    for (const [key, end] of await this.cluster.logEnds('latest', unmeasured)) this.ends.set(key, end);
  }
}
