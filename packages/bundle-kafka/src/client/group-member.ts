import { setTimeout as sleep } from 'node:timers/promises';
import {
  decodeConsumerProtocolAssignment,
  decodeConsumerProtocolSubscription,
  encodeConsumerProtocolAssignment,
  encodeConsumerProtocolSubscription,
  heartbeatV3,
  joinGroupV5,
  leaveGroupV2,
  offsetCommitV7,
  offsetFetchV7,
  syncGroupV3,
  type ResponseError,
} from '@platformatic/kafka';
import { assign } from './assignors.ts';
import { Cluster } from './cluster.ts';
import { isAnswer } from './errors.ts';
import { byTopic, commitEntry, keyOf, type PartitionOffset, type TopicPartition } from './partitions.ts';
import type { AssignorName } from './settings.ts';

const REBALANCING = ['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID'];
const LEAVE_TIMEOUT = 3000;
/** The offsets of a killed producer's transaction stay pending until the broker times it out. */
const PENDING_OFFSETS_WAIT = 120_000;

/** What the coordinator checks, so that a member that has lost its partitions cannot commit. */
export interface Membership {
  readonly groupId: string;
  readonly generation: number;
  readonly memberId: string;
  readonly instanceId: string | null;
}

/** One member of a consumer group. It never rejoins by itself: its owner picks a moment between transactions. */
export class GroupMember implements Membership {
  readonly groupId: string;
  readonly instanceId: string | null;
  generation = -1;
  memberId = '';
  mustJoin = true;
  private readonly cluster: Cluster;
  private readonly joining: Cluster;
  private readonly onRebalance: () => void;
  private heartbeats = new AbortController();

  constructor(cluster: Cluster, groupId: string, onRebalance: () => void) {
    const { settings } = cluster;
    this.cluster = cluster;
    this.groupId = groupId;
    this.instanceId = settings.instanceId ?? null;
    this.onRebalance = onRebalance;
    this.joining = new Cluster(settings, settings.rebalanceTimeout + settings.requestTimeout);
  }

  async join(topics: readonly string[]): Promise<TopicPartition[]> {
    this.heartbeats.abort();
    const assigned = await this.joining.retrying(`join the consumer group "${this.groupId}"`, async () => {
      for (;;) {
        try {
          return await this.tryJoining(topics);
        } catch (error) {
          if (isAnswer(error, 'MEMBER_ID_REQUIRED')) this.memberId = (error as ResponseError).response.memberId;
          else if (isAnswer(error, 'UNKNOWN_MEMBER_ID')) this.memberId = '';
          else if (!isAnswer(error, ...REBALANCING)) throw error;
        }
      }
    });
    this.mustJoin = false;
    this.heartbeats = new AbortController();
    if (!this.cluster.isClosed) this.keepBeating(this.heartbeats.signal).catch(() => {});
    return assigned;
  }

  /** By `keyOf`, with -1 for none. It waits for offsets that a transaction holds, but not beyond a rebalance. */
  committed(partitions: readonly TopicPartition[]): Promise<Map<string, number>> {
    const { cluster, groupId } = this;
    const asked = byTopic(partitions, ({ partition }) => partition);
    const topics = asked.map(({ name, partitions: partitionIndexes }) => ({ name, partitionIndexes }));
    const attempt = async (): Promise<Map<string, number>> => {
      const offsets = new Map<string, number>();
      if (this.mustJoin) return offsets;
      const answer = await offsetFetchV7.api.async(
        await cluster.coordinator('group', groupId),
        [{ groupId, topics }],
        true,
      );
      for (const { name: topic, partitions: entries } of answer.topics)
        for (const { partitionIndex: partition, committedOffset } of entries)
          offsets.set(keyOf({ topic, partition }), Number(committedOffset));
      return offsets;
    };
    return cluster.retrying(
      `read the offsets of "${groupId}"`,
      attempt,
      cluster.settings.timeout + PENDING_OFFSETS_WAIT,
    );
  }

  async commit(offsets: readonly PartitionOffset[]): Promise<void> {
    const { cluster, groupId, generation, memberId, instanceId } = this;
    await cluster.retrying(`commit the offsets of "${groupId}"`, async () => {
      const coordinator = await cluster.coordinator('group', groupId);
      await offsetCommitV7.api.async(
        coordinator,
        groupId,
        generation,
        memberId,
        instanceId,
        byTopic(offsets, commitEntry),
      );
    });
  }

  /** Takes note of an error that says that the group has moved on. */
  notice(error: unknown): void {
    if (isAnswer(error, ...REBALANCING)) this.mustJoin = true;
  }

  /** A static member keeps its place, so that its successor starts without a rebalance. */
  async close(): Promise<void> {
    this.heartbeats.abort();
    this.joining.close();
    if (this.instanceId === null) await this.leave();
  }

  async leave(): Promise<void> {
    const { cluster, groupId, memberId } = this;
    this.heartbeats.abort();
    this.memberId = '';
    if (memberId === '') return;
    const leaving = cluster
      .coordinator('group', groupId)
      .then((to) => leaveGroupV2.api.async(to, groupId, [{ memberId }]));
    // If the word does not get through, the session times out.
    await Promise.race([leaving.catch(() => {}), sleep(LEAVE_TIMEOUT, undefined, { ref: false })]);
  }

  private async tryJoining(topics: readonly string[]): Promise<TopicPartition[]> {
    const { groupId, instanceId } = this;
    const { sessionTimeout, rebalanceTimeout, assignors } = this.cluster.settings;
    const coordinator = await this.joining.coordinator('group', groupId);
    const metadata = encodeConsumerProtocolSubscription({ version: 0, topics: [...topics] });
    const protocols = assignors.map((name) => ({ name, metadata }));
    const joined = await joinGroupV5.api.async(
      coordinator,
      groupId,
      sessionTimeout,
      rebalanceTimeout,
      this.memberId,
      instanceId,
      'consumer',
      protocols,
    );
    const { generationId, memberId, leader } = joined;
    this.memberId = memberId;
    const shares = leader === memberId ? await this.shareOut(joined) : [];
    const { assignment } = await syncGroupV3.api.async(
      coordinator,
      groupId,
      generationId,
      memberId,
      instanceId,
      null,
      null,
      shares,
    );
    this.generation = generationId;
    return decodeConsumerProtocolAssignment(assignment).assignedPartitions.flatMap(({ topic, partitions }) =>
      partitions.map((partition) => ({ topic, partition })),
    );
  }

  private async shareOut({
    members,
    protocolName,
  }: joinGroupV5.JoinGroupResponse): Promise<syncGroupV3.SyncGroupRequestAssignment[]> {
    const subscribers = members
      .toSorted((a, b) => ((a.groupInstanceId ?? a.memberId) < (b.groupInstanceId ?? b.memberId) ? -1 : 1))
      .map(({ memberId, metadata }) => ({ memberId, topics: decodeConsumerProtocolSubscription(metadata).topics }));
    const topics = await this.joining.describe([...new Set(subscribers.flatMap(({ topics }) => topics))]);
    const counts = new Map(Array.from(topics, ([name, leaders]) => [name, leaders.length]));
    const shares = assign(protocolName as AssignorName, subscribers, counts);
    return subscribers.map(({ memberId }) => {
      const own = shares.filter((share) => share.memberId === memberId);
      const assignedPartitions = byTopic(own, ({ partition }) => partition).map(({ name: topic, partitions }) => ({
        topic,
        partitions,
      }));
      return { memberId, assignment: encodeConsumerProtocolAssignment({ version: 0, assignedPartitions }) };
    });
  }

  /** It goes on during a rebalance, which keeps the partitions ours until the open transaction has committed. */
  private async keepBeating(signal: AbortSignal): Promise<never> {
    const { cluster, groupId, generation, memberId, instanceId } = this;
    const beat = async (): Promise<unknown> =>
      signal.aborted ||
      heartbeatV3.api.async(await cluster.coordinator('group', groupId), groupId, generation, memberId, instanceId);
    for (;;) {
      await sleep(cluster.settings.heartbeatInterval, undefined, { signal, ref: false });
      await cluster.retrying(`reach the coordinator of "${groupId}"`, beat).catch(() => {
        if (signal.aborted) return;
        // Whatever went wrong, joining again either mends it or reports it.
        this.mustJoin = true;
        this.onRebalance();
      });
    }
  }
}
