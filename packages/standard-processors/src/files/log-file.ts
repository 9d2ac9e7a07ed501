import { closeSync, readSync, type Stats } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { JavaRegex } from '@headrace/java-compat';
import { CHUNK_SIZE, errorCode } from '@headrace/sdk';
import { openRegularFile } from './source-files.ts';

export interface LineRules {
  readonly stopsAtNul: boolean;
  readonly lineStart: JavaRegex | undefined;
  readonly maxHeld: number;
}

const SAMPLE_SIZE = 1024;
const [CR, LF] = [13, 10];

/** An open file that another program appends to, as large as it was when it was opened. */
export class LogFile {
  readonly path: string;
  readonly stats: Stats;
  private readonly descriptor: number;

  private constructor(path: string) {
    this.path = path;
    ({ descriptor: this.descriptor, stats: this.stats } = openRegularFile(path));
  }

  static openIfPresent(path: string): LogFile | undefined {
    try {
      return new LogFile(path);
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return undefined;
      throw error;
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Stands for the bytes before `position`, by the first and the last of them. */
  fingerprint(position: number): number {
    const head = this.read(0, Math.min(position, SAMPLE_SIZE));
    return crc32(Buffer.concat([head, this.read(Math.max(position - SAMPLE_SIZE, 0), position)]));
  }

  *chunks(start: number, end: number): Generator<Buffer, void> {
    for (let at = start; at < end; at += CHUNK_SIZE) yield this.read(at, Math.min(at + CHUNK_SIZE, end));
  }

  /** Where the finished lines or messages after `start` end. */
  finishedUntil(start: number, { stopsAtNul, lineStart, maxHeld }: LineRules): number {
    const end = this.lastLineEnd(start, stopsAtNul ? this.firstNul(start) : this.stats.size);
    if (lineStart === undefined) return end;
    const from = Math.max(start, end - maxHeld);
    const lines = this.read(from, end)
      .toString('latin1')
      .split(/(?<=\n)/);
    let position = end;
    for (const line of lines.reverse()) {
      position -= line.length;
      if (position === start) return start;
      if (position > from && lineStart.exec(Buffer.from(line, 'latin1').toString().trimEnd())?.index === 0) {
        return position;
      }
    }
    return end;
  }

  private firstNul(start: number): number {
    let position = start;
    for (const chunk of this.chunks(start, this.stats.size)) {
      if (chunk.includes(0)) return position + chunk.indexOf(0);
      position += chunk.length;
    }
    return position;
  }

  private lastLineEnd(start: number, end: number): number {
    for (let until = end; until > start; until -= CHUNK_SIZE) {
      const from = Math.max(start, until - CHUNK_SIZE);
      const bytes = this.read(from, until);
      // A carriage return at the very end may yet be followed by a line feed.
      const last = Math.max(bytes.lastIndexOf(LF), (until === end ? bytes.subarray(0, -1) : bytes).lastIndexOf(CR));
      if (last >= 0) return from + last + 1;
    }
    return start;
  }

  private read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, bytes.length, start));
  }
}
