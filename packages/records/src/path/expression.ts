import type { Column } from '../batch/column.ts';
import type { RecordBatch } from '../batch/record-batch.ts';
import type { DataType } from '../schema/types.ts';
import { NO_FORMATS } from '../values/moment.ts';
import { valueText } from '../values/text.ts';
import type { Value } from '../values/value.ts';
import type { Selected } from './selected.ts';

/** The one result that an expression has for each record of a batch. */
export interface Vector {
  /** As `Selected.type`. */
  readonly type: DataType;
  /** Undefined where nothing is selected. */
  at(row: number): Value | undefined;
  /** Set where it is a column of the batch, which can then be passed on without decoding. */
  readonly column?: Column;
}

export interface Expression {
  /** `here` is what `.` stands for. */
  select(root: Selected, here: Selected): readonly Selected[];
  /**
   * The same results without their places, and several times as fast. Undefined unless there is at most one for each
   * record. `here` is the field names that lead to `.`.
   */
  vector?(batch: RecordBatch, here: readonly string[]): Vector | undefined;
  /** Whether a predicate keeps `here`. Only comparisons and filter functions have it. */
  readonly test?: (root: Selected, here: Selected) => boolean;
  readonly constant?: Value;
}

export interface PathFunction {
  readonly arity: readonly [least: number, most: number];
  compile(args: readonly Expression[], name: string): Expression;
}

export type PathFunctions = Readonly<Record<string, PathFunction>>;

export const NOTHING: readonly Selected[] = [];

/** A value as RecordPath makes text of it: dates and times are epoch milliseconds. */
export const pathText = (value: Value, type?: DataType): string =>
  typeof value === 'string' ? value : valueText(value, type, NO_FORMATS);

export function vectorsOf(
  args: readonly Expression[],
  batch: RecordBatch,
  here: readonly string[],
): Vector[] | undefined {
  const vectors = args.map((each) => each.vector?.(batch, here));
  return vectors.includes(undefined) ? undefined : (vectors as Vector[]);
}
