import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { errorCode, lazy } from '@headrace/sdk';

const TEMPORARY_NAME = /^\.headrace-(\w*)-(\d+)-\w+\.part$/;
/** After this long without a write, nobody is still working on a temporary file. */
const ABANDONED_AFTER = 60 * 60 * 1000;

const host = lazy(() => hostname().replace(/\W/g, '').slice(0, 64));
const prefix = lazy(() => `.headrace-${host()}-${process.pid}-${Math.random().toString(36).slice(2)}`);
let made = 0;

/** A hidden name that says which process writes it, so that a later run can tell a leftover from work under way. */
export const temporaryName = (): string => `${prefix()}${made++}.part`;

export const isTemporaryName = (name: string): boolean => name.startsWith('.headrace-') && TEMPORARY_NAME.test(name);

/** Removes the temporary files of runs that were killed. What cannot be listed or removed stays. */
export function removeLeftovers(directory: string): void {
  ignoringErrors(() => {
    for (const name of readdirSync(directory).filter(isTemporaryName)) {
      const path = join(directory, name);
      ignoringErrors(() => isLeftover(name, lstatSync(path).ctimeMs) && rmSync(path));
    }
  });
}

function isLeftover(name: string, changedAt: number): boolean {
  if (name.startsWith(prefix())) return false;
  if (Date.now() - changedAt > ABANDONED_AFTER) return true;
  const [, writersHost, pid] = TEMPORARY_NAME.exec(name)!;
  if (writersHost !== host()) return false;
  // In a container, every run has the same process id.
  return Number(pid) === process.pid ? changedAt < performance.timeOrigin : !isRunning(Number(pid));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

function ignoringErrors(tidy: () => unknown): void {
  try {
    tidy();
  } catch {
    // A drop box may allow writing and nothing else.
  }
}
