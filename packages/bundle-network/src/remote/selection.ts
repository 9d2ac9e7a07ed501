import { compileDatePattern } from '@headrace/java-compat';
import { describeError, lazy, property, type AttributeValue, type ProcessorContext, type Values } from '@headrace/sdk';
import { overlapOrFail } from '@headrace/sdk/overlap';
import { advancing } from './download.ts';
import { absolute, isName, isPartialName, within } from './paths.ts';
import { isDenied, isMissing, unlessRefused, type RemoteEntry, type Session } from './session.ts';

const DEEPEST = 100;

export const selectionProperties = {
  directory: property.text('Remote Path', {
    expressions: 'environment',
    description: "The directory to look in. A relative one starts in the account's home.",
  }),
  recurse: property.boolean('Search Recursively', { default: 'false', description: 'Also looks in subdirectories.' }),
  followLinks: property.boolean('Follow Symbolic Links', {
    default: 'false',
    formerly: ['follow-symlink', 'Follow symlink'],
    description: 'Takes linked files, and looks in linked directories.',
  }),
  fileFilter: property.regex('File Filter Regex', { description: "A file's whole name must match." }),
  pathFilter: property.regex('Path Filter Regex', {
    description: "A subdirectory's whole path, from Remote Path on, must match for its files to be taken.",
  }),
  ignoreDotted: property.boolean('Ignore Dotted Files', {
    default: 'true',
    description: 'Skips files and directories whose names start with a dot.',
  }),
  pollSize: property.tuning('Remote Poll Batch Size'),
};

export interface FoundFile extends RemoteEntry {
  /** Starts as Remote Path does. */
  readonly directory: string;
}

/** Every file that the settings select. A subdirectory that is gone or closed to us is left out, with a warning. */
export async function findFiles(
  session: Session,
  values: Values<typeof selectionProperties>,
  context: ProcessorContext,
): Promise<FoundFile[]> {
  const { recurse, followLinks, fileFilter, pathFilter, ignoreDotted } = values;
  const advance = advancing(context);
  const given = (values.directory ?? '')
    .trim()
    .replace(/\/+/g, '/')
    .replace(/(?<=.)\/$/, '');
  // A later step would not trust an attribute with `..` in it.
  const root = given.split('/').includes('..') ? await session.realPath(absolute(session, given)) : given;
  const visited = new Set<string>();

  async function visit(relative: string): Promise<{ files: FoundFile[]; below: string[] }> {
    const directory = relative === '' ? root : within(root, relative);
    const path = absolute(session, directory);
    const found = { files: [] as FoundFile[], below: [] as string[] };
    let entries: RemoteEntry[];
    try {
      const real = followLinks ? await session.realPath(path) : path;
      if (visited.has(real)) return found;
      visited.add(real);
      entries = await session.list(path);
    } catch (error) {
      if (relative === '' || !(isMissing(error) || isDenied(error))) throw error;
      context.log.warn(`A directory is left out: ${describeError(error)}`);
      return found;
    }
    advance();
    const takesFiles = relative === '' || !recurse || !pathFilter || pathFilter.matches(relative);
    // Some servers list an entry twice.
    for (const [name, entry] of new Map(entries.map((each) => [each.name, each]))) {
      if ((ignoreDotted && name.startsWith('.')) || isPartialName(name) || name === '.' || name === '..') continue;
      if (!isName(name) || name.includes('\ufffd')) {
        context.log.warn(
          `${JSON.stringify(name)} in ${path} is left out, as its name is not UTF-8, or could steer a path.`,
        );
        continue;
      }
      const isLink = entry.kind === 'link';
      const stats = isLink && followLinks ? await session.stat(within(path, name)).catch(unlessRefused) : entry;
      if (stats?.kind === 'directory' && (recurse || isLink)) found.below.push(within(relative, name));
      if (stats?.kind === 'file' && takesFiles && (fileFilter?.matches(name) ?? true))
        found.files.push({ ...stats, name, directory });
    }
    return found;
  }

  const files: FoundFile[][] = [];
  for (let level = [''], depth = 0; level.length > 0 && depth < DEEPEST; depth++) {
    const next: string[][] = [];
    // Of two ways to one directory, every listing must take the same.
    for await (const found of overlapOrFail(level, visit, followLinks ? 1 : undefined)) {
      files.push(found.files);
      next.push(found.below);
    }
    level = next.flat().sort();
  }
  return files.flat();
}

export const timePattern = lazy(() => compileDatePattern("yyyy-MM-dd'T'HH:mm:ssZ"));

export const PERMISSION_LETTERS = 'rwxrwxrwx';

export const permissionsOf = ({ mode }: RemoteEntry): string | undefined =>
  mode === undefined
    ? undefined
    : Array.from(PERMISSION_LETTERS, (letter, bit) => (mode & (0o400 >> bit) ? letter : '-')).join('');

export const FILE_ATTRIBUTES = {
  filename: "The file's name.",
  'file.lastModifiedTime': 'When it last changed, as `2024-03-05T10:20:30+0000`.',
  'file.permissions': 'Its permissions, as `rw-r--r--`.',
  'file.owner': 'Its owner. Over SFTP, a number.',
  'file.group': 'Its group.',
};

/** The values of `FILE_ATTRIBUTES`, in their order. */
export const fileValues = (file: FoundFile): AttributeValue[] => [
  file.name,
  lazy(() => timePattern().format(file.modifiedAt)),
  permissionsOf(file),
  file.owner,
  file.group,
];
