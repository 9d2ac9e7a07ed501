import { closeSync, constants, fstatSync, openSync, statSync, type Stats } from 'node:fs';
import type { Logger, Transaction } from '@headrace/sdk';

export interface OpenFile {
  readonly descriptor: number;
  /** From before the first byte is read, so that every later write shows as a change. */
  readonly stats: Stats;
}

export function openRegularFile(path: string): OpenFile {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const stats = fstatSync(descriptor);
  if (stats.isFile()) return { descriptor, stats };
  closeSync(descriptor);
  throw new Error(`${path} is not a regular file.`);
}

function isUnchanged(read: Stats, now: Stats): boolean {
  const sameFile = read.dev === now.dev && read.ino === now.ino;
  // Removing one of a file's names moves the change time of the others.
  const sameChange = read.ctimeMs === now.ctimeMs || read.nlink !== now.nlink;
  return sameFile && sameChange && read.size === now.size && read.mtimeMs === now.mtimeMs;
}

interface Removal {
  readonly stats: Stats;
  readonly log: Logger;
  readonly remove: (path: string) => void | Promise<void>;
}

/** The files that a transaction has read, and will delete or move once everything made from them is safe. */
export class Removals {
  private readonly byPath = new Map<string, Removal>();
  private readonly inodes = new Set<string>();

  static of(transaction: Transaction): Removals {
    return transaction.local(Removals, () => {
      const removals = new Removals();
      transaction.enlist({ phase: 'acknowledge', commit: () => removals.carryOut() });
      return removals;
    });
  }

  add(path: string, removal: Removal): void {
    // Of a file that is fetched twice, the first reading tells whether it changed.
    if (this.byPath.has(path)) return;
    this.byPath.set(path, removal);
    this.inodes.add(inodeOf(removal.stats));
  }

  hasPath(path: string): boolean {
    return this.byPath.has(path);
  }

  /** By whatever path it is reached. */
  hasFile(stats: Stats): boolean {
    return this.inodes.has(inodeOf(stats));
  }

  private async carryOut(): Promise<void> {
    const errors: unknown[] = [];
    for (const [path, { stats, log, remove }] of this.byPath) {
      try {
        const now = statSync(path, { throwIfNoEntry: false });
        if (now === undefined) continue;
        if (isUnchanged(stats, now)) await remove(path);
        else log.warn(`${path} changed after it was read, so it stays where it is. Set a Minimum File Age.`);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) {
      throw new AggregateError(errors, `${errors.length} delivered source file(s) could not be deleted or moved.`);
    }
  }
}

const inodeOf = ({ dev, ino }: Stats): string => `${dev}:${ino}`;
