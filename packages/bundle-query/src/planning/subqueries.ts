import { types, type DataType, type Value } from '@headrace/records';
import { QueryError } from '../errors.ts';
import { COMPARISONS, operands } from '../functions/logic.ts';
import { finish, type Chunk } from '../operators/chunk.ts';
import { holdAll } from '../operators/holding.ts';
import type { Run } from '../operators/run.ts';
import { limit, rowsWhere } from '../operators/streaming.ts';
import { bindAll, type Getter, type Term } from '../operators/term.ts';
import type { Subquery } from '../syntax/tree.ts';
import { Lookup } from './equalities.ts';
import { compileAll } from './expressions.ts';
import { planQuery } from './queries.ts';
import { columnsOf, Correlation, type Plan, type Scope } from './scope.ts';

/** Runs a subquery for a row, or once for all rows if it reads nothing of them, and keeps what `digest` makes of it. */
function results<T>(
  { query, use }: Subquery,
  scope: Scope,
  most: number,
  digest: (rows: Chunk, run: Run, plan: Plan) => T,
): { plan: Plan; bind: (chunk: Chunk, run: Run) => (row: number) => T } {
  const { catalog } = scope.environment;
  const correlation = new Correlation(scope);
  const plan = planQuery(query, correlation.environment);
  const isRead = plan.outputs.map(() => use !== 'exists');
  const compute = (run: Run): T => digest(finish(holdAll(limit(plan.rows(run), 0, most), isRead, run)), run, plan);
  catalog.isLinear = false;
  const bind = (chunk: Chunk, run: Run): ((row: number) => T) => {
    if (correlation.references.length === 0) return () => run.once(plan, () => compute(run));
    const enter = correlation.bind(chunk, run);
    return (row) => {
      enter(row);
      return run.briefly(() => compute(run));
    };
  };
  return { plan, bind };
}

function onlyColumn({ outputs }: Plan): DataType {
  if (outputs.length !== 1)
    throw new QueryError(`A subquery that stands for a value must have one column, not ${outputs.length}.`);
  return outputs[0]!.type;
}

function onlyValue(rows: Chunk): Value {
  if (rows.length > 1) throw new QueryError('A subquery that stands for a value gave more than one row.');
  return rows.column(0).get(0);
}

export function compileSubquery(subquery: Subquery, scope: Scope): Term {
  if (subquery.use === 'any') return compileAny(subquery, scope);
  if (subquery.use === 'exists')
    return { type: types.boolean, required: true, bind: results(subquery, scope, 1, ({ length }) => length > 0).bind };
  const isArray = subquery.use === 'array';
  const { plan, bind } = results(
    subquery,
    scope,
    isArray ? Infinity : 2,
    isArray ? (rows) => rows.column(0).values() : onlyValue,
  );
  return { type: isArray ? types.array(onlyColumn(plan), true) : onlyColumn(plan), bind };
}

/** Whether the comparison holds for some row: null if none is known to, but a null leaves it open. */
function compileAny(subquery: Subquery, scope: Scope): Term {
  const subjects = compileAll(subquery.args, scope);
  const holds = COMPARISONS[subquery.operator!]!;
  const lookup = new Lookup();
  const { plan, bind } = results(subquery, scope, Infinity, (rows, run) => {
    const values = bindAll(
      pairs.map(([, value]) => value),
      rows,
      run,
    );
    const all = rowsWhere(rows.length, () => true);
    const open = all.filter((row) => values.some((get) => get(row) === null));
    const index = subquery.operator === '=' ? lookup.index(rows, run) : undefined;
    return (probes: readonly Getter[], row: number): Value => {
      const wanted = probes.map((get) => get(row));
      const compared = (candidate: number): Value[] =>
        wanted.map((left, place) => {
          const right = values[place]!(candidate);
          return left === null || right === null ? null : holds(left, right);
        });
      if ((index?.equalTo(probes, row) ?? all).some((candidate) => compared(candidate).every(Boolean))) return true;
      return (wanted.includes(null) ? all : open).some((candidate) => !compared(candidate).includes(false))
        ? null
        : false;
    };
  });
  const columns = columnsOf(plan);
  if (columns.length !== subjects.length)
    throw new QueryError(`The subquery has ${columns.length} columns, but is compared with ${subjects.length}.`);
  if (subjects.length > 1 && subquery.operator !== '=')
    throw new QueryError('Rows can be compared with a subquery only by IN.');
  const pairs: [Term, Term][] = subjects.map((subject, index) => operands(subject, columns[index]!));
  for (const pair of pairs) lookup.add(...pair);
  return {
    type: types.boolean,
    bind(chunk, run) {
      const probes = bindAll(lookup.probes, chunk, run);
      const testFor = bind(chunk, run);
      return (row) => testFor(row)(probes, row);
    },
  };
}
