import { hostname } from 'node:os';
import { errorCode } from '../errors.ts';

const STARTED = Math.round(Date.now() / 1000 - process.uptime());

/** Names this process in what it leaves on disk, so that others can tell when it has died. */
export const thisProcess = (): string => `${process.pid}@${STARTED}@${hostname()}`;

const isOnThisHost = (mark: string): boolean => mark.split('@')[2] === hostname();

/** True only when it is certain, which it never is for another host. */
export function isGone(mark: string): boolean {
  if (!isOnThisHost(mark)) return false;
  const [pid = 0, started = 0] = mark.split('@').map(Number);
  // A restarted container gets the same process number again.
  if (pid === process.pid) return Math.abs(started - STARTED) > 1;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}
