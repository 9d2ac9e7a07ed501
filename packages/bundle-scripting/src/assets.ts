import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const pythonHost = fileURLToPath(new URL('../assets/python/host.py', import.meta.url));
export const groovySources = fileURLToPath(new URL('../assets/groovy', import.meta.url));

/** The folder of the user's cache for what is made from `inputs`. */
export function cacheFolder(kind: string, inputs: unknown): string {
  const digest = createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 24);
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'headrace', `${kind}-${digest}`);
}

const filling = new Map<string, Promise<void>>();

/** The folder appears whole or not at all, even if several processes make it at once. */
export async function fillOnce(folder: string, fill: (partial: string) => Promise<unknown>): Promise<void> {
  if (existsSync(folder)) return;
  const make = async (): Promise<void> => {
    mkdirSync(dirname(folder), { recursive: true });
    const partial = mkdtempSync(`${folder}.partial-`);
    try {
      await fill(partial);
      renameSync(partial, folder);
    } catch (error) {
      if (!existsSync(folder)) throw error;
    } finally {
      rmSync(partial, { recursive: true, force: true });
    }
  };
  if (!filling.has(folder))
    filling.set(
      folder,
      make().finally(() => filling.delete(folder)),
    );
  return filling.get(folder);
}
