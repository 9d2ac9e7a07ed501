import { valueText, type LookupService, type Value } from '@headrace/records';

export function onlyKey({ requiredKeys }: LookupService, user: string): string {
  if (requiredKeys.length === 1) return requiredKeys[0]!;
  throw new Error(`${user} needs a Lookup Service with one key, but this one has ${requiredKeys.length}.`);
}

/** A service over a table in memory, with the one key `key`. */
export const tableService = (table: () => ReadonlyMap<string, Value>): LookupService => ({
  requiredKeys: ['key'],
  lookup: ({ key = null }) => (key === null ? undefined : table().get(valueText(key))),
});
