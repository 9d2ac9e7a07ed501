import type { Node } from './node.ts';

/** Gives each node its rank and its loop (Kosaraju's algorithm, without recursion, since a flow may be very long). */
export function rankNodes(nodes: readonly Node[]): Node[] {
  const finished: Node[] = [];
  const seen = new Set<Node>();
  const predecessors = new Map(nodes.map((node) => [node, [] as Node[]]));
  for (const node of nodes) for (const successor of node.successors) predecessors.get(successor)!.push(node);

  const starts = nodes.toSorted((a, b) => predecessors.get(a)!.length - predecessors.get(b)!.length);
  for (const start of starts) {
    if (seen.has(start)) continue;
    seen.add(start);
    for (const path = [{ node: start, next: 0 }]; path.length > 0;) {
      const top = path.at(-1)!;
      const successor = top.node.successors[top.next++];
      if (successor === undefined) finished.push(path.pop()!.node);
      else if (seen.size < seen.add(successor).size) path.push({ node: successor, next: 0 });
    }
  }

  const ordered = finished.reverse();
  const placed = new Set<Node>();
  for (const [rank, node] of ordered.entries()) {
    node.rank = rank;
    if (placed.has(node)) continue;
    const loop = new Set([node]);
    for (const member of loop) {
      placed.add(member);
      for (const predecessor of predecessors.get(member)!) if (!placed.has(predecessor)) loop.add(predecessor);
    }
    if (loop.size > 1 || node.successors.includes(node)) for (const member of loop) member.loop = loop;
  }
  return ordered;
}
