import type { Fields } from './fields.ts';
import { unreadable } from './unreadable.ts';

const MAX_GROUP_DEPTH = 100;

/** An element of a flow document, with the identifiers by which the document may refer to it. */
export interface Entry {
  readonly fields: Fields;
  readonly identifier: string;
  readonly instanceIdentifier: string | undefined;
  /** Unique within the flow. */
  id: string;
}

const PARTS = ['processors', 'controllerServices', 'inputPorts', 'outputPorts', 'funnels', 'connections'] as const;

/** A process group or a remote one: what it holds, before references between those parts are resolved. */
export interface Outline extends Entry, Readonly<Record<(typeof PARTS)[number], Entry[]>> {
  readonly groups: Outline[];
  readonly remoteGroups: Outline[];
}

export function entryOf(fields: Fields, fallback?: string): Entry {
  const instanceIdentifier = fields.filled('instanceIdentifier');
  const identifier = fields.filled('identifier') ?? instanceIdentifier ?? fallback ?? fields.required('identifier');
  return { fields, identifier, instanceIdentifier, id: identifier };
}

export function outlineOf(fields: Fields, depth = 0): Outline {
  if (depth > MAX_GROUP_DEPTH) throw unreadable(`Groups nest deeper than ${MAX_GROUP_DEPTH} levels.`, fields.place);
  const entries = (part: string): Entry[] => fields.children(part).map((child) => entryOf(child));
  const outlines = (part: string): Outline[] => fields.children(part).map((child) => outlineOf(child, depth + 1));
  const outline = {
    ...entryOf(fields, depth === 0 ? 'root' : undefined),
    processors: entries('processors'),
    controllerServices: entries('controllerServices'),
    inputPorts: entries('inputPorts'),
    outputPorts: entries('outputPorts'),
    funnels: entries('funnels'),
    // Nothing refers to a connection, so it can do without an identifier.
    connections: fields.children('connections').map((child) => entryOf(child, 'connection')),
    groups: outlines('processGroups'),
    remoteGroups: outlines('remoteProcessGroups'),
  };
  refuseTwins(connectables(outline));
  addPortsOfUnfetchedGroups(outline);
  return outline;
}

/** A registry leaves out the contents of a group that is versioned by itself, but connections still name its ports. */
function addPortsOfUnfetchedGroups({ groups, connections }: Outline): void {
  for (const group of groups.filter(
    (each) => each.fields.has('versionedFlowCoordinates') && !connectables(each).length,
  )) {
    for (const [end, ports] of [
      ['destination', group.inputPorts],
      ['source', group.outputPorts],
    ] as const) {
      for (const port of connections.flatMap(({ fields }) => fields.child(end) ?? [])) {
        const id = port.required('id');
        if (port.text('groupId') === group.identifier && !ports.some((known) => known.id === id))
          ports.push({ ...entryOf(port, id), identifier: id, id });
      }
    }
  }
}

const connectables = (group: Outline): Entry[] => [
  ...group.processors,
  ...group.inputPorts,
  ...group.outputPorts,
  ...group.funnels,
];

/** A connection could mean either of them. */
function refuseTwins(entries: readonly Entry[]): void {
  const seen = new Set<string>();
  for (const { fields, identifier, instanceIdentifier } of entries) {
    const key = `${identifier} ${instanceIdentifier}`;
    if (seen.has(key)) fields.fail('identifier', `is "${identifier}", as is that of another component in its group`);
    seen.add(key);
  }
}

const innerGroups = (group: Outline): Outline[] => [...group.groups, ...group.remoteGroups];

/** Each entry below `group` with the group that holds it, outer ones first. */
const entriesWithin = (group: Outline): [Entry, Outline][] => [
  ...[...PARTS.flatMap((part) => group[part]), ...innerGroups(group)].map((entry): [Entry, Outline] => [entry, group]),
  ...innerGroups(group).flatMap(entriesWithin),
];

/**
 * A group that was imported twice repeats its identifiers. Every copy is then named after its group, and not by its
 * turn, because NiFi exports groups in no fixed order and stored state is keyed by these names.
 */
export function assignUniqueIds(root: Outline, preferred: (entry: Entry) => string): void {
  const entries = entriesWithin(root);
  const uses = new Map<string, number>();
  for (const [entry] of entries) uses.set(preferred(entry), (uses.get(preferred(entry)) ?? 0) + 1);
  root.id = preferred(root);
  const taken = new Set([root.id]);
  for (const [entry, group] of entries) {
    const base = uses.get(preferred(entry)) === 1 ? preferred(entry) : `${preferred(entry)}@${group.id}`;
    entry.id = base;
    for (let copy = 2; taken.has(entry.id); copy++) entry.id = `${base}~${copy}`;
    taken.add(entry.id);
  }
}

/** Finds the unique identifier of a connection's `source` or `destination`. An unknown one is left for validation. */
export function endpointResolver(group: Outline): (endpoint: Fields) => string {
  const ids = new Map<string, string>();
  // The group's own components come last, and so win over the ports of inner groups.
  for (const owner of [...innerGroups(group), group]) {
    for (const entry of owner === group ? connectables(group) : [...owner.inputPorts, ...owner.outputPorts]) {
      ids.set(entry.identifier, entry.id).set(`${owner.identifier} ${entry.identifier}`, entry.id);
      if (entry.instanceIdentifier) ids.set(entry.instanceIdentifier, entry.id);
    }
  }
  return (endpoint) => {
    const id = endpoint.required('id');
    const instance = endpoint.filled('instanceIdentifier');
    return (instance && ids.get(instance)) ?? ids.get(`${endpoint.text('groupId')} ${id}`) ?? ids.get(id) ?? id;
  };
}

/** The unique identifiers of the services that a component can see, by any identifier that it may use for them. */
export type ServiceScope = ReadonlyMap<string, string>;

export function serviceScope(group: Outline, outer: ServiceScope = new Map()): ServiceScope {
  const scope = new Map(outer);
  for (const { identifier, instanceIdentifier = identifier, id } of group.controllerServices) {
    scope.set(identifier, id).set(instanceIdentifier, id);
  }
  return scope;
}
