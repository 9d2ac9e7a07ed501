import type { Value } from '@headrace/records';
import { compareValues, roughRanks } from '../values/compare.ts';
import { CHUNK_ROWS, PAUSE, piecesOf, rowNumbers, type Chunk, type Chunks } from './chunk.ts';
import { Held } from './holding.ts';
import type { Run } from './run.ts';
import { columnOf, type Term } from './term.ts';

export interface SortKey {
  readonly term: Term;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export type RowOrder = (left: number, right: number) => number;

export function orderOf(keys: readonly SortKey[], chunk: Chunk, run: Run): RowOrder {
  const columns = keys.map(({ term }) => columnOf(term, chunk, run).values());
  return keys.reduceRight<RowOrder>(
    (next, key, index) => orderBy(key, columns[index]!, next),
    () => 0,
  );
}

/** `next` breaks ties. */
function orderBy(key: SortKey, values: readonly Value[], next: RowOrder): RowOrder {
  const less = key.descending ? 1 : -1;
  const ranks = roughRanks(values);
  return (first, second) => {
    if (ranks[first]! < ranks[second]!) return less;
    if (ranks[first]! > ranks[second]!) return -less;
    return compareBy(key, values[first] ?? null, values[second] ?? null) || next(first, second);
  };
}

export function compareBy({ descending, nullsFirst }: SortKey, left: Value, right: Value): number {
  if (left === right) return 0;
  if (left === null || right === null) return (left === null) === nullsFirst ? -1 : 1;
  return descending ? compareValues(right, left) : compareValues(left, right);
}

/** Stable. It holds little more than the `wanted` first rows. */
export function* sort(chunks: Chunks, width: number, keys: readonly SortKey[], wanted: number, run: Run): Chunks {
  const held = new Held(run, new Array<boolean>(width).fill(true));
  const sorted = (): number[] => rowNumbers(held.length).sort(orderOf(keys, held.chunk, run));
  for (const chunk of chunks) {
    held.add(chunk);
    if (held.length > 2 * wanted + CHUNK_ROWS) held.keep(sorted().slice(0, wanted));
    yield PAUSE;
  }
  yield* piecesOf(held.chunk, sorted());
}
