import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';

const SECOND = 1000;

/** Holds the streams that share it to one rate. After a lull, a second's worth passes at once. */
export class RateLimit {
  private readonly bytesPerSecond: number;
  /** When the bytes that have been read so far would have arrived at that rate. */
  private dueAt = -Infinity;

  constructor(bytesPerSecond: number) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** Pauses `stream` whenever it is ahead. The last bytes cannot be held back, so the result of `reading` waits for them. */
  async slow<T>(stream: Readable, reading: Promise<T>): Promise<T> {
    let caughtUp: Promise<unknown> | undefined;
    stream.on('data', ({ length }: Buffer) => {
      const now = performance.now();
      this.dueAt = Math.max(this.dueAt, now - SECOND) + (SECOND * length) / this.bytesPerSecond;
      if (this.dueAt <= now) return;
      stream.pause();
      caughtUp = setTimeout(this.dueAt - now, undefined, { ref: false }).then(() => stream.resume());
    });
    const result = await reading;
    await caughtUp;
    return result;
  }
}
