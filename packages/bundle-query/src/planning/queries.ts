import { QueryError } from '../errors.ts';
import { typeOfAll, widened } from '../functions/arguments.ts';
import { Chunk, ONE_ROW, piecesOf } from '../operators/chunk.ts';
import { limit } from '../operators/streaming.ts';
import type { NamedQuery, Ordered, Query, Select } from '../syntax/tree.ts';
import { compileAll } from './expressions.ts';
import { Scope, type Environment, type Plan } from './scope.ts';
import { planSelect } from './select.ts';
import { planRecursion, planSetOperation } from './sets.ts';
import { renamed } from './tables.ts';

export function planQuery(query: Query, environment: Environment): Plan {
  switch (query.kind) {
    case 'select':
      return planSelect(query, environment);
    case 'ordered':
      return planOrdered(query, environment);
    case 'set':
      return planSetOperation(query, environment);
    case 'values':
      return planValues(query, environment);
    case 'with':
      return planQuery(query.body, query.tables.reduce(withTable, environment));
  }
}

const selectAll = (query: Query): Select => ({
  kind: 'select',
  distinct: false,
  items: [{ star: true, table: undefined }],
  from: { kind: 'derived', query, lateral: false, alias: undefined },
  where: undefined,
  groups: undefined,
  having: undefined,
  windows: new Map(),
  qualify: undefined,
});

function planOrdered({ body, order, offset, limit: count }: Ordered, environment: Environment): Plan {
  const { outputs, rows } = planSelect(
    body.kind === 'select' ? body : selectAll(body),
    environment,
    order,
    offset + count,
  );
  return { outputs, rows: (run) => limit(rows(run), offset, count) };
}

function planValues({ rows }: Extract<Query, { kind: 'values' }>, environment: Environment): Plan {
  const scope = new Scope(environment, []);
  const table = rows.map((row) => compileAll(row, scope));
  if (table.some(({ length }) => length !== table[0]!.length))
    throw new QueryError('The rows of VALUES differ in length.');
  const columns = table[0]!.map((_, index) => {
    const cells = table.map((row) => row[index]!);
    const type = typeOfAll(cells);
    return {
      name: `EXPR$${index}`,
      type,
      required: cells.every(({ required }) => required),
      cells: cells.map((cell) => widened(cell, type)),
    };
  });
  return {
    outputs: columns,
    rows: (run) =>
      piecesOf(
        Chunk.ofColumns(
          rows.length,
          columns.map(({ cells }) => cells.map((cell) => cell.bind(ONE_ROW, run)(0))),
        ),
      ),
  };
}

/** Each use of the name is planned by itself, so that it streams. */
function withTable(environment: Environment, table: NamedQuery): Environment {
  const plan = (from: Environment): Plan => {
    const { query } = table;
    // What it reads of an outer row, the query that uses it reads too.
    const outer = environment.outer && from.outer;
    const own = { ...from, named: environment.named, outer };
    return table.recursive && query.kind === 'set' && query.operator === 'UNION'
      ? planRecursion(table, query, own)
      : renamed(planQuery(query, own), table);
  };
  return { ...environment, named: new Map(environment.named).set(table.name.toUpperCase(), plan) };
}
