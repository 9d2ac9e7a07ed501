import type { Settings } from '@headrace/sdk';

/** Early releases listed the schema properties for services that never read them. */
export function dropSchemaProperties({ properties }: Settings): void {
  for (const name of properties.keys()) if (/^schema[- ]/i.test(name)) properties.delete(name);
}
