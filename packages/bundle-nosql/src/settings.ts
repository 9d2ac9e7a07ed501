import type { Secret, Settings } from '@headrace/sdk';

/** Takes settings out of a component, for a migration to give to a service. An empty one counts as unset. */
export function takeAll(
  { properties }: Settings,
  newNames: Readonly<Record<string, string>>,
): Record<string, string | Secret | undefined> {
  const taken = Object.entries(newNames).map(
    ([name, newName]) => [newName, properties.get(name) || undefined] as const,
  );
  for (const name of Object.keys(newNames)) properties.delete(name);
  return Object.fromEntries(taken);
}
