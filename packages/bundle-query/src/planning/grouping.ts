import { types } from '@headrace/records';
import { QueryError } from '../errors.ts';
import { AGGREGATES } from '../functions/aggregates.ts';
import { asBoolean } from '../functions/arguments.ts';
import { applyFunction, FUNCTIONS } from '../functions/index.ts';
import type { AggregateCall, Aggregation } from '../operators/aggregation.ts';
import { columnTerm, constantTerm, strict, type Term } from '../operators/term.ts';
import type { Call, Expression } from '../syntax/tree.ts';
import { compile, compileAll, compileOrder, signature } from './expressions.ts';
import { Scope } from './scope.ts';

export const isAggregate = (expression: Expression): boolean =>
  expression.kind === 'call' && expression.over === undefined && Object.hasOwn(AGGREGATES, expression.name);

export function compileAggregate({ name, args, distinct, filter, order = [] }: Call, scope: Scope): AggregateCall {
  const aggregate = applyFunction(AGGREGATES, name, compileAll(args, scope));
  const input = filter
    ? applyFunction(FUNCTIONS, 'CASE', [
        asBoolean(compile(filter, scope)),
        aggregate.input,
        constantTerm(null, types.any),
      ])
    : aggregate.input;
  return {
    aggregate: { ...aggregate, input },
    distinct: distinct === true || name === 'APPROX_COUNT_DISTINCT',
    order: compileOrder(order, scope),
  };
}

/** The groups of a SELECT. Compiling an expression in its `scope` adds the aggregates that it calls. */
export class Grouping implements Aggregation {
  readonly keys: Term[] = [];
  readonly sets: number[][];
  readonly calls: AggregateCall[] = [];
  readonly scope: Scope;
  private readonly input: Scope;
  /** Of the keys, and then of the calls. */
  private readonly signatures: string[] = [];

  constructor(sets: readonly (readonly Expression[])[], input: Scope) {
    this.input = input;
    this.sets = sets.map((set) => [
      ...new Set(set.map((key) => this.place(key, () => this.keys.push(compile(key, input))))),
    ]);
    this.scope = new Scope(input.environment, input.sources, (expression) => this.substitute(expression));
  }

  get width(): number {
    return 1 + this.signatures.length;
  }

  private place(expression: Expression, add: () => void): number {
    const text = signature(expression, this.input);
    if (!this.signatures.includes(text)) {
      add();
      this.signatures.push(text);
    }
    return this.signatures.indexOf(text);
  }

  private keyOf(expression: Expression): number {
    return this.signatures.slice(0, this.keys.length).indexOf(signature(expression, this.input));
  }

  private substitute(expression: Expression): Term | undefined {
    const key = this.keyOf(expression);
    if (key >= 0) {
      const { type, required, isCopy } = this.keys[key]!;
      return { ...columnTerm(1 + key, type, required && this.sets.length === 1), isCopy };
    }
    if (expression.kind === 'call' && isAggregate(expression)) {
      const place = this.place(expression, () => this.calls.push(compileAggregate(expression, this.input)));
      const { type, required } = this.calls[place - this.keys.length]!.aggregate;
      return columnTerm(1 + place, type, required);
    }
    if (expression.kind === 'call' && expression.name === 'GROUPING') return this.leftOut(expression.args);
    const found = expression.kind === 'name' ? this.input.resolve(expression) : undefined;
    if (found === undefined) return undefined;
    throw new QueryError(
      `The column "${this.input.sources[found.index]!.name}" must be in GROUP BY, or within an aggregate function.`,
    );
  }

  /** A bit for each key that the row's grouping set lacks. */
  private leftOut(args: readonly Expression[]): Term {
    const keys = args.map((arg) => this.keyOf(arg));
    if (keys.includes(-1)) throw new QueryError('GROUPING takes only what is in GROUP BY.');
    const masks = this.sets.map((set) => keys.reduce((mask, key) => mask * 2 + Number(!set.includes(key)), 0));
    return strict(types.long, [columnTerm(0, types.int, true)], (set: number) => masks[set]!);
  }
}
