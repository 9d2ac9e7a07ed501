import type { TopicPartition } from './partitions.ts';
import type { AssignorName } from './settings.ts';

export interface Subscriber {
  readonly memberId: string;
  readonly topics: readonly string[];
}

/** Shares out partitions as Java's assignors of these names do, so that a group may have members of both kinds. */
export function assign(
  name: AssignorName,
  members: readonly Subscriber[],
  partitionCounts: ReadonlyMap<string, number>,
): (TopicPartition & { readonly memberId: string })[] {
  let turn = 0;
  return [...partitionCounts.keys()].sort().flatMap((topic) => {
    const count = partitionCounts.get(topic)!;
    const takers = members.filter(({ topics }) => topics.includes(topic));
    const shareOf = (index: number): number =>
      Math.floor(count / takers.length) + Number(index < count % takers.length);
    const owners =
      name === 'range'
        ? takers.flatMap((taker, index) => Array.from({ length: shareOf(index) }, () => taker))
        : Array.from({ length: count }, () => takers[turn++ % takers.length]!);
    return owners.map(({ memberId }, partition) => ({ memberId, topic, partition }));
  });
}
