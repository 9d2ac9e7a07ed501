import { QueryError } from '../errors.ts';
import { typeOfAll, widened } from '../functions/arguments.ts';
import { PAUSE, piecesOf, type Chunk, type Chunks } from '../operators/chunk.ts';
import { Grouper } from '../operators/grouper.ts';
import { holdAll } from '../operators/holding.ts';
import type { Run } from '../operators/run.ts';
import { distinct, keep, project } from '../operators/streaming.ts';
import { bindAll } from '../operators/term.ts';
import type { NamedQuery, SetOperation } from '../syntax/tree.ts';
import { planQuery } from './queries.ts';
import { columnsOf, type Environment, type Output, type Plan } from './scope.ts';
import { renamed } from './tables.ts';

const MAX_ROUNDS = 100_000;

/** Both, with columns of the same types and the names of the first. */
function aligned(operator: string, left: Plan, right: Plan): [Plan, Plan] {
  if (left.outputs.length !== right.outputs.length)
    throw new QueryError(`The sides of ${operator} have ${left.outputs.length} and ${right.outputs.length} columns.`);
  const outputs = left.outputs.map((first, index): Output => {
    const second = right.outputs[index]!;
    return { name: first.name, type: typeOfAll([first, second]), required: first.required && second.required };
  });
  const fitted = (plan: Plan): Plan => {
    const terms = columnsOf(plan).map((term, index) => widened(term, outputs[index]!.type));
    return { outputs, rows: (run) => project(plan.rows(run), terms, run) };
  };
  return [fitted(left), fitted(right)];
}

export function planSetOperation({ operator, all, ...sides }: SetOperation, environment: Environment): Plan {
  const [left, right] = aligned(operator, planQuery(sides.left, environment), planQuery(sides.right, environment));
  const columns = columnsOf(left);
  const unique = (chunks: Chunks, run: Run): Chunks => (all ? chunks : distinct(chunks, columns, run));

  function* union(run: Run): Chunks {
    yield* left.rows(run);
    yield* right.rows(run);
  }

  /** Each row of the right side is the partner of one of the left. */
  function* compare(run: Run): Chunks {
    const grouper = new Grouper(run);
    const counts: number[] = [];
    for (const chunk of right.rows(run)) {
      const keys = chunk.length === 0 ? [] : bindAll(columns, chunk, run);
      for (let row = 0; row < chunk.length; row++) {
        const group = grouper.add(keys, row);
        counts[group] = (counts[group] ?? 0) + 1;
      }
      yield PAUSE;
    }
    yield* keep(unique(left.rows(run), run), (chunk) => {
      const keys = bindAll(columns, chunk, run);
      return (row) => {
        const group = grouper.find(keys, row);
        return (group >= 0 && counts[group]!-- > 0) === (operator === 'INTERSECT');
      };
    });
  }

  return { outputs: left.outputs, rows: operator === 'UNION' ? (run) => unique(union(run), run) : compare };
}

/** The step after the UNION reads the rows of the round before, until a round gives none. */
export function planRecursion(table: NamedQuery, union: SetOperation, environment: Environment): Plan {
  const seed = renamed(planQuery(union.left, environment), table);
  const outputs = seed.outputs.map(({ name, type }) => ({ name, type }));
  let isRecursive = false;
  const latest = (run: Run): { chunk: Chunk } => run.once(outputs, () => ({ chunk: PAUSE }));
  const named = new Map(environment.named).set(table.name.toUpperCase(), () => {
    isRecursive = true;
    return { outputs, rows: (run) => piecesOf(latest(run).chunk) };
  });
  const isRepeated = (): boolean => isRecursive || environment.isRepeated();
  const [first, step] = aligned(
    'UNION',
    seed,
    planQuery(union.right, { ...environment, named, isRepeated, isRecursive: true }),
  );
  const columns = columnsOf(first);
  environment.catalog.isLinear = false;

  function* rows(run: Run): Chunks {
    const seen = new Grouper(run);
    for (let round = 0; round < (isRecursive ? MAX_ROUNDS : 2); round++) {
      const chunks = (round === 0 ? first : step).rows(run);
      const found = yield* holdAll(
        union.all ? chunks : distinct(chunks, columns, run, seen),
        columns.map(() => true),
        run,
      );
      if (isRecursive && found.length === 0) return;
      yield* piecesOf(found);
      latest(run).chunk = found;
    }
    if (isRecursive) throw new QueryError(`"${table.name}" has not come to an end after ${MAX_ROUNDS} rounds.`);
  }
  return { outputs: first.outputs, rows };
}
