// Writes what the host offers to extensions: the modules that bundles share with it, and the stock bundles' finders.
import { entryPoints, packageFolders, readManifest, update } from './workspace.ts';

const SHARED = ['sdk', 'records', 'expression', 'java-compat'].map((name) => `packages/${name}`);

function write(name: string, typeImport: string, declaration: string, imports: [string, string][]): void {
  const members = imports.map(([key, specifier]) => `  '${key}': () => import('${specifier}'),`);
  const lines = ['// Written by scripts/generate-extension-lists.ts.', typeImport, `export const ${declaration} = {`];
  update(`packages/headrace/src/${name}.generated.ts`, [...lines, ...members, '};', ''].join('\n'));
}

write(
  'shared-modules',
  "import type { SharedModules } from '@headrace/extension-client';",
  'sharedModules: SharedModules',
  SHARED.flatMap((folder) => entryPoints(folder).map(({ specifier }): [string, string] => [specifier, specifier])),
);

write(
  'finders',
  "import type { ComponentFinder } from '@headrace/sdk';",
  'finders: Readonly<Record<string, () => Promise<{ default: ComponentFinder }>>>',
  packageFolders()
    .map(readManifest)
    .flatMap(({ name, headrace }): [string, string][] => (headrace?.finds ? [[headrace.finds, `${name}/finder`]] : [])),
);
