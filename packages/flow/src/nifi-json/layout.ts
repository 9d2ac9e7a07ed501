import type { Connection, Element, Group } from '../flow.ts';
import { ranksOf } from '../ranks.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Canvas {
  /** The top left corner of each component, by its identifier. */
  readonly positions: ReadonlyMap<string, Point>;
  readonly bends: (connection: Connection) => Point[];
}

/** Room for NiFi's widest box, and for the label of a connection between two rows and beside a column. */
const COLUMN = 720;
const ROW = 280;
const WIDTHS = { processor: 352, port: 240, funnel: 48, group: 384 };

/** Places the components of one group that have no position in rows, to the right of those that have one. */
export function layOut(group: Group): Canvas {
  const widths = new Map<Element, number>([
    ...[...group.inputPorts, ...group.outputPorts].map((port) => [port, WIDTHS.port] as const),
    ...group.processors.map((processor) => [processor, WIDTHS.processor] as const),
    ...group.funnels.map((funnel) => [funnel, WIDTHS.funnel] as const),
    ...[...group.groups, ...group.remoteGroups].map((inner) => [inner, WIDTHS.group] as const),
  ]);
  const elements = [...widths.keys()];
  const boxOf = new Map(elements.map((element) => [element.id, element]));
  for (const inner of [...group.groups, ...group.remoteGroups]) {
    for (const port of [...inner.inputPorts, ...inner.outputPorts]) boxOf.set(port.id, inner);
  }
  const ends = ({ from, to }: Connection): [Element, Element] => [boxOf.get(from)!, boxOf.get(to)!];

  const positions = new Map(elements.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])));
  const left = Math.max(-COLUMN, ...[...positions.values()].map(({ x }) => x)) + COLUMN;
  const filled: number[] = [];
  const unplaced = elements.filter(({ position }) => !position);
  for (const [element, row] of ranksOf(unplaced, group.connections.map(ends))) {
    const column = (filled[row] = (filled[row] ?? -1) + 1);
    positions.set(element.id, { x: left + column * COLUMN + (WIDTHS.group - widths.get(element)!) / 2, y: row * ROW });
  }

  const centre = (element: Element): Point => {
    const { x, y } = positions.get(element.id)!;
    return { x: x + widths.get(element)! / 2, y: y + 64 };
  };
  const drawn = new Map<string, number>();

  /** A straight line would be hidden: it loops, runs along another, or passes through the boxes of its column. */
  function bends(connection: Connection): Point[] {
    const [source, target] = ends(connection);
    const [from, to] = [centre(source), centre(target)];
    const pair = JSON.stringify([source.id, target.id].sort());
    const earlier = drawn.get(pair) ?? 0;
    drawn.set(pair, earlier + 1);
    if (source === target) return [-25, 25].map((offset) => ({ x: from.x + 310, y: from.y + offset + earlier * 70 }));
    const isBlocked = from.x === to.x && !source.position && Math.abs(from.y - to.y) > ROW;
    const steps = earlier + Number(isBlocked);
    return steps === 0 ? [] : [{ x: (from.x + to.x) / 2 - 60 - steps * 250, y: (from.y + to.y) / 2 }];
  }

  return { positions, bends };
}
