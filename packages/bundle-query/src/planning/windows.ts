import { QueryError } from '../errors.ts';
import { AGGREGATES } from '../functions/aggregates.ts';
import { applyFunction } from '../functions/index.ts';
import { WINDOW_FUNCTIONS } from '../functions/windows.ts';
import { columnTerm, type Term } from '../operators/term.ts';
import type { WindowCall } from '../operators/window.ts';
import type { Call, Frame, Select, Window } from '../syntax/tree.ts';
import { compileAll, compileOrder, signature } from './expressions.ts';
import { compileAggregate } from './grouping.ts';
import { Scope } from './scope.ts';

const UP_TO_PEERS: Frame = { unit: 'RANGE', start: -Infinity, end: 0 };

/** The window functions of a SELECT. Compiling an expression in its `scope` adds those that it calls. */
export class Windowing {
  readonly calls: WindowCall[] = [];
  readonly scope: Scope;
  private readonly input: Scope;
  private readonly named: Select['windows'];
  private readonly width: number;
  private readonly terms = new Map<string, Term>();

  /** The results come after the `width` columns of the input. */
  constructor(input: Scope, named: Select['windows'], width: number) {
    this.input = input;
    this.named = named;
    this.width = width;
    this.scope = new Scope(input.environment, input.sources, (expression) =>
      expression.kind === 'call' && expression.over ? this.termFor(expression) : input.substitute?.(expression),
    );
  }

  private termFor(call: Call): Term {
    const key = signature(call, this.input);
    if (!this.terms.has(key)) {
      const compiled = this.compile(call);
      const { type } = 'aggregate' in compiled.function ? compiled.function.aggregate : compiled.function;
      this.terms.set(key, columnTerm(this.width + this.calls.push(compiled) - 1, type));
    }
    return this.terms.get(key)!;
  }

  private compile(call: Call): WindowCall {
    const { input } = this;
    const { partition, order, frame = UP_TO_PEERS } = this.complete(call.over!, this.named.size);
    const hasDistance = [frame.start, frame.end].some((bound) => bound !== 0 && Number.isFinite(bound));
    if (frame.unit === 'RANGE' && hasDistance && order.length !== 1)
      throw new QueryError('A RANGE with a distance needs one value in ORDER BY.');
    return {
      function: Object.hasOwn(AGGREGATES, call.name)
        ? compileAggregate(call, input)
        : applyFunction(WINDOW_FUNCTIONS, call.name, compileAll(call.args, input)),
      partition: compileAll(partition, input),
      order: compileOrder(order, input),
      frame,
    };
  }

  private complete(window: Window, depth: number): Window {
    if (window.base === undefined) return window;
    const named = this.named.get(window.base.toLowerCase());
    if (named === undefined || depth === 0) throw new QueryError(`There is no window "${window.base}".`);
    const base = this.complete(named, depth - 1);
    return {
      partition: [...base.partition, ...window.partition],
      order: [...base.order, ...window.order],
      frame: window.frame ?? base.frame,
    };
  }
}
