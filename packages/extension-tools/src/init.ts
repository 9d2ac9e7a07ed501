import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkCoordinates, ExtensionError, SDK_VERSION, type Coordinates } from '@headrace/extension-client';

const TEMPLATE = fileURLToPath(new URL('../assets/templates/bundle', import.meta.url));

/** Writes a new bundle project, named after its folder. */
export function initBundle(folder: string, group = 'com.example'): Coordinates {
  const coordinates = checkCoordinates({ group, artifact: basename(resolve(folder)), version: '1.0.0' });
  const existing = existsSync(folder) ? readdirSync(folder) : [];
  const clash = [...readdirSync(TEMPLATE), '.gitignore'].find((name) => existing.includes(name));
  if (clash) throw new ExtensionError(`${join(folder, clash)} exists already. Choose a new folder.`);

  const values: Record<string, string> = { ...coordinates, sdk: SDK_VERSION };
  cpSync(TEMPLATE, folder, { recursive: true });
  for (const path of readdirSync(TEMPLATE, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.includes('.'),
  )) {
    const text = readFileSync(join(folder, path), 'utf8').replace(/__(\w+)__/g, (_whole, key: string) => values[key]!);
    writeFileSync(join(folder, path), text);
  }
  // npm leaves a file of this name out of a package, so the template cannot hold it.
  writeFileSync(join(folder, '.gitignore'), 'node_modules/\n.headrace/\n*.tgz\n');
  return coordinates;
}
