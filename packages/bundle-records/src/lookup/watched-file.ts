import { readFileSync, statSync } from 'node:fs';
import { describeError, type ResourceReferences } from '@headrace/sdk';

const CHECK_INTERVAL = 1000;

export const RELOADING = 'The file is held in memory, and read again within a second of a change.';

/** What `parse` makes of a file as it is now. It throws at once if the file is faulty, and later for as long as it is. */
export function watchedFile<T>(file: ResourceReferences, parse: (bytes: Buffer) => T): () => T {
  const path = file.asResource().location;
  let loaded: { version: string; value: T } | undefined;
  let failure: Error | undefined;
  let checkedAt = -Infinity;
  let failedVersion: string | undefined;

  function refresh(): void {
    let version: string | undefined;
    try {
      const { mtimeMs, size, ino } = statSync(path);
      version = `${mtimeMs} ${size} ${ino}`;
      if (version === failedVersion) return;
      if (version !== loaded?.version) loaded = { version, value: parse(readFileSync(path)) };
      failure = failedVersion = undefined;
    } catch (cause) {
      failedVersion = version;
      failure = new Error(`Cannot read the lookup table ${path}: ${describeError(cause)}`, { cause });
    }
  }

  function current(): T {
    const now = Date.now();
    if (Math.abs(now - checkedAt) >= CHECK_INTERVAL) {
      refresh();
      checkedAt = Date.now();
    }
    if (failure) throw failure;
    return loaded!.value;
  }

  current();
  return current;
}
