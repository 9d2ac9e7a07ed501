import { detached, type Value } from '@headrace/records';
import type { Aggregate } from '../functions/aggregates.ts';
import { Chunk, PAUSE, piecesOf, type Chunks } from './chunk.ts';
import { Grouper } from './grouper.ts';
import { sizeOf, type Run } from './run.ts';
import { compareBy, type SortKey } from './sort.ts';
import { bindAll, type Getter, type Term } from './term.ts';

export interface AggregateCall {
  readonly aggregate: Aggregate;
  readonly distinct: boolean;
  readonly order: readonly SortKey[];
}

/** One aggregate's state for each group. */
export class Accumulator {
  private readonly call: AggregateCall;
  private readonly run: Run;
  private readonly states: unknown[] = [];
  private readonly seen: Grouper | undefined;
  /** For an ordered aggregate: by group, each value with its sort keys. */
  private readonly waiting: Value[][][] = [];

  constructor(call: AggregateCall, run: Run) {
    this.call = call;
    this.run = run;
    this.seen = call.distinct ? new Grouper(run) : undefined;
  }

  /** Returns what adds a row of the chunk to a group. */
  bind(chunk: Chunk): (group: number, row: number) => void {
    const { call, run, states, seen, waiting } = this;
    const { aggregate, order } = call;
    const input = aggregate.input.bind(chunk, run);
    const sortKeys = order.map(({ term }) => term.bind(chunk, run));
    return (group, row) => {
      const value = input(row);
      if (value === null || (seen && seen.count !== seen.add([() => group, () => value], row))) return;
      if (sortKeys.length === 0) {
        states[group] = aggregate.add(states[group], value as never, run);
      } else {
        const entry = [value, ...sortKeys.map((get) => get(row))];
        run.hold(sizeOf(entry));
        (waiting[group] ??= []).push(entry);
      }
    };
  }

  /** Of the first `count` groups. */
  results(count: number): Value[] {
    const results: Value[] = [];
    for (let group = 0; group < count; group++) results.push(this.result(group));
    return results;
  }

  result(group: number): Value {
    const { aggregate, order } = this.call;
    let state = this.states[group];
    const entries = this.waiting[group]?.sort((left, right) =>
      order.reduce((found, key, index) => found || compareBy(key, left[index + 1]!, right[index + 1]!), 0),
    );
    for (const [value] of entries ?? []) state = aggregate.add(state, value as never, this.run);
    return state === undefined ? (aggregate.empty ?? null) : aggregate.finish(state);
  }
}

export interface Aggregation {
  readonly keys: readonly Term[];
  /** For each grouping set, the keys that are in it. */
  readonly sets: readonly (readonly number[])[];
  readonly calls: readonly AggregateCall[];
}

/** Its columns are the number of the grouping set, the keys, and the results of the calls. It holds only the groups. */
export function* aggregate(chunks: Chunks, { keys, sets, calls }: Aggregation, run: Run): Chunks {
  const tables = sets.map((set) => ({
    set,
    grouper: new Grouper(run),
    values: keys.map((): Value[] => []),
    accumulators: calls.map((call) => new Accumulator(call, run)),
  }));
  for (const chunk of chunks) {
    for (const { set, grouper, values, accumulators } of chunk.length === 0 ? [] : tables) {
      const getters = bindAll(
        set.map((key) => keys[key]!),
        chunk,
        run,
      );
      const groups = groupsOf(chunk.length, grouper, getters, (row) => {
        run.hold(64 * (calls.length + set.length));
        for (let place = 0; place < set.length; place++)
          values[set[place]!]!.push(place === set.length - 1 ? grouper.newest : detached(getters[place]!(row)));
      });
      for (const accumulator of accumulators) addAll(accumulator.bind(chunk), groups);
    }
    yield PAUSE;
  }
  for (const [number, { set, grouper, values, accumulators }] of tables.entries()) {
    const length = set.length === 0 ? 1 : grouper.count;
    const results = accumulators.map((each) => each.results(length));
    yield* piecesOf(Chunk.ofColumns(length, [new Array<Value>(length).fill(number), ...values, ...results]));
  }
}

function groupsOf(length: number, grouper: Grouper, keys: readonly Getter[], onNew: (row: number) => void): number[] {
  const groups: number[] = [];
  for (let row = 0; row < length; row++) {
    const next = grouper.count;
    groups.push(grouper.add(keys, row));
    if (groups[row] === next) onNew(row);
  }
  return groups;
}

function addAll(add: (group: number, row: number) => void, groups: readonly number[]): void {
  for (let row = 0; row < groups.length; row++) add(groups[row]!, row);
}
