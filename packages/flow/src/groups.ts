import type { Group } from './flow.ts';

/** A group and all groups within it, each as its path from the outermost group down to itself. */
export function groupPaths(group: Group, above: readonly Group[] = []): (readonly Group[])[] {
  const path = [...above, group];
  return [path, ...group.groups.flatMap((inner) => groupPaths(inner, path))];
}

export const allGroups = (group: Group): Group[] => [group, ...group.groups.flatMap(allGroups)];

/** A group with nothing in it but `parts`. */
export function makeGroup(parts: Pick<Group, 'id' | 'name'> & Partial<Group>): Group {
  return {
    processors: [],
    services: [],
    inputPorts: [],
    outputPorts: [],
    funnels: [],
    connections: [],
    groups: [],
    remoteGroups: [],
    ...parts,
  };
}

/** It is versioned in a registry, and the flow holds at most the ports that connections lead to. */
export const isUnfetched = (group: Group): boolean =>
  group.versioned !== undefined &&
  [group.processors, group.connections, group.groups, group.services].every((parts) => parts.length === 0);
