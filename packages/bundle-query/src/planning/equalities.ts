import type { Value } from '@headrace/records';
import { operands } from '../functions/logic.ts';
import type { Chunk } from '../operators/chunk.ts';
import { RowIndex } from '../operators/grouper.ts';
import type { Run } from '../operators/run.ts';
import { bindAll, type Term } from '../operators/term.ts';
import { partsOf, type Expression, type Name } from '../syntax/tree.ts';
import { isTextType } from '../values/casts.ts';
import { groupKey, looseKey } from '../values/compare.ts';

/** Values to look up, and the values of held rows that they must equal. */
export class Lookup {
  readonly probes: Term[] = [];
  private readonly keys: Term[] = [];

  add(probe: Term, key: Term): void {
    const [left, right] = operands(probe, key);
    this.probes.push(left);
    this.keys.push(right);
  }

  /** It finds candidates, to which the condition must still be applied. */
  index(held: Chunk, run: Run): RowIndex {
    const isText = [...this.probes, ...this.keys].every(({ type }) => isTextType(type));
    const keyOf: (value: Value) => unknown = isText ? groupKey : looseKey;
    return new RowIndex(run, bindAll(this.keys, held, run), held.length, keyOf);
  }
}

export type Side = 'probe' | 'key' | undefined;

/** The conditions of the form `a = b` in which all names of `a` are on one side and all of `b` on the other, as [probe, key]. */
export function equalities(conditions: readonly Expression[], sideOfName: (name: Name) => Side): Expression[][] {
  const sideOf = (expression: Expression): Side => {
    const parts = partsOf(expression);
    if (parts.some((part) => part.kind === 'subquery' || (part.kind === 'call' && part.name.startsWith('RAND'))))
      return undefined;
    const sides = new Set(parts.filter((part) => part.kind === 'name').map(sideOfName));
    return sides.size === 1 ? [...sides][0] : undefined;
  };
  return conditions.flatMap((condition) => {
    if (condition.kind !== 'call' || condition.name !== '=') return [];
    const [first, second] = condition.args.map(sideOf);
    if (!first || !second || first === second) return [];
    return [first === 'probe' ? [...condition.args] : condition.args.toReversed()];
  });
}
