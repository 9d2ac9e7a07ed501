import { Moment, toDouble, type Value } from '@headrace/records';
import type { Place, WindowFunction } from '../functions/windows.ts';
import type { Frame } from '../syntax/tree.ts';
import { toNumber } from '../values/numbers.ts';
import { Accumulator, type AggregateCall } from './aggregation.ts';
import { Chunk, CHUNK_ROWS, PAUSE, piecesOf, type Chunks, type Pausing } from './chunk.ts';
import { RowIndex } from './grouper.ts';
import { holdAll } from './holding.ts';
import type { Run } from './run.ts';
import { orderOf, type RowOrder, type SortKey } from './sort.ts';
import { bindAll, type Term } from './term.ts';

export interface WindowCall {
  readonly function: WindowFunction | AggregateCall;
  readonly partition: readonly Term[];
  readonly order: readonly SortKey[];
  readonly frame: Frame;
}

/** Adds a column for each call. As in Calcite, the rows leave in the order of the last one. */
export function* window(chunks: Chunks, isRead: readonly boolean[], calls: readonly WindowCall[], run: Run): Chunks {
  const all = yield* holdAll(chunks, isRead, run);
  const columns: Value[][] = [];
  let partitions: number[][] = [];
  for (const call of calls) {
    const results = new Array<Value>(all.length).fill(null);
    const order = orderOf(call.order, all, run);
    partitions = new RowIndex(run, bindAll(call.partition, all, run), all.length).groups;
    for (const rows of partitions) yield* compute(call, all, rows.sort(order), order, results, run);
    columns.push(results);
  }
  yield* piecesOf(all.beside(isRead.length, Chunk.ofColumns(all.length, columns)), partitions.flat());
}

function* compute(
  call: WindowCall,
  all: Chunk,
  rows: number[],
  order: RowOrder,
  results: Value[],
  run: Run,
): Pausing<void> {
  const partition = all.select(rows);
  const size = rows.length;
  const place: Place = { position: 0, size, peersStart: 0, peersEnd: 0, runs: -1, frameStart: 0, frameEnd: 0 };
  const moveFrame = frameMover(call, partition, place, run);
  const valueAt = evaluator(call.function, partition, place, run);
  for (; place.position < size; place.position++) {
    const row = rows[place.position]!;
    if (place.position === place.peersEnd) {
      place.runs++;
      place.peersStart = place.position;
      do place.peersEnd++;
      while (place.peersEnd < size && order(row, rows[place.peersEnd]!) === 0);
    }
    moveFrame();
    results[row] = valueAt();
    if (row % CHUNK_ROWS === 0) yield PAUSE;
  }
}

function frameMover({ frame, order }: WindowCall, partition: Chunk, place: Place, run: Run): () => void {
  const { unit, start, end } = frame;
  const within = (position: number): number => Math.max(0, Math.min(position, place.size));
  if (unit === 'ROWS')
    return () => {
      place.frameStart = within(place.position + start);
      place.frameEnd = within(place.position + end + 1);
    };
  const key = order[0];
  const get = key?.term.bind(partition, run);
  /** Grows along the partition. */
  const measure = (position: number): number => {
    const value = get!(position);
    if (value === null) return key!.nullsFirst ? -Infinity : Infinity;
    return (
      (value instanceof Moment ? value.localMillis : toDouble(toNumber(value) ?? NaN)) * (key!.descending ? -1 : 1)
    );
  };
  const advance = (from: number, distance: number, inclusive: boolean): number => {
    if (!Number.isFinite(distance)) return within(distance);
    if (distance === 0) return inclusive ? place.peersEnd : place.peersStart;
    const bound = measure(place.position) + distance;
    let at = from;
    while (at < place.size && (inclusive ? measure(at) <= bound : measure(at) < bound)) at++;
    return at;
  };
  return () => {
    place.frameStart = advance(place.frameStart, start, false);
    place.frameEnd = advance(place.frameEnd, end, true);
  };
}

/** An aggregate goes on from the frame before, for as long as its start stays. */
function evaluator(called: WindowCall['function'], partition: Chunk, place: Place, run: Run): () => Value {
  if ('compute' in called) {
    const args = bindAll(called.args, partition, run);
    return () => called.compute(place, args);
  }
  let accumulator: Accumulator;
  let add: (group: number, row: number) => void;
  let result: Value | undefined;
  let [start, end] = [-1, 0];
  const next = (): Value => {
    if (place.frameStart !== start) {
      accumulator = new Accumulator(called, run);
      add = accumulator.bind(partition);
      start = end = place.frameStart;
      result = undefined;
    }
    for (; end < place.frameEnd; end++, result = undefined) add(0, end);
    return result === undefined ? (result = accumulator.result(0)) : result;
  };
  return () => run.briefly(next);
}
