import { formatDuration } from '@headrace/sdk';

/** Timers take no more than this; a longer wait is made of several. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/** Rejects if the work takes longer. The work itself goes on. */
export async function within<T>(milliseconds: number, work: T | Promise<T>): Promise<T> {
  if (!(work instanceof Promise)) return work;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`it took longer than ${formatDuration(milliseconds)}`)), milliseconds);
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** A sleep that can be cut short. A ring with nobody asleep cuts the next sleep short. */
export class Alarm {
  private wakeSleeper: (() => void) | undefined;
  private hasRung = false;

  readonly ring = (): void => {
    this.hasRung = true;
    this.wakeSleeper?.();
  };

  async sleepUntil(time: number): Promise<void> {
    await new Promise<void>((resolve) => {
      const delay = Math.min(time - Date.now(), LONGEST_TIMER);
      if (this.hasRung || delay <= 0) return void setImmediate(resolve);
      const timer = setTimeout(resolve, delay);
      this.wakeSleeper = () => {
        clearTimeout(timer);
        resolve();
      };
    });
    this.wakeSleeper = undefined;
    this.hasRung = false;
  }
}

/** Calls `listener` when the signal aborts, or at once if it has. Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

/** How long a transaction may go without progress. */
export const DEFAULT_TIMEOUT = 10 * 60_000;
