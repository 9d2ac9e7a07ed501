import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, openSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ContentWriter, type ContentFile, type SpillSpace } from '@headrace/sdk';

/** Room for a body that comes before a transaction or outlives one. Beyond one chunk, it is on disk. */
export class Spool implements SpillSpace {
  budget = 0;
  private readonly workDirectory: string;
  private readonly files: ContentFile[] = [];

  constructor(workDirectory: string) {
    this.workDirectory = workDirectory;
  }

  readonly newContent = (): ContentWriter => new ContentWriter(this);

  createFile(): ContentFile {
    mkdirSync(this.workDirectory, { recursive: true });
    const path = join(this.workDirectory, `body-${randomUUID()}`);
    const file = { path, descriptor: openSync(path, 'wx+', 0o600), claimable: false };
    this.files.push(file);
    // Without a name, it cannot be left behind by a crash.
    unlinkSync(path);
    return file;
  }

  release(): void {
    for (const file of this.files.splice(0)) {
      closeSync(file.descriptor!);
      file.descriptor = undefined;
    }
  }
}
