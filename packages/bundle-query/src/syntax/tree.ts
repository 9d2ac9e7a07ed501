import type { DatePattern } from '@headrace/java-compat';
import type { DataType, Value } from '@headrace/records';

/** What an interval counts. The two cannot be mixed, as a month has no fixed length. */
export type IntervalUnit = 'months' | 'millis';

export interface Literal {
  readonly kind: 'literal';
  readonly value: Value;
  readonly type: DataType;
  readonly interval?: IntervalUnit;
}

export interface Name {
  readonly kind: 'name';
  readonly parts: readonly string[];
  /** For what `*` stands for: the column, which may share its name. */
  readonly position?: number;
}

/** A function, an operator or a special form such as CASE. Keywords that choose a variant are text arguments. */
export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly distinct?: boolean;
  readonly filter?: Expression | undefined;
  readonly order?: readonly Ordering[];
  readonly over?: Window | undefined;
}

export interface CastTarget {
  readonly type: DataType;
  /** The most characters of text. */
  readonly length?: number | undefined;
  readonly padded?: boolean;
  /** How a date or time is spelled as text. */
  readonly format?: DatePattern;
}

export interface Cast {
  readonly kind: 'cast';
  readonly args: readonly [Expression];
  readonly target: CastTarget;
}

export interface Subquery {
  readonly kind: 'subquery';
  /** With `any`, whether `operator` holds between `args` and some row. */
  readonly use: 'scalar' | 'exists' | 'array' | 'any';
  readonly query: Query;
  readonly args: readonly Expression[];
  readonly operator?: string;
}

export type Expression = Literal | Name | Call | Cast | Subquery;

export interface Ordering {
  readonly by: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** `start` and `end` are distances from the current row, negative before it. */
export interface Frame {
  readonly unit: 'ROWS' | 'RANGE';
  readonly start: number;
  readonly end: number;
}

export interface Window {
  readonly base?: string | undefined;
  readonly partition: readonly Expression[];
  readonly order: readonly Ordering[];
  readonly frame?: Frame | undefined;
}

export interface Alias {
  readonly name: string;
  readonly columns?: readonly string[] | undefined;
}

export type JoinType = 'INNER' | 'LEFT' | 'RIGHT' | 'FULL';

export interface Join {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly left: From;
  readonly right: From;
  readonly on?: Expression;
  readonly using?: readonly string[] | 'natural';
}

export type From =
  | Join
  | { readonly kind: 'table'; readonly name: string; readonly alias: Alias }
  | { readonly kind: 'derived'; readonly query: Query; readonly lateral: boolean; readonly alias: Alias | undefined }
  | {
      readonly kind: 'unnest';
      readonly args: readonly Expression[];
      readonly ordinality: boolean;
      readonly alias: Alias | undefined;
    };

export type SelectItem =
  | { readonly star: true; readonly table: string | undefined }
  | { readonly star: false; readonly value: Expression; readonly alias: string | undefined };

export interface Select {
  readonly kind: 'select';
  readonly distinct: boolean;
  readonly items: readonly SelectItem[];
  readonly from: From | undefined;
  readonly where: Expression | undefined;
  /** One set for a plain GROUP BY, and several for ROLLUP, CUBE and GROUPING SETS. */
  readonly groups: readonly (readonly Expression[])[] | undefined;
  readonly having: Expression | undefined;
  /** By lower-case name. */
  readonly windows: ReadonlyMap<string, Window>;
  readonly qualify: Expression | undefined;
}

export interface SetOperation {
  readonly kind: 'set';
  readonly operator: 'UNION' | 'INTERSECT' | 'EXCEPT';
  readonly all: boolean;
  readonly left: Query;
  readonly right: Query;
}

export interface Ordered {
  readonly kind: 'ordered';
  readonly body: Query;
  readonly order: readonly Ordering[];
  readonly offset: number;
  readonly limit: number;
}

export interface NamedQuery extends Alias {
  readonly query: Query;
  readonly recursive: boolean;
}

export type Query =
  | Select
  | SetOperation
  | Ordered
  | { readonly kind: 'values'; readonly rows: readonly (readonly Expression[])[] }
  | { readonly kind: 'with'; readonly tables: readonly NamedQuery[]; readonly body: Query };

export const call = (name: string, ...args: Expression[]): Call => ({ kind: 'call', name, args });

/** The fields of `(a, b)`, or else the expression alone. */
export const fieldsOf = (row: Expression): readonly Expression[] =>
  row.kind === 'call' && row.name === 'ROW' ? row.args : [row];

/** The parts of `a AND b AND c`. */
export function conjuncts(condition: Expression | undefined): Expression[] {
  if (condition === undefined) return [];
  return condition.kind === 'call' && condition.name === 'AND' ? condition.args.flatMap(conjuncts) : [condition];
}

/** The expression and all within it, but not within its subqueries. */
export function partsOf(expression: Expression): Expression[] {
  if (expression.kind === 'literal' || expression.kind === 'name') return [expression];
  const over = expression.kind === 'call' ? expression.over : undefined;
  const inner = [...expression.args, ...(over?.partition ?? []), ...(over?.order.map(({ by }) => by) ?? [])];
  return [expression, ...inner.flatMap(partsOf)];
}
