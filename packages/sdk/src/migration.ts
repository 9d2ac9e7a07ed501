import type { Settings } from './define.ts';
import type { Secret } from './secret.ts';

/** For `migrate`: removes the properties of these names, and returns the first value that is not empty. */
export function takeSetting({ properties }: Settings, ...names: string[]): string | Secret | undefined {
  const value = names.map((name) => properties.get(name)).find(Boolean);
  for (const name of names) properties.delete(name);
  return value;
}
