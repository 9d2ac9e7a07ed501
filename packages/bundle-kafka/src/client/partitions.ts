export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

export interface PartitionOffset extends TopicPartition {
  readonly offset: number;
}

export const keyOf = ({ topic, partition }: TopicPartition): string => `${topic}-${partition}`;

export function groupBy<Key, Item>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The nesting that requests use. */
export const byTopic = <Item extends TopicPartition, Entry>(
  items: Iterable<Item>,
  entryFor: (item: Item) => Entry,
): { name: string; partitions: Entry[] }[] =>
  Array.from(
    groupBy(items, ({ topic }) => topic),
    ([name, group]) => ({ name, partitions: group.map(entryFor) }),
  );

interface CommitEntry {
  readonly partitionIndex: number;
  readonly committedOffset: bigint;
  readonly committedLeaderEpoch: number;
  readonly committedMetadata: string;
}

export const commitEntry = ({ partition, offset }: PartitionOffset): CommitEntry => ({
  partitionIndex: partition,
  committedOffset: BigInt(offset),
  committedLeaderEpoch: -1,
  committedMetadata: '',
});
