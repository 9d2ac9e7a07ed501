import { Column, type DataType, type Value } from '@headrace/records';
import type { IntervalUnit } from '../syntax/tree.ts';
import { ONE_ROW, type Chunk } from './chunk.ts';
import type { Run } from './run.ts';

export type Getter = (row: number) => Value;

/** A compiled expression. */
export interface Term {
  readonly type: DataType;
  readonly interval?: IntervalUnit | undefined;
  /** True only where it is known that it is never null. */
  readonly required?: boolean | undefined;
  /** Set if it is the same for every row of every FlowFile. */
  readonly constant?: Value | undefined;
  /** Set if it is just this column of its input. */
  readonly index?: number | undefined;
  /** Its values are those of an input field, unchanged. */
  readonly isCopy?: boolean | undefined;
  bind(chunk: Chunk, run: Run): Getter;
}

export const constantTerm = (value: Value, type: DataType, interval?: IntervalUnit): Term => ({
  type,
  interval,
  required: value !== null,
  constant: value,
  bind: () => () => value,
});

export const columnTerm = (index: number, type: DataType, required?: boolean): Term => ({
  type,
  required,
  index,
  bind(chunk) {
    const column = chunk.column(index);
    return (row) => column.find(row) ?? null;
  },
});

export const bindAll = (terms: readonly Term[], chunk: Chunk, run: Run): Getter[] =>
  terms.map((term) => term.bind(chunk, run));

export function columnOf(term: Term, chunk: Chunk, run: Run): Column {
  if (term.index !== undefined) return chunk.column(term.index);
  const get = term.bind(chunk, run);
  const values: Value[] = [];
  for (let row = 0; row < chunk.length; row++) values.push(get(row));
  return Column.of(term.type, values);
}

/** A function that is null if any argument is. `apply` gets values of the arguments' types. */
export function strict(type: DataType, args: readonly Term[], apply: (...values: never[]) => Value): Term {
  const compute = apply as (...values: Value[]) => Value;
  const bind: Term['bind'] = (chunk, run) => {
    const getters = bindAll(args, chunk, run);
    const [first, second] = getters as [Getter, Getter];
    if (getters.length === 1)
      return (row) => {
        const value = first(row);
        return value === null ? null : compute(value);
      };
    if (getters.length === 2)
      return (row) => {
        const left = first(row);
        const right = left === null ? null : second(row);
        return right === null ? null : compute(left, right);
      };
    return (row) => {
      const values = getters.map((get) => get(row));
      return values.includes(null) ? null : compute(...values);
    };
  };
  const term = { type, required: args.every(({ required }) => required), bind };
  return args.every(({ constant }) => constant !== undefined) ? folded(term) : term;
}

function folded(term: Term): Term {
  try {
    return constantTerm(term.bind(ONE_ROW, undefined as never)(0), term.type);
  } catch {
    // It is an error only if some row gets there.
    return term;
  }
}
