import { mkdirSync, readdirSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HeadraceError } from '../errors.ts';
import { isGone, thisProcess } from './process-mark.ts';

const HEARTBEAT = 5000;
const STALE_AFTER = 60_000;

let locksTaken = 0;

/**
 * Takes a lock, and returns the function that frees it. Each contender leaves its mark and then looks for others', so
 * two can never both win. The mark of a killed process on this host counts for nothing at once; any other, after a minute.
 */
export function lock(directory: string, what: string, remedy = 'use another --work-dir'): () => void {
  mkdirSync(directory, { recursive: true });
  const own = `${thisProcess()}@${locksTaken++}`;
  const path = join(directory, own);
  writeFileSync(path, '');
  for (const mark of readdirSync(directory).filter((name) => name !== own)) {
    const touched = statSync(join(directory, mark), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (isGone(mark) || Date.now() - touched > STALE_AFTER) {
      rmSync(join(directory, mark), { force: true });
      continue;
    }
    rmSync(path);
    const [pid, , host] = mark.split('@');
    throw new HeadraceError('locked', `${what} is locked by process ${pid} on ${host}. Stop that one, or ${remedy}.`);
  }
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  };
}
