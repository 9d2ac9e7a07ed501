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
