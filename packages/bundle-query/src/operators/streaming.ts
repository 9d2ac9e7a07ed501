import type { Column } from '@headrace/records';
import { Chunk, PAUSE, type Chunks } from './chunk.ts';
import { Grouper } from './grouper.ts';
import type { Run } from './run.ts';
import { bindAll, columnOf, type Term } from './term.ts';

export function rowsWhere(length: number, test: (row: number) => unknown): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) if (test(row) === true) rows.push(row);
  return rows;
}

export function* keep(chunks: Chunks, testFor: (chunk: Chunk) => (row: number) => unknown): Chunks {
  for (const chunk of chunks) {
    const rows = chunk.length === 0 ? [] : rowsWhere(chunk.length, testFor(chunk));
    yield rows.length === chunk.length ? chunk : chunk.select(rows);
  }
}

export const filter = (chunks: Chunks, test: Term, run: Run): Chunks => keep(chunks, (chunk) => test.bind(chunk, run));

export function* project(chunks: Chunks, terms: readonly Term[], run: Run): Chunks {
  for (const chunk of chunks)
    yield chunk.length === 0 ? PAUSE : new Chunk(chunk.length, (index): Column => columnOf(terms[index]!, chunk, run));
}

export function* limit(chunks: Chunks, offset: number, count: number): Chunks {
  let seen = 0;
  for (const chunk of chunks) {
    yield chunk.slice(Math.max(offset - seen, 0), offset + count - seen);
    if ((seen += chunk.length) >= offset + count) return;
  }
}

/** Drops the rows that `seen` has had before. */
export function distinct(chunks: Chunks, columns: readonly Term[], run: Run, seen = new Grouper(run)): Chunks {
  return keep(chunks, (chunk) => {
    const keys = bindAll(columns, chunk, run);
    return (row) => seen.count === seen.add(keys, row);
  });
}
