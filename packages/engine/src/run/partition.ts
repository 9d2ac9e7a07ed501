import type { Configured } from '../plan/components.ts';
import { reachable, successorsOf, type Vertex } from '../plan/vertex.ts';

/** A vertex, a group, a service, or the name of a store. */
type Link = object | string;

/** Splits a flow into the parts that share no connection and no cache, and so can run independently. */
export function independentParts(vertices: readonly Vertex[]): Vertex[][] {
  const neighbours = new Map<Link, Link[]>();
  const join = (a: Link, b: Link): void => {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ] as const) {
      if (!neighbours.has(from)) neighbours.set(from, []);
      neighbours.get(from)!.push(to);
    }
  };
  for (const vertex of vertices) {
    for (const successor of successorsOf(vertex)) join(vertex, successor);
    for (const group of vertex.groups) if (group.concurrency || group.batchOutput) join(vertex, group);
    if (vertex.role !== 'processor') continue;
    for (const service of reachable<Configured>(vertex.processor.uses, ({ uses }) => uses)) {
      const joins = service.definition?.kind === 'service' && service.definition.joinsUsers;
      if (joins) join(vertex, joins === true ? service : joins(service.values as never));
    }
  }
  const parts: Vertex[][] = [];
  const unplaced = new Set(vertices);
  for (const vertex of unplaced) {
    const joined = reachable<Link>([vertex], (item) => neighbours.get(item) ?? []);
    parts.push(vertices.filter((other) => joined.has(other) && unplaced.delete(other)));
  }
  return parts;
}
