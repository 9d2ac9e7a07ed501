import { randomUUID } from 'node:crypto';
import { closeSync, fsync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Content, type ContentLike } from './content/content.ts';

/** Waits until an open file is on the disk. */
export const syncFile: (descriptor: number) => Promise<void> = promisify(fsync);

/** Makes the names in a directory durable. Windows neither needs nor allows it. */
export async function syncDirectory(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const descriptor = openSync(path, 'r');
  try {
    await syncFile(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Creates a directory and any missing parents, durably. */
export async function makeDirectory(path: string): Promise<void> {
  const first = mkdirSync(resolve(path), { recursive: true });
  if (first === undefined) return;
  for (let made = resolve(path); made.length >= first.length; made = dirname(made)) await syncDirectory(dirname(made));
}

/** Replaces a file whole or not at all, and syncs its bytes. Call `syncDirectory` afterwards to keep its name. */
export async function replaceFile(path: string, content: ContentLike, mode?: number): Promise<void> {
  const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
  const descriptor = openSync(temporary, 'wx', mode);
  try {
    Content.from(content).writeTo(descriptor);
    await syncFile(descriptor);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
