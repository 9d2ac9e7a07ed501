import type { Cluster } from './cluster.ts';
import { keyOf, type PartitionOffset, type TopicPartition } from './partitions.ts';

export type OffsetReset = 'earliest' | 'latest' | 'none';

/** How far a consumer has got in one partition. */
export interface Place extends TopicPartition {
  /** What the group has stored; -1 for nothing. */
  committed: number;
  /** Where the last transaction ended. */
  settled: number;
  /** Where the open transaction is. */
  position: number;
}

export const positionOf = ({ topic, partition, position }: Place): PartitionOffset => ({
  topic,
  partition,
  offset: position,
});

/** Gives a position to places that have none, or one that their partition does not hold. */
export async function resetPositions(cluster: Cluster, places: readonly Place[], reset: OffsetReset): Promise<void> {
  const [first] = places;
  if (!first) return;
  if (reset === 'none') {
    const fault =
      first.position < 0
        ? `The group has no offset in ${keyOf(first)}`
        : `${keyOf(first)} has no offset ${first.position}`;
    throw new Error(`${fault}, and Auto Offset Reset is "none".`);
  }
  const [earliest, latest] = await Promise.all([
    cluster.logEnds('earliest', places),
    cluster.logEnds('latest', places),
  ]);
  for (const place of places) {
    const key = keyOf(place);
    // After messages have expired unread, going to the end would skip those that have not.
    const hasExpired = place.position >= 0 && place.position < earliest.get(key)!;
    const start = (hasExpired || reset === 'earliest' ? earliest : latest).get(key)!;
    if (place.position >= 0)
      cluster.settings.log.warn(`${key} has no offset ${place.position}. Reading on from ${start}.`);
    if (place.position === place.settled) place.settled = start;
    place.position = start;
  }
}
