import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { describeError, errorCode, property, type Logger, type Validation, type Values } from '@headrace/sdk';
import { isTemporaryName } from './temporary-files.ts';

export function parseDirectory(text: string): string {
  // An unset variable must not come to mean the current directory.
  if (text.trim() === '') throw new Error('expected the path of a directory');
  return resolve(text);
}

export const selectionProperties = {
  directory: property.parsed('Input Directory', parseDirectory, {
    required: true,
    expressions: 'environment',
    description: 'Where to look for files.',
  }),
  recurse: property.boolean('Recurse Subdirectories', { default: 'true', description: 'Also looks below it.' }),
  fileFilter: property.regex('File Filter', { default: '[^\\.].*', description: 'Must match the whole file name.' }),
  pathFilter: property.regex('Path Filter', {
    description: "When recursing, must match the whole of the file's directory, relative to the Input Directory.",
  }),
  ignoreHidden: property.boolean('Ignore Hidden Files', {
    default: 'true',
    description: 'Skips files whose names start with a dot.',
  }),
  minAge: property.duration('Minimum File Age', { default: '0 sec', description: 'Skips files changed since.' }),
  maxAge: property.duration('Maximum File Age', { description: 'Skips files last changed longer ago.' }),
  minSize: property.dataSize('Minimum File Size', { default: '0 B', description: 'Skips smaller files.' }),
  maxSize: property.dataSize('Maximum File Size', { description: 'Skips larger files.' }),
};

type Selection = Values<typeof selectionProperties>;

export const PLACE_ATTRIBUTES = {
  filename: 'The name of the file.',
  path: 'Its directory, relative to the Input Directory.',
  'absolute.path': 'Its directory in full.',
};

export interface FoundFile {
  readonly name: string;
  /** In full, with a trailing separator. */
  readonly directory: string;
  /** Below the directory searched; empty for that directory itself. */
  readonly relativeDirectory: string;
}

export const pathOf = (file: FoundFile): string => file.directory + file.name;

const missingDirectory = (directory: string): string =>
  `The Input Directory ${directory} does not exist. Create it, or name another.`;

const isDirectory = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** Only a warning, since flows are often checked on another machine than they run on. */
export function validateSelection({ directory }: Selection, validation: Validation): void {
  if (!isDirectory(directory)) validation.warn(missingDirectory(directory));
}

/** The regular files in a directory, in order of name. Links are followed, and no directory is entered twice. */
export function walkFiles(root: string, recurse: boolean, log: Logger): FoundFile[] {
  const found: FoundFile[] = [];
  const entered = new Set<string>();

  function enter(relativeDirectory: string): void {
    const directory = join(root, relativeDirectory, sep);
    const real = realpathSync.native(directory);
    if (entered.has(real)) return;
    entered.add(real);
    for (const entry of readdirSync(directory, { withFileTypes: true }).sort(byName)) {
      const { name } = entry;
      try {
        const kind = entry.isSymbolicLink() || name.includes('\ufffd') ? statSync(directory + name) : entry;
        if (kind.isFile() && !isTemporaryName(name)) found.push({ name, directory, relativeDirectory });
        else if (kind.isDirectory() && recurse) enter(join(relativeDirectory, name));
      } catch (error) {
        if (name.includes('\ufffd')) log.warn(`Skipped ${directory}${name}: its name is not UTF-8. Rename it.`);
        else warnUnlessGone(log, directory + name, error);
      }
    }
  }

  enter('');
  return found;
}

const byName = (a: Dirent, b: Dirent): number => (a.name < b.name ? -1 : 1);

export function warnUnlessGone(log: Logger, path: string, error: unknown): void {
  if (errorCode(error) !== 'ENOENT') log.warn(`Skipped ${path}: ${describeError(error)}`);
}

/** The files whose names and paths pass the filters. `hasWantedAgeAndSize` checks the rest. */
export function findFiles(selection: Selection, log: Logger): FoundFile[] {
  const { directory, recurse, fileFilter, ignoreHidden } = selection;
  const pathFilter = recurse ? selection.pathFilter : undefined;
  if (!isDirectory(directory)) throw new Error(missingDirectory(directory));
  return walkFiles(directory, recurse, log).filter(
    ({ name, relativeDirectory }) =>
      !(ignoreHidden && name.startsWith('.')) &&
      fileFilter.matches(name) &&
      (pathFilter?.matches(relativeDirectory) ?? true),
  );
}

export function hasWantedAgeAndSize(selection: Selection, { size, mtimeMs }: Stats): boolean {
  const { minAge, maxAge = Infinity, minSize, maxSize = Infinity } = selection;
  const age = Math.max(Date.now() - mtimeMs, 0);
  return size >= minSize && size <= maxSize && age >= minAge && age <= maxAge;
}
