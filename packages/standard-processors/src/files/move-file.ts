import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fchmodSync, futimesSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { Content, errorCode, syncDirectory } from '@headrace/sdk';
import { PartialFile } from './partial-file.ts';
import { openRegularFile } from './source-files.ts';
import { removeLeftovers } from './temporary-files.ts';

export const MOVE_CONFLICTS = ['Rename', 'Replace File', 'Keep Existing', 'Fail'] as const;

export async function moveFile(
  source: string,
  directory: string,
  conflict: (typeof MOVE_CONFLICTS)[number],
): Promise<void> {
  const name = basename(source);
  let target = join(directory, name);
  if (conflict !== 'Replace File' && existsSync(target)) {
    if (conflict === 'Keep Existing') {
      // The file that is to be kept may be the source itself.
      if (realpathSync(dirname(source)) !== realpathSync(directory)) unlinkSync(source);
      return;
    }
    // With `Fail`, the name was free when the file was fetched. It is too late to fail now, so keep both.
    target = join(directory, `${basename(name, extname(name))}-${randomUUID()}${extname(name)}`);
  }
  try {
    renameSync(source, target);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    await copyDurably(source, target);
    unlinkSync(source);
  }
}

async function copyDurably(source: string, target: string): Promise<void> {
  removeLeftovers(dirname(target));
  const { descriptor, stats } = openRegularFile(source);
  let copy: PartialFile | undefined;
  try {
    copy = new PartialFile(dirname(target));
    fchmodSync(copy.descriptor, stats.mode & 0o777);
    Content.fromFile({ path: source, descriptor, claimable: false }, 0, stats.size).writeTo(copy.descriptor);
    futimesSync(copy.descriptor, stats.atime, stats.mtime);
    copy.startSync();
    const syncError = await copy.synced;
    if (syncError !== undefined) throw syncError;
    copy.publish(target);
  } catch (error) {
    copy?.discard();
    throw error;
  } finally {
    closeSync(descriptor);
  }
  await syncDirectory(dirname(target));
}
