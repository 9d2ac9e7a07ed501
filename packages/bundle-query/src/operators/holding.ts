import type { Value } from '@headrace/records';
import { Chunk, PAUSE, type Chunks, type Pausing } from './chunk.ts';
import { sizeOf, type Run } from './run.ts';

/** Decoded rows that outlast their chunks. */
export class Held {
  length = 0;
  size = 0;
  columns: Value[][];
  private readonly run: Run;
  private readonly isRead: readonly boolean[];

  /** The columns that nothing reads are not kept. */
  constructor(run: Run, isRead: readonly boolean[]) {
    this.run = run;
    this.isRead = isRead;
    this.columns = isRead.map(() => []);
  }

  /** All of it. Beyond its last row are only nulls, for an outer join to select. */
  get chunk(): Chunk {
    return Chunk.ofColumns(this.length, this.columns);
  }

  add(chunk: Chunk): void {
    if (chunk.length === 0) return;
    let size = 0;
    for (const [index, values] of this.columns.entries()) {
      if (!this.isRead[index]) continue;
      const column = chunk.column(index);
      for (let row = 0; row < chunk.length; row++) {
        const value = column.get(row);
        size += sizeOf(value);
        values.push(value);
      }
    }
    this.length += chunk.length;
    this.size += size;
    this.run.hold(size);
  }

  /** Drops all other rows, and the input text that the strings of these are views of. */
  keep(rows: readonly number[]): void {
    const copy = (values: Value[]): Value[] => {
      const kept = rows.map((row) => values[row] ?? null);
      const texts = structuredClone(kept.map((value) => (typeof value === 'string' ? value : null)));
      return kept.map((value, index) => texts[index] ?? value);
    };
    const freed = this.size * (1 - rows.length / this.length);
    this.columns = this.columns.map(copy);
    this.length = rows.length;
    this.size -= freed;
    this.run.hold(-freed);
  }
}

export function* holdAll(chunks: Chunks, isRead: readonly boolean[], run: Run): Pausing<Chunk> {
  const held = new Held(run, isRead);
  for (const chunk of chunks) {
    held.add(chunk);
    yield PAUSE;
  }
  return held.chunk;
}
