import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, makeDirectory, type Logger } from '@headrace/sdk';
import { lock } from '@headrace/sdk/locking';
import type { Changes, Store, Stored } from '../store.ts';
import { CacheFile } from './cache-file.ts';
import { Entries, type EvictionStrategy } from './entries.ts';

export interface EmbeddedSettings {
  readonly capacity: number;
  readonly eviction: EvictionStrategy;
  readonly directory?: string | undefined;
}

/** The log is rewritten once it has grown by this much, and to twice the size that it had. */
const SLACK = 1024 * 1024;

/** A cache in this process's memory, and on disk too if it has a directory. */
export class EmbeddedStore implements Store {
  readonly settings: EmbeddedSettings;
  private readonly log: Logger;
  private readonly entries: Entries;
  private file: CacheFile | undefined;
  private unlock: (() => void) | undefined;
  private compactAt = 0;
  /** Evicted since the last commit. They are logged with the next, which saves a sync. */
  private evicted: string[] = [];
  private committing: Promise<unknown> = Promise.resolve();

  constructor(settings: EmbeddedSettings, log: Logger) {
    this.settings = settings;
    this.log = log;
    this.entries = new Entries(settings.eviction);
  }

  async load(): Promise<void> {
    const { directory, capacity } = this.settings;
    if (directory === undefined) return;
    await makeDirectory(directory);
    this.unlock = lock(join(directory, 'lock'), `The cache in ${directory}`, 'use another Persistence Directory');
    const path = join(directory, 'map-cache.log');
    if (!existsSync(path) && ['snapshot', 'checkpoint'].some((name) => existsSync(join(directory, name)))) {
      this.log.warn(`${directory} holds a cache that NiFi wrote. It is not read, so this cache starts empty.`);
    }
    this.file = new CacheFile(path);
    await this.file.load((key, value) => this.entries.set(key, value));
    this.evicted = this.entries.trim(capacity);
    this.compactAt = 2 * this.entries.bytes + SLACK;
  }

  read(keys: readonly string[]): Stored[] {
    return keys.map((key) => this.entries.get(key));
  }

  commit(changes: Changes): Promise<void> {
    const done = this.committing.then(() => this.apply(changes));
    this.committing = done.catch(() => {});
    return done;
  }

  async close(): Promise<void> {
    await this.committing;
    await this.file?.close();
    this.unlock?.();
  }

  private async apply({ written, derived }: Changes): Promise<void> {
    const { entries, file } = this;
    for (const [key, derivation] of derived) written.set(key, derivation.from(entries.peek(key)));
    // Disk first: if that fails the transaction rolls back, and memory must not have seen it.
    if (file) await file.append([...this.evicted.map((key) => [key, undefined] as const), ...written]);
    let newest: string | undefined;
    for (const [key, value] of written) {
      entries.set(key, value);
      if (value) newest = key;
    }
    this.evicted = entries.trim(this.settings.capacity, newest);
    if (file && file.size > this.compactAt) await this.compact(file);
  }

  private async compact(file: CacheFile): Promise<void> {
    try {
      await file.replace([...this.entries]);
    } catch (error) {
      this.log.warn(`The cache's file could not be compacted: ${describeError(error)}`);
    }
    this.compactAt = 2 * file.size + SLACK;
  }
}
