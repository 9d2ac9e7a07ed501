import { QueryError } from '../errors.ts';
import { aggregate } from '../operators/aggregation.ts';
import { finish, ONE_ROW, piecesOf } from '../operators/chunk.ts';
import { holdAll } from '../operators/holding.ts';
import { sort } from '../operators/sort.ts';
import { distinct, filter, project } from '../operators/streaming.ts';
import { bindAll, columnTerm } from '../operators/term.ts';
import { window } from '../operators/window.ts';
import { conjuncts, partsOf, type Expression, type Ordering, type Select } from '../syntax/tree.ts';
import { equalities, Lookup } from './equalities.ts';
import { compile, compileAll, compileTest, signature } from './expressions.ts';
import { Grouping, isAggregate } from './grouping.ts';
import { readFlags, sameName, Scope, type Environment, type Plan, type Relation } from './scope.ts';
import { planFrom } from './tables.ts';
import { Windowing } from './windows.ts';

interface Item {
  readonly name: string;
  readonly value: Expression;
}

/** With `wanted`, the number of rows that a LIMIT will take. */
export function planSelect(
  select: Select,
  environment: Environment,
  order: readonly Ordering[] = [],
  wanted = Infinity,
): Plan {
  const { source, scope: input } = planSource(select, environment);
  const where = select.where && compileTest(select.where, input);

  const items = expandItems(select, input);
  const values = items.map(({ value }) => value);
  const sortColumns = order.map(({ by }) => placeOf(by, items, values, input));
  if (select.distinct && values.length > items.length)
    throw new QueryError('With DISTINCT, ORDER BY can use only what is selected.');
  const having = select.having && withAliases(select.having, items, input);
  const qualify = select.qualify && withAliases(select.qualify, items, input);

  const late = [...values, ...conjuncts(having), ...conjuncts(qualify)];
  const windowKeys = [...select.windows.values()].flatMap((each) => [
    ...each.partition,
    ...each.order.map(({ by }) => by),
  ]);
  const aggregates = [...late, ...windowKeys].flatMap(partsOf).filter(isAggregate);
  const sets = select.groups?.map((set) => set.map((key) => groupKeyOf(key, items, input)));
  const grouping = sets || having || aggregates.length > 0 ? new Grouping(sets ?? [[]], input) : undefined;
  const grouped = grouping?.scope ?? input;
  // The windows' columns come after those of all aggregates.
  compileAll(aggregates, grouped);
  const width = grouping?.width ?? source.outputs.length;
  const groupTest = having && compileTest(having, grouped);
  const windowing = new Windowing(grouped, select.windows, width);
  const terms = compileAll(values, windowing.scope);
  const windowTest = qualify && compileTest(qualify, windowing.scope);

  const results = terms.map(({ type }, index) => columnTerm(index, type));
  const sortKeys = order.map((ordering, index) => ({ ...ordering, term: results[sortColumns[index]!]! }));
  return {
    outputs: items.map(({ name }, index) => {
      const { type, required, isCopy, constant } = terms[index]!;
      return { name, type, required, isCopy, constant: constant === null ? null : undefined };
    }),
    rows(run) {
      let chunks = source.rows(run);
      if (where) chunks = filter(chunks, where, run);
      if (grouping) chunks = aggregate(chunks, grouping, run);
      if (groupTest) chunks = filter(chunks, groupTest, run);
      if (windowing.calls.length > 0)
        chunks = window(
          chunks,
          grouping ? new Array<boolean>(width).fill(true) : readFlags(source),
          windowing.calls,
          run,
        );
      if (windowTest) chunks = filter(chunks, windowTest, run);
      chunks = project(chunks, terms, run);
      if (select.distinct) chunks = distinct(chunks, results, run);
      return order.length > 0 ? sort(chunks, terms.length, sortKeys, wanted, run) : chunks;
    },
  };
}

/** A subquery that asks for the rows equal to something of the outer row finds them through an index. */
function planSource({ from, where }: Select, environment: Environment): { source: Relation; scope: Scope } {
  const { outer } = environment;
  const referencesBefore = outer?.references.length;
  const source = planFrom(from, environment, conjuncts(where));
  const scope = new Scope(environment, source.outputs);
  if (outer === undefined || outer.references.length !== referencesBefore || environment.isRecursive)
    return { source, scope };
  const lookup = new Lookup();
  for (const [probe, key] of equalities(conjuncts(where), (name) => (scope.resolve(name) ? 'key' : 'probe')))
    lookup.add(compile(probe!, scope), compile(key!, scope));
  if (lookup.probes.length === 0) return { source, scope };
  const rows: Relation['rows'] = (run) => {
    const { held, index } = run.once(lookup, () => {
      const all = finish(holdAll(source.rows(run), readFlags(source), run));
      return { held: all, index: lookup.index(all, run) };
    });
    return piecesOf(held, index.equalTo(bindAll(lookup.probes, ONE_ROW, run), 0));
  };
  return { source: { outputs: source.outputs, rows }, scope };
}

/** As in Calcite, a second `id` that a star brings is called `id0`, and an expression `EXPR$` and its place. */
function expandItems(select: Select, scope: Scope): Item[] {
  const items: Item[] = [];
  for (const item of select.items) {
    if (!item.star) {
      const { alias, value } = item;
      items.push({ name: alias ?? (value.kind === 'name' ? value.parts.at(-1)! : `EXPR$${items.length}`), value });
      continue;
    }
    const before = items.length;
    for (const [position, source] of scope.sources.entries()) {
      if (item.table === undefined ? source.isMerged : !sameName(source.table, item.table)) continue;
      let { name } = source;
      for (let suffix = 0; items.some((other) => other.name === name); suffix++) name = source.name + suffix;
      items.push({ name, value: { kind: 'name', parts: [], position } });
    }
    if (item.table !== undefined && items.length === before && scope.sources.length > 0)
      throw new QueryError(`There is no table "${item.table}" in FROM.`);
  }
  return items;
}

/** The place of the item that a number or a bare name stands for, or -1. */
function itemFor(expression: Expression, items: readonly Item[]): number {
  if (expression.kind === 'literal' && expression.type.kind === 'int') {
    const place = expression.value as number;
    if (place < 1 || place > items.length)
      throw new QueryError(`There is no column ${place}: the query selects ${items.length}.`);
    return place - 1;
  }
  if (expression.kind !== 'name' || expression.parts.length !== 1) return -1;
  const [wanted] = expression.parts as [string];
  const exact = items.findIndex(({ name }) => name === wanted);
  return exact >= 0 ? exact : items.findIndex(({ name }) => sameName(name, wanted));
}

/** Puts the items' expressions in place of their names. A column of the same name wins, unless `shadows`. */
function withAliases(expression: Expression, items: readonly Item[], scope: Scope, shadows = false): Expression {
  if (expression.kind === 'literal') return expression;
  if (expression.kind === 'name')
    return !shadows && scope.knows(expression) ? expression : (items[itemFor(expression, items)]?.value ?? expression);
  const args = expression.args.map((arg) => withAliases(arg, items, scope, shadows && !isAggregate(expression)));
  return { ...expression, args } as Expression;
}

const groupKeyOf = (key: Expression, items: readonly Item[], scope: Scope): Expression =>
  key.kind === 'literal' ? (items[itemFor(key, items)]?.value ?? key) : withAliases(key, items, scope);

/** Where `values` has a sort key. One that is not selected is added. */
function placeOf(by: Expression, items: readonly Item[], values: Expression[], scope: Scope): number {
  const named = itemFor(by, items);
  if (named >= 0) return named;
  const key = withAliases(by, items, scope, true);
  const text = signature(key, scope);
  const same = values.findIndex((value) => signature(value, scope) === text);
  return same >= 0 ? same : values.push(key) - 1;
}
