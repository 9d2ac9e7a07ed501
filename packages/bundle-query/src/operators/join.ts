import type { Value } from '@headrace/records';
import type { JoinType } from '../syntax/tree.ts';
import { Chunk, CHUNK_ROWS, PAUSE, piecesOf, type Chunks } from './chunk.ts';
import type { Run } from './run.ts';
import { rowsWhere } from './streaming.ts';
import type { Term } from './term.ts';

/** The rows that may go with those of one chunk of the left side. */
export interface Partners {
  readonly chunk: Chunk;
  rowsFor(row: number): readonly number[];
}

export interface Joining {
  readonly type: JoinType;
  readonly leftWidth: number;
  readonly condition: Term | undefined;
}

/** Beyond any row, where a held column has null. */
const NO_ROW = 2 ** 30 - 1;

/** Streams the left side, in its order. `matched` gets the right rows that found a partner. */
export function* joinChunk(left: Chunk, partners: Partners, joining: Joining, run: Run, matched?: Uint8Array): Chunks {
  const { type, leftWidth, condition } = joining;
  const isOuter = type === 'LEFT' || type === 'FULL';
  let lefts: number[] = [];
  let rights: number[] = [];
  let lastMatched = -1;
  const paired = (): Chunk => left.select(lefts).beside(leftWidth, partners.chunk.select(rights));
  /** For an outer join, each left row's candidates end with its row of nulls, kept if none of them matched. */
  const flush = (): Chunk => {
    const pairs = paired();
    const test = condition?.bind(pairs, run);
    const rows = rowsWhere(pairs.length, (pair) => {
      if (rights[pair] === NO_ROW) return lastMatched !== lefts[pair];
      if (test !== undefined && test(pair) !== true) return false;
      lastMatched = lefts[pair]!;
      if (matched) matched[rights[pair]!] = 1;
      return true;
    });
    [lefts, rights] = [rows.map((pair) => lefts[pair]!), rows.map((pair) => rights[pair]!)];
    const result = paired();
    [lefts, rights] = [[], []];
    return result;
  };
  for (let row = 0; row < left.length; row++) {
    const candidates = partners.rowsFor(row);
    for (let index = 0; index < candidates.length + Number(isOuter); index++) {
      lefts.push(row);
      if (rights.push(candidates[index] ?? NO_ROW) >= CHUNK_ROWS) yield flush();
    }
  }
  yield lefts.length === 0 ? PAUSE : flush();
}

/** For a RIGHT or FULL join: the rows that found no partner, after a left side of nulls. */
export function* unmatched(right: Chunk, matched: Uint8Array, leftWidth: number): Chunks {
  for (const piece of piecesOf(
    right,
    rowsWhere(right.length, (row) => matched[row] === 0),
  )) {
    const nulls = new Array<Value>(piece.length).fill(null);
    yield Chunk.ofColumns(piece.length, new Array<Value[]>(leftWidth).fill(nulls)).beside(leftWidth, piece);
  }
}
