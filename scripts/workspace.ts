import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export interface Manifest {
  name: string;
  files?: string[];
  exports?: Record<string, Record<string, string>>;
  headrace?: { finds?: string };
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional: boolean }>;
  devDependencies?: Record<string, string>;
}

export const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8')) as Manifest;

export const packageFolders = (): string[] =>
  readdirSync(join(root, 'packages'))
    .map((name) => `packages/${name}`)
    .filter((folder) => existsSync(join(root, folder, 'package.json')));

export const isBundle = (name: string): boolean => /\/(standard-processors|bundle-.+)$/.test(name);

/** Paths within `folder`, with forward slashes. */
export function sourceFiles(folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts') && !/\.(test|generated)\.ts$|(^|\/)(fixtures|test)\//.test(path))
    .sort();
}

/** What a package exports, with `./*` spelled out: each name to import, and its source file within the package. */
export function entryPoints(folder: string): { specifier: string; source: string }[] {
  const { name, exports = {} } = readManifest(folder);
  const subpaths = sourceFiles(`${folder}/src`).flatMap((file) => /^(.+)\/index\.ts$/.exec(file)?.[1] ?? []);
  return Object.entries(exports).flatMap(([path, conditions]) =>
    (path.includes('*') ? subpaths : ['']).map((subpath) => ({
      specifier: name + path.slice(1).replace('*', subpath),
      source: conditions['@headrace/source']!.slice(2).replace('*', subpath),
    })),
  );
}

/** Leaves an unchanged file alone, so that build caches stay warm. Returns whether it differed. */
export function update(path: string, text: string, write = true): boolean {
  const file = join(root, path);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return false;
  if (write) writeFileSync(file, text);
  return true;
}
