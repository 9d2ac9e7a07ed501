import type { Group } from '@headrace/flow';
import { reachable } from '../plan/vertex.ts';
import type { Node } from './node.ts';

const isInside = (node: Node, group: Group): boolean => node.vertex.groups.includes(group);

const entryOf = (node: Node): Group | undefined =>
  node.vertex.role === 'entry' ? node.vertex.groups.at(-1) : undefined;

/** Answers which nodes can send data to which. Each answer is worked out when first needed. */
export class Reach {
  private readonly downstream = new Map<Node, Set<Node>>();
  private readonly open = new Map<Node, Set<Node>>();

  /** Whether data at `from` can get to `to`. */
  leadsTo(from: Node, to: Node): boolean {
    return cached(this.downstream, from, () => reachable(from.successors, (node) => node.successors)).has(to);
  }

  /** The same, but without passing a port that holds data back while its group is busy. */
  feeds(from: Node, to: Node): boolean {
    const next = (node: Node): Node[] => node.successors.filter((successor) => !entryOf(successor));
    return cached(this.open, from, () => reachable(next(from), next)).has(to);
  }

  /** Whether `holder` must not be flushed while `other` still has FlowFiles, which might yet join it. */
  waitsFor(holder: Node, other: Node): boolean {
    const { role, groups } = holder.vertex;
    const group = groups.at(-1)!;
    if (holder === other) return false;
    if (groups.some((around) => around.concurrency && (entryOf(other) === around || !isInside(other, around)))) {
      // The group is closed to that data until the holder has finished. A batch takes all that is coming, though.
      return (
        role === 'entry' &&
        group.concurrency === 'SINGLE_BATCH_PER_NODE' &&
        !isInside(other, group) &&
        this.isBefore(other, holder)
      );
    }
    if (role === 'entry') return true;
    if (role === 'exit' && isInside(other, group))
      return other.vertex.role !== 'exit' || other.vertex.groups.at(-1) !== group;
    return this.isBefore(other, holder);
  }

  private isBefore(earlier: Node, later: Node): boolean {
    return this.leadsTo(earlier, later) && !this.leadsTo(later, earlier);
  }
}

function cached<Key, Value>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key)!;
}
