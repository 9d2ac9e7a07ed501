import type { Component, Group } from './flow.ts';

/** The service that a property's value stands for, by identifier or else by name. `path` leads to the component's group. */
export function findService(reference: string, path: readonly Group[]): Component | undefined {
  const visible = path.toReversed().flatMap((group) => group.services);
  return visible.find(({ id }) => id === reference) ?? visible.find(({ name }) => name === reference);
}
