import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileStatement } from './statement.ts';
import { runQueries, valuesOf } from '../test/runs.ts';

type Sql = fc.Arbitrary<string>;

const seed = Number(process.env.SEED ?? 1);
const one = (...texts: string[]): Sql => fc.constantFrom(...texts);
const sql = (parts: TemplateStringsArray, ...holes: Sql[]): Sql =>
  fc.tuple(...holes).map((texts) => String.raw(parts, ...texts));
const comparison = one('=', '<>', '<', '<=', '>', '>=');

/** Expressions that mean the same in both dialects, over the tables with these prefixes. */
function expressions(...tables: string[]) {
  const column = (...names: string[]) => one(...tables.flatMap((table) => names.map((name) => table + name)));
  return fc.letrec<Record<'number' | 'text' | 'test', string>>((tie) => {
    const [number, text, test] = [tie('number'), tie('text'), tie('test')];
    const some = (...options: Sql[]) =>
      fc.oneof({ maxDepth: 3, depthIdentifier: 'sql', withCrossShrink: true }, ...options);
    return {
      number: some(
        fc.oneof(column('a', 'b'), column('a', 'b', 'id'), one('0', '1', '2', '-3')),
        sql`${number} ${one('+', '-', '*')} ${number}`,
        sql`(${number}) ${one('/', '%')} NULLIF(${number}, 0)`,
        sql`${one('ABS', '- ')}(${number})`,
        sql`COALESCE(${number}, ${number})`,
        sql`CASE WHEN ${test} THEN ${number} ${fc.oneof(one(''), sql`ELSE ${number}`)} END`,
        sql`CASE ${number} WHEN ${number} THEN ${number} ELSE ${number} END`,
      ),
      text: some(
        fc.oneof(column('s'), one("'a'", "'Ab'", "''", "'it''s'")),
        sql`${text} || ${text}`,
        sql`${one('UPPER', 'LOWER', 'TRIM')}(${text})`,
        sql`SUBSTRING(${text}, ${one('1', '2', '5')}, ${one('0', '1', '3')})`,
        sql`REPLACE(${text}, 'a', ${text})`,
        sql`CAST(${number} AS VARCHAR)`,
      ),
      test: some(
        sql`${column('a', 'b')} ${comparison} ${column('a', 'b', 'id')}`,
        sql`${number} ${comparison} ${number}`,
        sql`${text} ${comparison} ${text}`,
        sql`${test} ${one('AND', 'OR')} ${test}`,
        sql`NOT ${test}`,
        sql`(${test}) IS ${one('NULL', 'TRUE', 'NOT TRUE', 'NOT FALSE')}`,
        sql`${number} ${one('', 'NOT')} BETWEEN ${number} AND ${number}`,
        sql`${number} ${one('', 'NOT')} IN (${number}, ${one('1', '2, 3', 'NULL')})`,
        sql`${number} IS ${one('', 'NOT')} DISTINCT FROM ${number}`,
        sql`${text} ${one('', 'NOT')} LIKE ${one("'a%'", "'%b'", "'_'", "'%a%a%'", "'_b%'", "'%'", "''", "'a%a'")}`,
      ),
    };
  });
}

const { number, text, test: condition } = expressions('');
const paired = expressions('l.', 'r.');
const direction = one('ASC NULLS FIRST', 'ASC NULLS LAST', 'DESC NULLS FIRST', 'DESC NULLS LAST');
const folded = sql`${one('SUM(', 'MIN(', 'MAX(', 'COUNT(', 'COUNT(DISTINCT ', 'SUM(DISTINCT ')}${number})`;
const joinTest = fc.oneof(
  paired.test,
  sql`l.${one('a', 'b')} = r.${one('a', 'id')} AND (${paired.test})`,
  one('l.s = r.s'),
);
const frame = fc.oneof(
  one(''),
  sql`${one('ROWS', 'RANGE')} BETWEEN ${one('UNBOUNDED PRECEDING', '2 PRECEDING', 'CURRENT ROW')} AND ${one('CURRENT ROW', '1 FOLLOWING', 'UNBOUNDED FOLLOWING')}`,
);
const side = sql`SELECT ${number} AS n, s FROM FLOWFILE WHERE ${condition}`;

const QUERIES = {
  projections: sql`SELECT ${one('', 'DISTINCT')} ${number}, ${text} FROM FLOWFILE WHERE ${condition}`,
  sorts: sql`SELECT id, ${number} AS n FROM FLOWFILE ORDER BY n ${direction}, s ${direction}, id LIMIT ${one('3', '50')} OFFSET ${one('0', '2')}`,
  groups: sql`SELECT s, a + 1, ${folded}, COUNT(*) FILTER (WHERE ${condition}) FROM FLOWFILE GROUP BY s, a + 1 HAVING ${folded} ${comparison} 1`,
  totals: sql`SELECT ${folded}, MAX(${text}) FROM FLOWFILE WHERE ${condition}`,
  joins: sql`SELECT l.id, r.id AS other, ${paired.number} AS n FROM FLOWFILE l ${one('', 'LEFT', 'RIGHT', 'FULL')} JOIN FLOWFILE r ON ${joinTest} WHERE ${fc.oneof(one('1 = 1'), joinTest)}`,
  subqueries: fc.oneof(
    sql`SELECT id FROM FLOWFILE l WHERE ${one('', 'NOT')} EXISTS (SELECT 1 FROM FLOWFILE r WHERE ${joinTest})`,
    sql`SELECT id, (SELECT ${one('COUNT(*)', 'SUM(r.a)')} FROM FLOWFILE r WHERE ${joinTest}) FROM FLOWFILE l`,
    sql`SELECT id FROM FLOWFILE WHERE ${number} ${one('', 'NOT')} IN (SELECT ${number} FROM FLOWFILE WHERE ${condition})`,
    sql`SELECT id FROM FLOWFILE l WHERE (a, b) ${one('', 'NOT')} IN (SELECT r.b, r.a FROM FLOWFILE r WHERE ${joinTest})`,
    sql`WITH t AS (${side}) SELECT * FROM t WHERE n ${comparison} (SELECT MAX(n) - 1 FROM t)`,
  ),
  sets: sql`${side} ${one('UNION', 'UNION ALL', 'INTERSECT', 'EXCEPT')} ${side}`,
  windows: fc.oneof(
    sql`SELECT id, ${one('SUM(a)', 'COUNT(*)', 'MIN(s)', 'FIRST_VALUE(a)', 'LAST_VALUE(b)', 'NTH_VALUE(a, 2)', 'LAG(a)', 'LEAD(s, 2)', 'ROW_NUMBER()')} OVER (${one('', 'PARTITION BY s')} ORDER BY id ${direction} ${frame}) FROM FLOWFILE`,
    sql`SELECT id, ${one('SUM(a)', 'COUNT(b)', 'RANK()', 'DENSE_RANK()')} OVER (${one('', 'PARTITION BY s')} ORDER BY b ${direction} ${frame}) FROM FLOWFILE`,
  ),
};

const small = fc.option(fc.integer({ min: -2, max: 4 }), { freq: 5 });
const row = fc.record({ a: small, b: small, s: fc.option(one('a', 'Ab', 'ab', 'aba', ' a ', ''), { freq: 5 }) });

test.each(Object.entries(QUERIES))('%s give what SQLite gives', async (kind, query) => {
  const records = [{ a: 1, b: 2, s: 'a' }, ...fc.sample(row, { seed, numRuns: 24 })].map((values, id) => ({
    id,
    ...values,
  }));
  const database = new DatabaseSync(':memory:');
  database.exec('PRAGMA case_sensitive_like = ON; CREATE TABLE FLOWFILE (id INTEGER, a INTEGER, b INTEGER, s TEXT)');
  for (const { id, a, b, s } of records) database.prepare('INSERT INTO FLOWFILE VALUES (?, ?, ?, ?)').run(id, a, b, s);

  const queries = fc.sample(query, { seed, numRuns: 120 });
  const { ports } = await runQueries(Object.fromEntries(queries.map((each, index) => [`q${index}`, each])), records);
  expect(ports['1.failure']?.[0]?.attributes['headrace.failure']).toBeUndefined();
  const spelled = (rows: unknown[]) => (kind === 'sorts' ? rows : rows.map((each) => JSON.stringify(each)).sort());
  for (const [index, each] of queries.entries()) {
    const statement = database.prepare(each);
    statement.setReturnArrays(true);
    expect(spelled(valuesOf(ports[`1.q${index}`]![0]!.content)), each).toEqual(spelled(statement.all()));
  }
  database.close();
});

test('a damaged query is parsed, or refused with its place', () => {
  const damaged = fc
    .tuple(
      fc.oneof(...Object.values(QUERIES)),
      fc.nat(),
      fc.nat(8),
      one('', '(', ')', "'", '"', ',', ' AS ', '/*', '.', '\n?'),
    )
    .map(
      ([query, at, cut, patch]) => query.slice(0, at % query.length) + patch + query.slice((at % query.length) + cut),
    );
  let refused = 0;
  for (const query of fc.sample(damaged, { seed, numRuns: 1500 })) {
    try {
      compileStatement(query);
    } catch (error) {
      expect(String(error), query).toMatch(/^SyntaxError: .* at line \d+, column \d+\.$/s);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(500);
});
