import { ranksOf } from '../ranks.ts';
import { allBoxes, type Box, type Diagram } from './diagram.ts';

type Link = readonly [from: string, to: string];

/** Nodes that hang together, by connections or by sharing an inner group. */
interface Part {
  readonly top: string;
  readonly bottom: string;
  readonly height: number;
  readonly width: number;
}

/** A node is about twice as wide as a row is high, so this gives a picture that is a little wider than tall. */
const TALLNESS = 1.4;
const MIN_ROWS = 5;

/**
 * Graphviz sets unconnected parts side by side, which makes a ribbon of a flow that has many. These unseen links stack
 * them in columns. (Its own `pack` loses the labels of connections.)
 */
export function stackingLinks({ root, edges }: Diagram): Link[] {
  const links: Link[] = edges.map(({ from, to }) => [from, to]);
  // Inner groups first: their height counts in the outer ones.
  for (const box of allBoxes(root).reverse()) {
    const services = box.nodes.filter(({ shape }) => shape === 'service').map(({ id }) => id);
    const parts = looseParts(box, links).filter(({ top }) => !services.includes(top));
    const area = parts.reduce((sum, { height, width }) => sum + height * width, services.length);
    const ranks = ranksOf(idsWithin(box), links);
    const rows = Math.max(MIN_ROWS, Math.sqrt(area) * TALLNESS, ...[...ranks.values()].map((rank) => rank + 1));
    links.push(
      ...columns(parts, rows),
      ...columns(
        services.map((id) => ({ top: id, bottom: id, height: 1, width: 1 })),
        rows,
      ),
    );
  }
  return links.slice(edges.length);
}

const idsWithin = (box: Box): string[] => allBoxes(box).flatMap(({ nodes }) => nodes.map(({ id }) => id));

/** The parts of a box that have no connection to the outside of it. */
function looseParts(box: Box, links: readonly Link[]): Part[] {
  const ids = idsWithin(box);
  const outside: string[] = [];
  const members = new Map(ids.map((id) => [id, [id]]));
  const join = (a: string, b: string): void => {
    const [first, second] = [members.get(a) ?? outside, members.get(b) ?? outside];
    if (first === second) return;
    const [kept, merged] = second === outside ? [second, first] : [first, second];
    kept.push(...merged);
    for (const id of merged) members.set(id, kept);
  };
  for (const [from, to] of links) join(from, to);
  for (const inner of box.boxes.map(idsWithin)) for (const id of inner) join(inner[0]!, id);

  return [...new Set(members.values())]
    .filter((part) => part !== outside)
    .map((part) => {
      const ranks = [...ranksOf(part, links)].sort((a, b) => a[1] - b[1]);
      const height = ranks.at(-1)![1] + 1;
      return { top: ranks[0]![0], bottom: ranks.at(-1)![0], height, width: Math.ceil(part.length / height) };
    });
}

/** Each part goes under the first column that has room for it. */
function columns(parts: readonly Part[], rows: number): Link[] {
  const feet: { bottom: string; height: number }[] = [];
  return parts.flatMap(({ top, bottom, height }): Link[] => {
    const foot = feet.find((column) => column.height + height <= rows);
    if (!foot) {
      feet.push({ bottom, height });
      return [];
    }
    const link: Link = [foot.bottom, top];
    Object.assign(foot, { bottom, height: foot.height + height });
    return [link];
  });
}
