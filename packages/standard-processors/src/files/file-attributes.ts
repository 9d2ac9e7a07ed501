import { readFileSync, type Stats } from 'node:fs';
import { compileDatePattern } from '@headrace/java-compat';
import { lazy, type AttributeValue } from '@headrace/sdk';

export const fileTimePattern = lazy(() => compileDatePattern("yyyy-MM-dd'T'HH:mm:ssZ"));

export const formatFileTime = (epochMillis: number): string => fileTimePattern().format(Math.floor(epochMillis));

const RIGHTS = ['---', '--x', '-w-', '-wx', 'r--', 'r-x', 'rw-', 'rwx'];

/** `rwxr-x---` */
export const formatPermissions = (mode: number): string =>
  `${RIGHTS[(mode >> 6) & 7]}${RIGHTS[(mode >> 3) & 7]}${RIGHTS[mode & 7]}`;

/** The users or groups of this machine. Node cannot ask a directory service, so its accounts go by number. */
class Accounts {
  private readonly entries: () => readonly { name: string; id: number }[];

  constructor(path: string) {
    this.entries = lazy(() => {
      try {
        return [...readFileSync(path, 'utf8').matchAll(/^([^#:\n]+):[^:\n]*:(\d+):/gm)].map(([, name, id]) => ({
          name: name!,
          id: Number(id),
        }));
      } catch {
        return [];
      }
    });
  }

  nameOf(id: number): string {
    return this.entries().find((entry) => entry.id === id)?.name ?? String(id);
  }

  idOf(name: string): number {
    const id = this.entries().find((entry) => entry.name === name)?.id;
    if (id === undefined && !/^\d+$/.test(name)) throw new Error(`"${name}" is no local account; give its number`);
    return id ?? Number(name);
  }
}

export const users = new Accounts('/etc/passwd');
export const groups = new Accounts('/etc/group');

export const DETAIL_ATTRIBUTES = {
  'file.lastModifiedTime': 'When the file last changed, as `2024-03-05T10:20:30+0000`.',
  'file.creationTime': 'When it was created.',
  'file.lastAccessTime': 'When it was last read.',
  'file.owner': 'Its owner.',
  'file.group': 'Its group.',
  'file.permissions': 'Its permissions, as `rw-r--r--`.',
};

/** The values of `DETAIL_ATTRIBUTES`, in their order. */
export const detailValues = (stats: Stats): AttributeValue[] => [
  lazy(() => formatFileTime(stats.mtimeMs)),
  lazy(() => formatFileTime(stats.birthtimeMs || stats.mtimeMs)),
  lazy(() => formatFileTime(stats.atimeMs)),
  lazy(() => users.nameOf(stats.uid)),
  lazy(() => groups.nameOf(stats.gid)),
  lazy(() => formatPermissions(stats.mode)),
];
