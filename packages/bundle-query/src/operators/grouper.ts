import { detached, type Value } from '@headrace/records';
import { groupKey } from '../values/compare.ts';
import { sizeOf, type Run } from './run.ts';
import type { Getter } from './term.ts';

type Level = Map<unknown, Level | number>;

/** Numbers the distinct combinations of some values, in the order in which they first come. */
export class Grouper {
  count = 0;
  /** The last value of the combination that was new last. It is detached, and shares its memory with the key. */
  newest: Value = null;
  private readonly root: Level = new Map();
  private readonly run: Run;
  private readonly keyOf: (value: Value) => unknown;

  constructor(run: Run, keyOf = groupKey) {
    this.run = run;
    this.keyOf = keyOf;
  }

  /** A combination that is new gets the former `count`. */
  add(keys: readonly Getter[], row: number): number {
    if (keys.length === 0) return (this.count = 1) - 1;
    let found: Level | number = this.root;
    for (let depth = 0; depth < keys.length; depth++) {
      const level = found as Level;
      const value = keys[depth]!(row);
      const key = this.keyOf(value);
      let next = level.get(key);
      if (next === undefined) {
        const isLast = depth === keys.length - 1;
        this.run.hold(sizeOf(key as Value) + (isLast ? 48 : 256));
        const kept = detached(key);
        if (isLast) this.newest = key === value ? (kept as Value) : detached(value);
        level.set(kept, (next = isLast ? this.count++ : new Map()));
      }
      found = next;
    }
    return found as number;
  }

  /** -1 for a combination that was never added. */
  find(keys: readonly Getter[], row: number): number {
    if (keys.length === 0) return this.count - 1;
    let found: Level | number | undefined = this.root;
    for (let depth = 0; found !== undefined && depth < keys.length; depth++)
      found = (found as Level).get(this.keyOf(keys[depth]!(row)));
    return (found as number | undefined) ?? -1;
  }
}

/** The rows that have each combination of values. */
export class RowIndex {
  readonly groups: number[][] = [];
  private readonly grouper: Grouper;

  constructor(run: Run, keys: readonly Getter[], length: number, keyOf?: (value: Value) => unknown) {
    this.grouper = new Grouper(run, keyOf);
    for (let row = 0; row < length; row++) {
      const group = this.grouper.add(keys, row);
      if (group === this.groups.length) this.groups.push([row]);
      else this.groups[group]!.push(row);
    }
    run.hold(8 * length + 64 * this.groups.length);
  }

  /** Null equals nothing. */
  equalTo(keys: readonly Getter[], row: number): readonly number[] {
    return keys.some((get) => get(row) === null) ? [] : (this.groups[this.grouper.find(keys, row)] ?? []);
  }
}
