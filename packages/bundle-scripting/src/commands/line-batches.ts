import type { Readable } from 'node:stream';

/** With this much waiting, a batch closes early and the program is held back. */
const FULL = 16 * 1024 * 1024;
const LINE_FEED = 10;

/** Gathers the output of a program that keeps running, and hands it out in whole lines. */
export class LineBatches {
  private readonly streams: readonly Readable[];
  private chunks: Buffer[] = [];
  private size = 0;
  private open: number;
  private wake: (() => void) | undefined;

  constructor(streams: readonly Readable[]) {
    this.streams = streams;
    this.open = streams.length;
    for (const stream of streams) {
      stream.on('data', (chunk: Buffer) => {
        this.chunks.push(chunk);
        this.size += chunk.length;
        if (this.size < FULL) return;
        stream.pause();
        this.wake?.();
      });
      stream.once('close', () => --this.open === 0 && this.wake?.());
    }
  }

  get isExhausted(): boolean {
    return this.open === 0 && this.size === 0;
  }

  /** Waits for the period, or for the end of the output. */
  async take(period: number, signal: AbortSignal): Promise<Buffer> {
    if (this.open > 0 && this.size < FULL) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          signal.removeEventListener('abort', wake);
          resolve();
        };
        const timer = setTimeout((this.wake = wake), period);
        signal.addEventListener('abort', wake);
      });
    }
    signal.throwIfAborted();
    const all = Buffer.concat(this.chunks);
    const linesEnd = all.lastIndexOf(LINE_FEED) + 1;
    const end = this.open === 0 || (linesEnd === 0 && all.length >= FULL) ? all.length : linesEnd;
    [this.chunks, this.size] = [[all.subarray(end)], all.length - end];
    for (const stream of this.streams) stream.resume();
    return all.subarray(0, end);
  }

  putBack(lines: Buffer): void {
    this.chunks.unshift(lines);
    this.size += lines.length;
  }
}
