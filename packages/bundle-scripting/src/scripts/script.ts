import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { Content, property, type ResourceReferences, type Validation } from '@headrace/sdk';
import { jsonTextOf } from '@headrace/sdk/json';

export interface Script {
  readonly text: string;
  /** Its file, or `Script Body`. Errors name it. */
  readonly name: string;
  /** Folders and files that it may import from. */
  readonly modules: readonly string[];
}

interface ScriptValues {
  readonly file: ResourceReferences | undefined;
  readonly body: string | undefined;
}

export const scriptProperties = {
  file: property.resource(
    'Script File',
    {},
    {
      description: 'The file of the script, read once at the start.',
      formerly: 'groovyx-script-file',
      expressions: 'environment',
    },
  ),
  body: property.text('Script Body', { description: 'The script itself.', formerly: 'groovyx-script-body' }),
};

export const moduleProperty = property.resource(
  'Module Directory',
  { directory: true, multiple: true },
  { description: 'Folders and files that the script may import from, comma-separated.', expressions: 'environment' },
);

export const bindingProperties = property.text('Variable', {
  description: 'The script gets it as a property value of this name.',
  expressions: 'flowfile',
});

/** Reports it unless exactly one of the two properties is set. */
export function hasScript({ file, body }: ScriptValues, validation: Validation): boolean {
  if (file && body) validation.error('Set either "Script File" or "Script Body", not both.');
  if (!file && !body) validation.error('Set "Script File" or "Script Body".', 'missing-property');
  return !file !== !body;
}

export function scriptOf({ file, body }: ScriptValues, modules: readonly string[]): Script {
  const resource = file?.asResource();
  return resource
    ? { text: jsonTextOf(Content.from(resource.readSync())).replace(/^\ufeff/, ''), name: resource.location, modules }
    : { text: body!, name: 'Script Body', modules };
}

export const locationsOf = (references: ResourceReferences | undefined): string[] =>
  references?.asResources().map(({ location }) => location) ?? [];

/** Empty for what is missing, or no folder. */
export function filesIn(directory: string): string[] {
  try {
    return readdirSync(directory)
      .sort()
      .map((name) => join(directory, name));
  } catch {
    return [];
  }
}
