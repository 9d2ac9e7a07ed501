import { QueryError } from '../errors.ts';
import { coalesce } from '../functions/logic.ts';
import { PAUSE, rowNumbers, type Chunks } from '../operators/chunk.ts';
import { Held, holdAll } from '../operators/holding.ts';
import { joinChunk, unmatched, type Joining } from '../operators/join.ts';
import type { Run } from '../operators/run.ts';
import { project } from '../operators/streaming.ts';
import { bindAll } from '../operators/term.ts';
import { call, conjuncts, type Expression, type Join, type Name } from '../syntax/tree.ts';
import { equalities, Lookup } from './equalities.ts';
import { compile, compileTest } from './expressions.ts';
import {
  columnsOf,
  Correlation,
  readFlags,
  sameName,
  Scope,
  type Environment,
  type Relation,
  type Source,
} from './scope.ts';
import { planFrom } from './tables.ts';

/** Rows of the left side for which a lateral right side is held at one time. */
const LATERAL_ROWS = 64;

const nullable = (sources: readonly Source[], isNullable: boolean): readonly Source[] =>
  isNullable ? sources.map((source) => ({ ...source, required: false })) : sources;

export function planJoin(join: Join, environment: Environment, conditions: readonly Expression[]): Relation {
  const { type, right: table } = join;
  const left = planFrom(join.left, environment, conditions);
  const leftScope = new Scope(environment, left.outputs);
  const correlation = new Correlation(leftScope);
  const isLateral = table.kind === 'unnest' || (table.kind === 'derived' && table.lateral);
  const right = planFrom(table, isLateral ? correlation.environment : environment, []);
  const rightScope = new Scope(environment, right.outputs);
  const keepsRight = type === 'RIGHT' || type === 'FULL';
  const outputs = [
    ...nullable(left.outputs, keepsRight),
    ...nullable(right.outputs, type === 'LEFT' || type === 'FULL'),
  ];
  const scope = new Scope(environment, outputs);
  const leftWidth = left.outputs.length;
  environment.catalog.isLinear = false;

  const shared = sharedColumns(join, leftScope, rightScope);
  const at = (position: number): Name => ({ kind: 'name', parts: [], position });
  const tests = [
    ...conjuncts(join.on),
    ...shared.map(([first, second]) => call('=', at(first), at(leftWidth + second))),
  ];
  const joining = {
    type,
    leftWidth,
    condition: tests.length > 0 ? compileTest(call('AND', ...tests), scope) : undefined,
  };

  let rows: Relation['rows'];
  if (correlation.references.length > 0) {
    if (keepsRight) throw new QueryError(`The right side of a ${type} JOIN cannot read its left side.`);
    rows = (run) => lateralJoin(left, right, correlation, joining, run);
  } else {
    const lookup = new Lookup();
    for (const [first, second] of shared) lookup.add(leftScope.column(first), rightScope.column(second));
    const sideOf = (name: Name): 'probe' | 'key' | undefined => {
      const index = scope.resolve(name)?.index;
      return index === undefined ? undefined : index < leftWidth ? 'probe' : 'key';
    };
    // A name in WHERE may mean what USING has merged.
    for (const [probe, key] of equalities(shared.length > 0 ? [] : [...tests, ...conditions], sideOf))
      lookup.add(compile(probe!, leftScope), compile(key!, rightScope));
    rows = (run) => hashJoin(left, right, lookup, joining, run);
  }
  return shared.length > 0
    ? merged(
        { outputs, rows },
        scope,
        shared.map(([first, second]) => [first, leftWidth + second]),
      )
    : { outputs, rows };
}

/** For USING and NATURAL: where each side has the columns. */
function sharedColumns({ using = [] }: Join, left: Scope, right: Scope): [number, number][] {
  const isShared = ({ name, isMerged }: Source): boolean =>
    !isMerged && right.sources.some((other) => sameName(other.name, name));
  const names = using === 'natural' ? left.sources.filter(isShared).map(({ name }) => name) : using;
  const indexIn = (scope: Scope, text: string): number => {
    const name: Name = { kind: 'name', parts: [text] };
    const found = scope.resolve(name);
    if (found === undefined) throw scope.unknown(name);
    return found.index;
  };
  return names.map((name) => [indexIn(left, name), indexIn(right, name)]);
}

/** Puts one column for each shared pair first. */
function merged(relation: Relation, scope: Scope, pairs: readonly [number, number][]): Relation {
  const commons = pairs.map((pair) => coalesce(...pair.map((index) => scope.column(index))));
  const terms = [...commons, ...columnsOf(relation)];
  const outputs: Source[] = [
    ...commons.map(({ type, required }, index) => {
      const { name } = scope.sources[pairs[index]![0]]!;
      return { name, type, required, table: undefined, use: { isRead: false } };
    }),
    ...relation.outputs.map((source, index) => (pairs.flat().includes(index) ? { ...source, isMerged: true } : source)),
  ];
  return { outputs, rows: (run) => project(relation.rows(run), terms, run) };
}

function* hashJoin(left: Relation, right: Relation, lookup: Lookup, joining: Joining, run: Run): Chunks {
  const held = yield* holdAll(right.rows(run), readFlags(right), run);
  const index = lookup.index(held, run);
  const matched = joining.type === 'RIGHT' || joining.type === 'FULL' ? new Uint8Array(held.length) : undefined;
  for (const chunk of left.rows(run)) {
    const probes = chunk.length === 0 ? [] : bindAll(lookup.probes, chunk, run);
    yield* joinChunk(chunk, { chunk: held, rowsFor: (row) => index.equalTo(probes, row) }, joining, run, matched);
  }
  if (matched) yield* unmatched(held, matched, joining.leftWidth);
}

function* lateralJoin(left: Relation, right: Relation, correlation: Correlation, joining: Joining, run: Run): Chunks {
  const isRead = readFlags(right);
  for (const chunk of left.rows(run)) {
    for (let start = 0; start < chunk.length; start += LATERAL_ROWS) {
      const piece = chunk.slice(start, start + LATERAL_ROWS);
      const enter = correlation.bind(piece, run);
      const held = new Held(run, isRead);
      const partners = run.briefly(() =>
        rowNumbers(piece.length).map((row) => {
          const first = held.length;
          enter(row);
          for (const found of right.rows(run)) held.add(found);
          return Array.from({ length: held.length - first }, (_, offset) => first + offset);
        }),
      );
      yield* joinChunk(piece, { chunk: held.chunk, rowsFor: (row) => partners[row]! }, joining, run);
    }
    yield PAUSE;
  }
}
