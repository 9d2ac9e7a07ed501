import { inHashOrder } from '../hash-order.ts';
import { lookUp, namesOf } from '../lookup.ts';
import { operand, required, text, type Operand, type Run } from '../operands.ts';
import type { Scope } from '../types.ts';
import { regex } from './text.ts';

/** Never empty: with nothing to select, the functions that follow run once, on null. */
export type Selection = Run<readonly (string | null)[]>;

/** A function that starts an expression with several values. */
export interface Selector {
  readonly quantifier: 'any' | 'all';
  readonly arity: readonly [number, number];
  compile(operands: readonly Operand[], scope: Scope): Selection;
}

/** Runs the functions between the selector and the reducer on each value. */
export type Each = <T>(run: Run<T>) => Run<T[]>;

export interface Reducer {
  readonly arity: readonly [number, number];
  compile(each: Each, item: Operand, ...operands: Operand[]): Operand;
}

const NOTHING = [null];

const named: Selector['compile'] = (operands, scope) => {
  const names = operands.map(required(text, 'attribute name'));
  return (subject, evaluation) => names.map((name) => lookUp(name(subject, evaluation), subject, evaluation, scope));
};

const matching: Selector['compile'] = (operands, scope) => {
  const patterns = operands.map(required(regex, 'regular expression'));
  return (subject, evaluation) => {
    const names = inHashOrder(namesOf(subject));
    const selected = patterns.flatMap((read) => {
      const pattern = read(subject, evaluation);
      return names.filter((name) => pattern.matches(name));
    });
    return selected.length > 0 ? selected.map((name) => lookUp(name, subject, evaluation, scope)) : NOTHING;
  };
};

const delineated: Selector['compile'] = ([list, delimiter]) => {
  const [readList, readDelimiter] = [text(list!), regex(delimiter!)];
  return (subject, evaluation) => {
    const value = readList(subject, evaluation);
    const items = value === null ? undefined : readDelimiter(subject, evaluation)?.split(value);
    return items?.length ? items : NOTHING;
  };
};

export const selectors: Readonly<Record<string, Selector>> = {
  anyAttribute: { quantifier: 'any', arity: [1, Infinity], compile: named },
  allAttributes: { quantifier: 'all', arity: [1, Infinity], compile: named },
  anyMatchingAttribute: { quantifier: 'any', arity: [1, Infinity], compile: matching },
  allMatchingAttributes: { quantifier: 'all', arity: [1, Infinity], compile: matching },
  anyDelineatedValue: { quantifier: 'any', arity: [2, Infinity], compile: delineated },
  allDelineatedValues: { quantifier: 'all', arity: [2, Infinity], compile: delineated },
};

export const reducers: Readonly<Record<string, Reducer>> = {
  join: {
    arity: [1, 1],
    compile(each, item, delimiter) {
      const [values, readDelimiter] = [each(text(item)), text(delimiter)];
      return operand('string', (subject, evaluation) =>
        values(subject, evaluation).join(String(readDelimiter(subject, evaluation))),
      );
    },
  },
  count: {
    arity: [0, 0],
    compile(each, item) {
      const values = each(item.run);
      return operand(
        'number',
        (subject, evaluation) =>
          values(subject, evaluation).filter((value) => value !== null && value !== false).length,
      );
    },
  },
};

/** Lets one compiled chain of functions run on each selected value in turn. */
export class Cursor {
  readonly item = operand('string', () => this.#current);
  readonly #selection: Selection;
  #current: string | null = null;

  constructor(selection: Selection) {
    this.#selection = selection;
  }

  readonly each: Each = (run) => (subject, evaluation) =>
    this.#selection(subject, evaluation).map((value) => {
      this.#current = value;
      return run(subject, evaluation);
    });

  /** Stops at the first answer that decides. As in NiFi, null is false for the first value and skipped for the rest. */
  quantify(quantifier: Selector['quantifier'], test: Run<unknown>): Operand {
    const deciding = quantifier === 'any';
    return operand('boolean', (subject, evaluation) => {
      const values = this.#selection(subject, evaluation);
      for (let index = 0; index < values.length; index++) {
        this.#current = values[index]!;
        const answer = test(subject, evaluation);
        if (answer === deciding) return deciding;
        if (answer === null && index === 0) return false;
      }
      return !deciding;
    });
  }
}
