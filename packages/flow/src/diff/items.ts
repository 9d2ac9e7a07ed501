import type { Component, Connection, Element, Flow, Group } from '../flow.ts';
import { findService } from '../services.ts';
import type { Subject } from './change.ts';
import {
  componentFields,
  contextFields,
  type Field,
  groupFields,
  period,
  portFields,
  processorFields,
  remoteGroupFields,
  remotePortFields,
  setting,
} from './fields.ts';

/** Any element of a flow, in the one form in which flows are matched and compared. */
export interface Item {
  readonly subject: Subject;
  readonly id: string;
  readonly name: string;
  readonly type?: string;
  readonly bundle?: Component['bundle'];
  readonly parent?: Item;
  readonly fields: readonly Field[];
  /** The services that its properties stand for. */
  readonly references: Map<Field, Item>;
  /** Everything that it touches, each with a word for how. */
  readonly links: [label: string, other: Item][];
}

export interface Wire {
  readonly connection: Connection;
  readonly group: Item;
}

export interface Inventory {
  /** The flow itself comes first, and a group before its contents. */
  readonly items: readonly Item[];
  readonly byId: ReadonlyMap<string, Item>;
  readonly wires: readonly Wire[];
}

export type Normalize = (component: Component, kind: 'processor' | 'service' | 'reporting task') => Component;

function link(from: Item, label: string, to: Item): void {
  from.links.push([`>${label}`, to]);
  to.links.push([`<${label}`, from]);
}

export function takeInventory(flow: Flow, normalize: Normalize): Inventory {
  const items: Item[] = [];
  const wires: Wire[] = [];
  const scopes = new Map<Item, readonly Group[]>();

  function add(subject: Subject, element: Element & Partial<Component>, own: Field[], parent?: Item): Item {
    const { id, name, type, bundle, comments } = element;
    const fields = [...own, ...setting('comments', comments?.trim())];
    const item: Item = { subject, id, name, type, bundle, parent, fields, references: new Map(), links: [] };
    if (parent) link(parent, 'holds', item);
    items.push(item);
    return item;
  }

  function addGroup(group: Group, item: Item, path: readonly Group[]): void {
    for (const written of group.processors) {
      const processor = { ...written, ...normalize(written, 'processor') };
      scopes.set(add('processor', processor, processorFields(processor), item), path);
    }
    for (const service of group.services.map((written) => normalize(written, 'service'))) {
      scopes.set(add('service', service, componentFields(service), item), path);
    }
    for (const port of group.inputPorts) add('input port', port, portFields(port), item);
    for (const port of group.outputPorts) add('output port', port, portFields(port), item);
    for (const { id } of group.funnels) add('funnel', { id, name: 'Funnel' }, [], item);
    for (const remote of group.remoteGroups) {
      const owner = add('remote group', remote, remoteGroupFields(remote), item);
      for (const port of remote.inputPorts) add('remote input port', port, remotePortFields(port), owner);
      for (const port of remote.outputPorts) add('remote output port', port, remotePortFields(port), owner);
    }
    for (const connection of group.connections) wires.push({ connection, group: item });
    for (const inner of group.groups) addGroup(inner, add('group', inner, groupFields(inner), item), [...path, inner]);
  }

  const root = add('flow', { ...flow.root, name: flow.name }, groupFields(flow.root));
  addGroup(flow.root, root, [flow.root]);
  for (const [id, name] of Object.entries(flow.externalServices ?? {})) add('external service', { id, name }, [], root);
  for (const task of flow.reportingTasks ?? []) {
    const normal = normalize(task, 'reporting task');
    const fields = [...componentFields(normal), ...period('frequency', task.frequency)];
    scopes.set(add('reporting task', normal, fields, root), [flow.root]);
  }
  const byId = new Map(items.map((item) => [item.id, item]));
  for (const context of flow.parameterContexts) {
    add('parameter context', { id: `context:${context.name}`, name: context.name }, contextFields(context), root);
  }

  for (const { connection } of wires) {
    const [from, to] = [byId.get(connection.from), byId.get(connection.to)];
    const labels = connection.relationships.length > 0 ? connection.relationships : [''];
    if (from && to) for (const label of labels) link(from, `feeds ${label}`, to);
  }
  const external = items.filter(({ subject }) => subject === 'external service');
  for (const [item, path] of scopes) {
    for (const field of item.fields.filter(({ section }) => section === 'property')) {
      const own = findService(field.text, path);
      const service = own
        ? byId.get(own.id)
        : external.find(({ id, name }) => field.text === id || field.text === name);
      if (!service) continue;
      item.references.set(field, service);
      link(item, `uses ${field.name}`, service);
    }
  }
  return { items, byId, wires };
}

/** The names of the groups from just below the root down to `group`. */
export const pathTo = (group: Item | undefined): string[] =>
  group?.parent ? [...pathTo(group.parent), group.name] : [];
