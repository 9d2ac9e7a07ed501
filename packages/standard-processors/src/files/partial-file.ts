import { closeSync, fchmodSync, fchownSync, fstatSync, linkSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { syncFile, writeFully, type Content } from '@headrace/sdk';
import { temporaryName } from './temporary-files.ts';

const CHUNKS_PER_TURN = 64;

/** A file under a temporary name. It gets its real name only once it is whole and on the disk. */
export class PartialFile {
  descriptor: number;
  /** Settles, with the error if there is one, when the sync has ended. It never rejects. */
  synced: Promise<unknown> = Promise.resolve();
  private readonly directory: string;
  private path: string;

  constructor(directory: string) {
    this.directory = directory;
    this.path = join(directory, temporaryName());
    this.descriptor = openSync(this.path, 'wx');
  }

  /** If the content is a scratch file on the same file system, takes that file in place of a copy. */
  takeOver(content: Content): boolean {
    const scratch = content.claimFile();
    if (scratch === undefined) return false;
    const path = join(this.directory, temporaryName());
    let descriptor: number | undefined;
    try {
      linkSync(scratch, path);
      descriptor = openSync(path, 'r+');
      // It must look like a file that was created here.
      const { mode, gid } = fstatSync(this.descriptor);
      fchownSync(descriptor, -1, gid);
      fchmodSync(descriptor, mode);
    } catch {
      if (descriptor !== undefined) closeSync(descriptor);
      rmSync(path, { force: true });
      return false;
    }
    this.discard();
    this.path = path;
    this.descriptor = descriptor;
    return true;
  }

  *write(content: Content): Generator<void, void> {
    let chunks = 0;
    for (const chunk of content.chunks()) {
      writeFully(this.descriptor, chunk, chunk.length);
      if (++chunks % CHUNKS_PER_TURN === 0) yield;
    }
  }

  startSync(): void {
    this.synced = syncFile(this.descriptor).catch((error: unknown) => error);
  }

  /** Await `synced` first. */
  publish(target: string): void {
    renameSync(this.path, target);
    closeSync(this.descriptor);
  }

  /** Await `synced` first. */
  discard(): void {
    closeSync(this.descriptor);
    rmSync(this.path, { force: true });
  }
}
