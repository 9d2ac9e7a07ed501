import { statSync } from 'node:fs';
import { decodeText, describeError, type Logger, type Resource } from '@headrace/sdk';

/** Reads a file now, and gives its latest version on each call, looking for a change at most every `interval` ms. */
export function reloadedFile<T>(file: Resource, interval: number, log: Logger, parse: (bytes: Buffer) => T): () => T {
  let version = statSync(file.location).mtimeMs;
  let value = parse(file.readSync());
  let checkedAt = performance.now();
  return () => {
    if (performance.now() - checkedAt < interval) return value;
    checkedAt = performance.now();
    try {
      const { mtimeMs } = statSync(file.location);
      if (mtimeMs !== version) [value, version] = [parse(file.readSync()), mtimeMs];
    } catch (error) {
      log.error(`${file.location} cannot be read again, so its last version stays in use: ${describeError(error)}`);
    }
    return value;
  };
}

/** The lines of a file that are not empty. */
export const entryLines = (bytes: Buffer): string[] => decodeText(bytes).match(/[^\r\n]+/g) ?? [];
