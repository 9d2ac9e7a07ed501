/**
 * The row of each node when links lead downwards: one more than that of the lowest node that feeds it. A link that
 * closes a loop is passed over. The nodes come back in an order in which each follows those that feed it.
 */
export function ranksOf<Node>(
  nodes: readonly Node[],
  links: readonly (readonly [from: Node, to: Node])[],
): Map<Node, number> {
  const next = new Map(nodes.map((node): [Node, Node[]] => [node, []]));
  const inner = links.filter(([from, to]) => from !== to && next.has(from) && next.has(to));
  for (const [from, to] of inner) next.get(from)!.push(to);
  const fed = new Set(inner.map(([, to]) => to));

  // Depth first, without recursion, as a chain may be long.
  const finished: Node[] = [];
  const seen = new Set<Node>();
  for (const start of [...nodes.filter((node) => !fed.has(node)).reverse(), ...nodes]) {
    const stack = seen.has(start) ? [] : [start];
    seen.add(start);
    while (stack.length > 0) {
      const child = next.get(stack.at(-1)!)!.findLast((node) => !seen.has(node));
      if (child === undefined) finished.push(stack.pop()!);
      else {
        seen.add(child);
        stack.push(child);
      }
    }
  }

  const ranks = new Map(finished.reverse().map((node) => [node, 0]));
  const placed = new Set<Node>();
  for (const node of finished) {
    placed.add(node);
    for (const child of next.get(node)!) {
      if (!placed.has(child)) ranks.set(child, Math.max(ranks.get(child)!, ranks.get(node)! + 1));
    }
  }
  return ranks;
}
