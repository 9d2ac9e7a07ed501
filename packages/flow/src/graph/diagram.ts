import { simpleName } from '@headrace/sdk';
import type { Component, Connection, Element, Flow, Group, Processor, RemoteGroup } from '../flow.ts';
import { allGroups, isUnfetched } from '../groups.ts';

/** The first three are for diffs; the others for traces and coverage. */
export type Highlight = 'added' | 'removed' | 'changed' | 'active' | 'failed' | 'muted';

export interface Mark {
  readonly highlight?: Highlight;
  /** Plain text, shown under the element's name. */
  readonly note?: string;
}

export interface GraphOptions {
  /** By the identifier of any component, port, funnel, group or connection. */
  readonly marks?: ReadonlyMap<string, Mark>;
  /** `down` unless set. */
  readonly direction?: 'down' | 'right';
  /** How many levels of groups are drawn open. A deeper group is one box. All, unless set. */
  readonly depth?: number;
  /** False leaves out the controller services. */
  readonly services?: boolean;
}

export type Shape = 'source' | 'processor' | 'sink' | 'service' | 'port' | 'failure-port' | 'funnel' | 'closed-group';

export interface Figure extends Mark {
  /** The identifier in the flow. */
  readonly id: string;
  readonly title: string;
}

export interface Node extends Figure {
  readonly shape: Shape;
  /** Lines in small print. */
  readonly details: readonly string[];
  readonly disabled?: boolean;
}

export interface Edge extends Figure {
  readonly from: string;
  readonly to: string;
  /** It carries nothing but failures and retries. */
  readonly failure: boolean;
}

export interface Box extends Figure {
  readonly remote?: boolean;
  readonly nodes: readonly Node[];
  readonly boxes: readonly Box[];
}

/** What is drawn, whichever language it is then written in. */
export interface Diagram {
  readonly root: Box;
  readonly edges: readonly Edge[];
}

const FAILURE = /fail|retry|error|invalid|denied|timeout|exceeded/i;

const remotePorts = (remote: RemoteGroup): Element[] => [...remote.inputPorts, ...remote.outputPorts];
const ends = (group: Group): Element[] => [
  ...group.processors,
  ...group.inputPorts,
  ...group.outputPorts,
  ...group.funnels,
  ...group.remoteGroups.flatMap(remotePorts),
];

/** Top down as on NiFi's canvas. NiFi exports in no fixed order, and the picture should not change with that. */
const inOrder = <Part extends Element>(parts: readonly Part[]): Part[] =>
  parts.toSorted((a, b) => (a.position && b.position ? a.position.y - b.position.y || a.position.x - b.position.x : 0));

export function diagramOf(flow: Flow, { marks, depth = Infinity, services = true }: GraphOptions): Diagram {
  const connections = allGroups(flow.root).flatMap((group) => group.connections);
  const between = connections.filter(({ from, to }) => from !== to);
  const [feeding, fed] = [new Set(between.map(({ from }) => from)), new Set(between.map(({ to }) => to))];
  /** The node that stands for each end of a connection. */
  const drawnAs = new Map<string, string>();

  const figure = (id: string, title: string): Figure => ({ id, title, ...marks?.get(id) });
  function node({ id, name }: Element, shape: Shape, details: string[] = []): Node {
    drawnAs.set(id, id);
    return { ...figure(id, name), shape, details };
  }

  function processorNode(processor: Processor): Node {
    const shape = fed.has(processor.id) ? (feeding.has(processor.id) ? 'processor' : 'sink') : 'source';
    const details = [...typeLine(processor), ...(processor.disabled ? ['disabled'] : [])];
    return { ...node(processor, shape, details), disabled: processor.disabled };
  }

  function closedGroup(group: Group): Node {
    const groups = allGroups(group);
    const inside = groups.flatMap(ends);
    for (const { id } of inside) drawnAs.set(id, group.id);
    if (isUnfetched(group)) return node(group, 'closed-group', [`version ${group.versioned!.version} in a registry`]);
    const count = groups.flatMap(({ processors }) => processors).length;
    return node(group, 'closed-group', [`${count} ${count === 1 ? 'processor' : 'processors'}`]);
  }

  function remoteBox(remote: RemoteGroup): Box {
    const nodes = inOrder(remotePorts(remote)).map((port) => node(port, 'port'));
    return { ...figure(remote.id, `${remote.name} (remote)`), remote: true, nodes, boxes: [] };
  }

  function box(group: Group, level: number): Box {
    const isOpen = (inner: Group): boolean =>
      level < depth && !isUnfetched(inner) && allGroups(inner).some((each) => ends(each).length > 0);
    const groups = inOrder(group.groups);
    return {
      ...figure(group.id, level === 0 ? flow.name : group.name),
      nodes: [
        ...inOrder(group.inputPorts).map((port) => node(port, 'port')),
        ...inOrder(group.processors).map(processorNode),
        ...inOrder(group.funnels).map((funnel) => node({ ...funnel, name: 'Funnel' }, 'funnel')),
        ...inOrder(group.outputPorts).map((port) => node(port, port.failure ? 'failure-port' : 'port')),
        ...groups.filter((inner) => !isOpen(inner)).map(closedGroup),
        ...group.remoteGroups
          .filter((remote) => remotePorts(remote).length === 0)
          .map((remote) => node(remote, 'closed-group', ['remote'])),
        ...(services ? group.services : [])
          .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
          .map((service) => node(service, 'service', typeLine(service))),
      ],
      boxes: [
        ...groups.filter(isOpen).map((inner) => box(inner, level + 1)),
        ...group.remoteGroups.filter((remote) => remotePorts(remote).length > 0).map(remoteBox),
      ],
    };
  }

  function edge({ id, name, relationships, ...connection }: Connection): Edge[] {
    const [from, to] = [drawnAs.get(connection.from), drawnAs.get(connection.to)];
    if (from === undefined || to === undefined || (from === to && from !== connection.from)) return [];
    const failure = relationships.length > 0 && relationships.every((relationship) => FAILURE.test(relationship));
    return [{ ...figure(id, relationships.toSorted().join(', ') || (name ?? '')), from, to, failure }];
  }

  const root = box(flow.root, 0);
  const rank = new Map([...drawnAs.keys()].map((id, index) => [id, index]));
  const edges = connections
    .flatMap(edge)
    .sort((a, b) => rank.get(a.from)! - rank.get(b.from)! || rank.get(a.to)! - rank.get(b.to)!);
  return { root, edges };
}

const typeLine = ({ name, type }: Component): string[] => (simpleName(type) === name ? [] : [simpleName(type)]);

export const allBoxes = (box: Box): Box[] => [box, ...box.boxes.flatMap(allBoxes)];
