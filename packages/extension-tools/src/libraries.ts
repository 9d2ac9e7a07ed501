import { cpSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ExtensionError } from '@headrace/extension-client';

type Dependencies = Partial<Record<'dependencies' | 'optionalDependencies', Record<string, string>>>;

function installedFolder(name: string, from: string): string | undefined {
  const candidates = createRequire(join(from, 'package.json')).resolve.paths('library') ?? [];
  const folder = candidates.map((modules) => join(modules, name)).find((folder) => existsSync(folder));
  return folder && realpathSync(folder);
}

/**
 * Copies installed libraries into `to`/node_modules, each with what it depends on below it. `visible` holds the
 * original of each library that `to` can already import.
 */
export function copyLibraries(
  names: readonly string[],
  from: string,
  to: string,
  visible: ReadonlyMap<string, string> = new Map(),
): void {
  const added = new Map<string, string>();
  for (const name of names) {
    const folder = installedFolder(name, from);
    if (!folder) throw new ExtensionError(`The library ${name} is not installed in ${from}. Run npm install.`);
    if (visible.get(name) !== folder) added.set(name, folder);
  }
  for (const [name, folder] of added) {
    const copy = join(to, 'node_modules', name);
    cpSync(folder, copy, {
      recursive: true,
      dereference: true,
      filter: (path) => path !== join(folder, 'node_modules'),
    });
    const { dependencies = {}, optionalDependencies = {} } = JSON.parse(
      readFileSync(join(folder, 'package.json'), 'utf8'),
    ) as Dependencies;
    const needed = Object.keys({ ...dependencies, ...optionalDependencies }).filter(
      (each) => !(each in optionalDependencies) || installedFolder(each, folder),
    );
    copyLibraries(needed, folder, copy, new Map([...visible, ...added]));
  }
}
