import { elementOf, RecordValue, types, type Value } from '@headrace/records';
import { QueryError } from '../errors.ts';
import { elementsOf } from '../functions/structures.ts';
import { Chunk, finish, ONE_ROW, piecesOf } from '../operators/chunk.ts';
import { holdAll } from '../operators/holding.ts';
import type { Term } from '../operators/term.ts';
import type { Alias, Expression, From } from '../syntax/tree.ts';
import { compileAll } from './expressions.ts';
import { planJoin } from './joins.ts';
import { planQuery } from './queries.ts';
import { readFlags, Scope, type Environment, type Output, type Plan, type Relation } from './scope.ts';

/** `conditions` hold for every row that the query keeps, so a join may use them to find its pairs. */
export function planFrom(
  from: From | undefined,
  environment: Environment,
  conditions: readonly Expression[],
): Relation {
  switch (from?.kind) {
    case undefined:
      return { outputs: [], rows: () => [ONE_ROW] };
    case 'join':
      return planJoin(from, environment, conditions);
    case 'derived':
      return aliased(planQuery(from.query, environment), from.alias);
    case 'unnest':
      return planUnnest(from, environment);
    case 'table': {
      const named = environment.named.get(from.name.toUpperCase());
      return named ? aliased(named(environment), from.alias) : planScan(from.name, from.alias, environment);
    }
  }
}

export function renamed(plan: Plan, alias: Alias | undefined): Plan {
  const { outputs } = plan;
  if (alias?.columns === undefined) return plan;
  const { name, columns } = alias;
  if (columns.length !== outputs.length)
    throw new QueryError(`"${name}" has ${outputs.length} columns, but ${columns.length} are named.`);
  return { ...plan, outputs: outputs.map((output, index) => ({ ...output, name: columns[index]! })) };
}

const aliased = (plan: Plan, alias: Alias | undefined): Relation => ({
  rows: plan.rows,
  outputs: renamed(plan, alias).outputs.map((output) => ({ ...output, table: alias?.name, use: { isRead: false } })),
});

function planScan(name: string, alias: Alias, environment: Environment): Relation {
  const { schemas, scans } = environment.catalog;
  const table = name.toUpperCase();
  const schema = schemas.get(table);
  if (schema === undefined)
    throw new QueryError(`There is no table "${name}". Select from ${[...schemas.keys()].join(' or ')}.`);
  scans.push(table);
  const relation: Relation = aliased(
    {
      outputs: schema.fields.map((field) => ({
        name: field.name,
        type: field.type,
        required: !field.nullable,
        isCopy: field.type.kind !== 'any',
      })),
      rows(run) {
        if (!environment.isRepeated()) return run.scan(table);
        return piecesOf(run.once(relation, () => finish(holdAll(run.scan(table), readFlags(relation), run))));
      },
    },
    alias,
  );
  return relation;
}

/** The columns that one array gives. As in Calcite an element is one column, unless the alias names each of its fields. */
function unnested({ type }: Term, spreads: boolean): { output: Output; read: (element: Value) => Value }[] {
  const element = elementOf(type, 'array');
  if (!spreads || element.kind !== 'record')
    return [{ output: { name: 'EXPR$0', type: element }, read: (value) => value }];
  return element.schema.fields.map(({ name, type: member }) => ({
    output: { name, type: member },
    read: (value) => (value instanceof RecordValue ? value.get(name) : null),
  }));
}

function planUnnest(
  { args, ordinality, alias }: Extract<From, { kind: 'unnest' }>,
  environment: Environment,
): Relation {
  const arrays = compileAll(args, new Scope(environment, []));
  const spreads = alias?.columns?.length !== arrays.length + Number(ordinality);
  const parts = arrays.map((array) => unnested(array, spreads));
  const outputs = parts.flat().map(({ output }) => output);
  if (outputs.length === 1 && alias) outputs[0] = { ...outputs[0]!, name: alias.name };
  if (ordinality) outputs.push({ name: 'ORDINALITY', type: types.int, required: true });
  const rows: Plan['rows'] = (run) => {
    const lists = arrays.map((array) => elementsOf(array.bind(ONE_ROW, run)(0) ?? []));
    const length = Math.max(...lists.map((list) => list.length));
    const columns = parts.flatMap((part, index) =>
      part.map(({ read }) => Array.from({ length }, (_, row) => read(lists[index]![row] ?? null))),
    );
    if (ordinality) columns.push(Array.from({ length }, (_, row) => row + 1));
    return piecesOf(Chunk.ofColumns(length, columns));
  };
  return aliased({ outputs, rows }, alias);
}
