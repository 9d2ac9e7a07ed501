import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readSync, statSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  errorCode,
  syncDirectory,
  syncFile,
  type Content,
  type FlowFile,
  type Routes,
  type Transaction,
} from '@headrace/sdk';
import type { FileMetadata } from './file-metadata.ts';
import { PartialFile } from './partial-file.ts';
import { Removals } from './source-files.ts';
import { isTemporaryName, removeLeftovers } from './temporary-files.ts';

export interface DeliveryRules {
  readonly conflict: 'replace' | 'ignore' | 'fail';
  readonly createDirectories: boolean;
  readonly maxFiles: number | undefined;
  readonly metadata: FileMetadata;
  /** The directories that have been cleared of leftovers. It outlives the transaction. */
  readonly tidied: Set<string>;
}

interface Write {
  readonly flowFile: FlowFile;
  readonly directory: string;
  readonly name: string;
  readonly file: PartialFile;
}

const MOST_TIDIED = 10_000;

/** What one PutFile writes in one transaction. Files sync side by side, and get their names in order of arrival. */
export class FileDelivery {
  private readonly rules: DeliveryRules;
  private readonly transaction: Transaction;
  private readonly writes: Write[] = [];
  private readonly prepared = new Set<string>();
  private readonly changedDirectories = new Set<string>();
  /** The names in each directory, while a Maximum File Count needs them and until the next pause. */
  private readonly listings = new Map<string, Set<string>>();

  constructor(rules: DeliveryRules, transaction: Transaction) {
    this.rules = rules;
    this.transaction = transaction;
    transaction.enlist({ phase: 'deliver', commit: () => this.syncNames(), rollback: () => this.abandon() });
  }

  get underWay(): number {
    return this.writes.length;
  }

  *start(flowFile: FlowFile, directory: string, name: string): Generator<void, void> {
    const { metadata } = this.rules;
    if (!this.prepared.has(directory)) this.prepare(directory, flowFile);
    const file = new PartialFile(directory);
    this.writes.push({ flowFile, directory, name, file });
    try {
      const linked = file.takeOver(flowFile.content);
      metadata.setAccess(file.descriptor, flowFile);
      if (!linked) yield* file.write(flowFile.content);
      metadata.setTime(file.descriptor, flowFile);
    } catch (error) {
      this.writes.pop()?.file.discard();
      throw error;
    }
    file.startSync();
  }

  /** Names and routes the oldest files, until only `leave` are under way. */
  async finish(to: Routes<'success' | 'failure'>, leave = 0): Promise<void> {
    this.listings.clear();
    while (this.writes.length > leave) {
      const syncError = await this.writes[0]!.file.synced;
      this.transaction.signal.throwIfAborted();
      const write = this.writes.shift()!;
      try {
        if (syncError !== undefined) throw syncError;
        if (this.rules.maxFiles !== undefined) this.checkRoom(write, this.rules.maxFiles);
        const target = join(write.directory, write.name);
        const existing = this.obstacleAt(target);
        if (existing === undefined) write.file.publish(target);
        else await this.yieldTo(target, existing, write);
      } catch (error) {
        write.file.discard();
        // Something removed our own file or directory, which is no fault of this FlowFile.
        if (errorCode(error) === 'ENOENT') throw error;
        to.failure.penalized(write.flowFile, error);
        continue;
      }
      this.listings.get(write.directory)?.add(write.name);
      this.changedDirectories.add(write.directory);
      to.success(write.flowFile);
    }
  }

  private prepare(directory: string, flowFile: FlowFile): void {
    const { createDirectories, tidied } = this.rules;
    if (!existsSync(directory)) {
      if (!createDirectories) {
        throw new Error(`${directory} does not exist. Create it, or set Create Missing Directories to true.`);
      }
      const first = mkdirSync(directory, { recursive: true }) ?? directory;
      for (let made = directory; made.length >= first.length; made = dirname(made)) {
        this.rules.metadata.setDirectoryAccess(made, flowFile);
        this.changedDirectories.add(dirname(made));
      }
    } else if (!tidied.has(directory)) removeLeftovers(directory);
    if (tidied.size >= MOST_TIDIED) tidied.clear();
    tidied.add(directory);
    this.prepared.add(directory);
  }

  private checkRoom({ directory, name }: Write, maxFiles: number): void {
    let names = this.listings.get(directory);
    if (names === undefined) {
      names = new Set(readdirSync(directory).filter((entry) => !isTemporaryName(entry)));
      this.listings.set(directory, names);
    }
    const others = names.size - Number(names.has(name));
    if (others >= maxFiles) throw new Error(`${directory} has ${others} files; the Maximum File Count is ${maxFiles}.`);
  }

  private obstacleAt(target: string): Stats | undefined {
    if (this.rules.conflict === 'replace') return undefined;
    const existing = statSync(target, { throwIfNoEntry: false });
    // A source file that is about to be deleted must not pass for the delivered copy of itself.
    return existing && Removals.of(this.transaction).hasFile(existing) ? undefined : existing;
  }

  private async yieldTo(target: string, existing: Stats, { flowFile, file }: Write): Promise<void> {
    if (this.rules.conflict === 'fail' && !(await holdsDurably(target, existing, flowFile.content))) {
      throw new Error(`${target} exists, with other content. Change the filename or the Conflict Resolution Strategy.`);
    }
    file.discard();
  }

  private async syncNames(): Promise<void> {
    for (const directory of this.changedDirectories) {
      await syncDirectory(directory).catch((error: unknown) => {
        // A drop box cannot be opened, some network file systems refuse, and a consumer may have taken it away.
        if (!['EACCES', 'EINVAL', 'ENOENT'].includes(errorCode(error) as string)) throw error;
      });
    }
  }

  private async abandon(): Promise<void> {
    for (const { file } of this.writes.splice(0)) {
      await file.synced;
      file.discard();
    }
  }
}

async function holdsDurably(path: string, stats: Stats, content: Content): Promise<boolean> {
  if (!stats.isFile() || stats.size !== content.size) return false;
  // Windows syncs only files that are open for writing.
  const descriptor = openSync(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    for (const chunk of content.chunks()) {
      const theirs = Buffer.allocUnsafe(chunk.length);
      if (readSync(descriptor, theirs) !== chunk.length || !theirs.equals(chunk)) return false;
    }
    await syncFile(descriptor);
    return true;
  } finally {
    closeSync(descriptor);
  }
}
