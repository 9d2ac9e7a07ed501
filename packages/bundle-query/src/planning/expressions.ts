import { types } from '@headrace/records';
import { QueryError } from '../errors.ts';
import { asBoolean } from '../functions/arguments.ts';
import { applyFunction, FUNCTIONS } from '../functions/index.ts';
import { item } from '../functions/structures.ts';
import type { SortKey } from '../operators/sort.ts';
import { constantTerm, strict, type Term } from '../operators/term.ts';
import type { Call, Cast, Expression, Name, Ordering } from '../syntax/tree.ts';
import { conversion, isDynamic, isTextType } from '../values/casts.ts';
import { sameName, type Scope } from './scope.ts';
import { compileSubquery } from './subqueries.ts';

export function compile(expression: Expression, scope: Scope): Term {
  const substitute = scope.substitute?.(expression);
  if (substitute) return substitute;
  switch (expression.kind) {
    case 'literal':
      return constantTerm(expression.value, expression.type, expression.interval);
    case 'name':
      return compileName(expression, scope);
    case 'call':
      return compileCall(expression, scope);
    case 'cast':
      return compileCast(expression, scope);
    case 'subquery':
      return compileSubquery(expression, scope);
  }
}

export const compileAll = (expressions: readonly Expression[], scope: Scope): Term[] =>
  expressions.map((expression) => compile(expression, scope));

export const compileTest = (condition: Expression, scope: Scope): Term => asBoolean(compile(condition, scope));

export const compileOrder = (order: readonly Ordering[], scope: Scope): SortKey[] =>
  order.map(({ by, ...direction }) => ({ ...direction, term: compile(by, scope) }));

function compileName(name: Name, scope: Scope): Term {
  const found = scope.resolve(name);
  if (found)
    return found.fields.reduce(
      (term, field) => item(term, constantTerm(field, types.string)),
      scope.column(found.index),
    );
  const { outer } = scope.environment;
  if (outer?.scope.knows(name)) return outer.refer(compile(name, outer.scope));
  if (sameName(name.parts.join('.'), 'PI')) return applyFunction(FUNCTIONS, 'PI', []);
  throw scope.unknown(name);
}

function compileCall({ name, args, distinct, filter, order, over }: Call, scope: Scope): Term {
  const term = applyFunction(FUNCTIONS, name, compileAll(args, scope));
  if (distinct || filter || order?.length || over)
    throw new QueryError(`${name} is not an aggregate or window function.`);
  return term;
}

function compileCast({ args, target }: Cast, scope: Scope): Term {
  const value = compile(args[0], scope);
  const term = strict(target.type, [value], conversion(value.type, target));
  const mayBeBlank = !isTextType(target.type) && (isTextType(value.type) || isDynamic(value.type));
  return mayBeBlank && term.constant === undefined ? { ...term, required: false } : term;
}

/** Text that is equal for expressions that mean the same in a scope. */
export function signature(expression: Expression, scope: Scope): string {
  return JSON.stringify(expression, (_, part: unknown) => {
    if (typeof part === 'bigint' || typeof part === 'number') return `#${part}`;
    const { kind } = (part ?? {}) as Partial<Expression>;
    return kind === 'name' ? (resolveQuietly(part as Name, scope) ?? part) : part;
  });
}

/** A name within a subquery may be ambiguous here, and clear there. */
function resolveQuietly(name: Name, scope: Scope): unknown {
  try {
    return scope.resolve(name);
  } catch {
    return undefined;
  }
}
