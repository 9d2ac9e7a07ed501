import { Column, types, type RecordBatch, type Rows, type Value } from '@headrace/records';

/**
 * Some rows on their way through a query. A column is made when it is first asked for, so one that nothing reads is
 * never selected, computed or decoded. It is gone once the next chunk is asked for.
 */
export class Chunk {
  readonly length: number;
  private readonly make: (index: number) => Column;
  private readonly made: (Column | undefined)[] = [];

  constructor(length: number, make: (index: number) => Column) {
    this.length = length;
    this.make = make;
  }

  static of({ length, columns }: RecordBatch): Chunk {
    return new Chunk(length, (index) => columns[index]!);
  }

  static ofColumns(length: number, columns: readonly (readonly Value[])[]): Chunk {
    return new Chunk(length, (index) => Column.of(types.any, columns[index] ?? []));
  }

  column(index: number): Column {
    return (this.made[index] ??= this.make(index));
  }

  select(rows: Rows): Chunk {
    return new Chunk(rows.length, (index) => this.column(index).select(rows));
  }

  slice(start: number, end: number): Chunk {
    const length = Math.max(Math.min(end, this.length) - start, 0);
    if (length === this.length) return this;
    return new Chunk(length, (index) => this.column(index).slice(start, start + length));
  }

  /** Its first `width` columns, and then those of the other. */
  beside(width: number, other: Chunk): Chunk {
    return new Chunk(this.length, (index) => (index < width ? this.column(index) : other.column(index - width)));
  }
}

/** An operator passes on a pause for each chunk that it takes in without giving one, so that the engine can run. */
export const PAUSE = Chunk.ofColumns(0, []);

/** One row with no columns: what a SELECT without FROM reads. */
export const ONE_ROW = Chunk.ofColumns(1, []);

export const CHUNK_ROWS = 1024;

export type Chunks = Iterable<Chunk>;

/** An operator's work before it has rows to give. */
export type Pausing<T> = Generator<Chunk, T>;

export function finish<T>(work: Pausing<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function rowNumbers(length: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) rows.push(row);
  return rows;
}

/** In pieces of the usual size, and in the order of `rows` if they are given. */
export function* piecesOf(chunk: Chunk, rows?: readonly number[]): Generator<Chunk, void> {
  for (let start = 0; start < (rows ?? chunk).length; start += CHUNK_ROWS)
    yield rows ? chunk.select(rows.slice(start, start + CHUNK_ROWS)) : chunk.slice(start, start + CHUNK_ROWS);
}
