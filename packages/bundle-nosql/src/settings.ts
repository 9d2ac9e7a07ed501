import { takeSetting, type Secret, type Settings } from '@headrace/sdk';

/** Takes settings out of a component, for a migration to give to a service. An empty one counts as unset. */
export function takeAll(
  settings: Settings,
  newNames: Readonly<Record<string, string>>,
): Record<string, string | Secret | undefined> {
  return Object.fromEntries(Object.entries(newNames).map(([name, newName]) => [newName, takeSetting(settings, name)]));
}
