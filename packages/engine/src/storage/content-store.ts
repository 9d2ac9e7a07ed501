import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CHUNK_SIZE, Content, type ContentFile, type SpillSpace } from '@headrace/sdk';
import { isGone, thisProcess } from '@headrace/sdk/locking';

export interface ContentSettings {
  readonly directory: string;
  readonly memoryBudget: number;
}

/** The files that one transaction's content lives in. */
export class ContentStore implements SpillSpace {
  budget: number;
  private readonly parent: string;
  private readonly files: ContentFile[] = [];
  private scratch: string | undefined;
  private firstMade: string | undefined;

  constructor({ directory, memoryBudget }: ContentSettings) {
    this.parent = directory;
    this.budget = memoryBudget;
  }

  createFile(): ContentFile {
    const path = join((this.scratch ??= this.makeScratch()), String(this.files.length));
    const file = { path, descriptor: openSync(path, 'wx+'), claimable: true };
    this.files.push(file);
    return file;
  }

  adoptFile(path: string, descriptor: number, size: number): Content {
    const file = { path, descriptor, claimable: false };
    const content = Content.fromFile(file, 0, size);
    if (size > CHUNK_SIZE) {
      this.files.push(file);
      return content;
    }
    try {
      return Content.from(content.bytes());
    } finally {
      closeSync(descriptor);
    }
  }

  clear(): void {
    for (const file of this.files.splice(0)) {
      closeSync(file.descriptor!);
      file.descriptor = undefined;
    }
    if (this.scratch === undefined) return;
    rmSync(this.scratch, { recursive: true, force: true });
    try {
      for (let made = this.parent; made.length >= (this.firstMade?.length ?? Infinity); made = dirname(made))
        rmdirSync(made);
    } catch {
      // Something else has been stored there meanwhile.
    }
  }

  private makeScratch(): string {
    this.firstMade = mkdirSync(this.parent, { recursive: true });
    for (const name of readdirSync(this.parent)) {
      const owner = /^scratch-(.+)-\w{6}$/.exec(name)?.[1];
      if (owner && isGone(owner)) rmSync(join(this.parent, name), { recursive: true, force: true });
    }
    return mkdtempSync(join(this.parent, `scratch-${thisProcess()}-`));
  }
}
