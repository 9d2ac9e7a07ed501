import { allGroups, groupPaths, type Component, type Flow, type Group } from '@headrace/flow';

export type IsServiceProperty = (component: Component, property: string) => boolean;

/** The names of the services that can do without an identifier, because the name means them wherever they are used. */
export function namesForIdentifiers(flow: Flow, isServiceProperty: IsServiceProperty): Map<string, string> {
  const names = new Map<string, string>();
  for (const { services } of allGroups(flow.root)) {
    for (const { id, name } of services) {
      const isPlain = !/[$#]\{/.test(name) && name.trim() === name;
      if (isPlain && services.filter((other) => other.name === name).length === 1) names.set(id, name);
    }
  }
  const check = (component: Component, path: readonly Group[]): void => {
    const visible = path.toReversed().flatMap((group) => group.services);
    for (const [property, value] of Object.entries(component.properties)) {
      if (typeof value !== 'string' || !names.has(value)) continue;
      const isNearest = visible.find(({ name }) => name === names.get(value))?.id === value;
      if (!isNearest || !isServiceProperty(component, property)) names.delete(value);
    }
  };
  for (const path of groupPaths(flow.root)) {
    for (const component of [...path.at(-1)!.processors, ...path.at(-1)!.services]) check(component, path);
  }
  for (const task of flow.reportingTasks ?? []) check(task, [flow.root]);
  const parameters = flow.parameterContexts.flatMap((context) => context.parameters.map(({ value }) => value));
  const variables = allGroups(flow.root).flatMap((group) => Object.values(group.variables ?? {}));
  for (const value of [...parameters, ...variables]) if (typeof value === 'string') names.delete(value);
  return names;
}
