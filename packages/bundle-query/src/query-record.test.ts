import { doubleToString } from '@headrace/java-compat';
import { runChain } from '@headrace/testing';
import { describe, expect, test } from 'vitest';
import { Run } from './operators/run.ts';
import { answer, JSON_SERVICES, many, READ_AND_WRITE, runQueries, valuesOf } from '../test/runs.ts';

const CSV = { reader: { type: 'CSVReader' } };
const parts = [
  { id: 1, kind: 'fixing', qty: 12, tags: ['x', 'y'], ship: { city: 'Oakton' }, lines: [{ sku: 'A', n: 2 }] },
  { id: 2, kind: 'door', qty: 3, tags: [], ship: { city: 'Elmford' }, lines: [] },
  { id: 3, kind: 'fixing', qty: null, tags: null, ship: null, lines: null },
];

describe('where NiFi changes a value', () => {
  test.each([
    ['SELECT a * a AS square FROM FLOWFILE', '[{"a":100000}]', '[{"square":10000000000}]'],
    ['SELECT SUM(a) AS total FROM FLOWFILE', '[{"a":2000000000},{"a":2000000000}]', '[{"total":4000000000}]'],
    ['SELECT a + a AS twice FROM FLOWFILE', '[{"a":9223372036854775807}]', '[{"twice":18446744073709551614}]'],
    ["SELECT CASE WHEN a > 5 THEN 'plenty' ELSE 'low' END AS level FROM FLOWFILE", '[{"a":1}]', '[{"level":"low"}]'],
    ['SELECT CAST(i AS INTEGER) AS i FROM FLOWFILE', '[{"i":"042"}]', '[{"i":42}]'],
    ["SELECT MAP['k', a] AS m, COLLECT(a) AS c FROM FLOWFILE GROUP BY a", '[{"a":7}]', '[{"m":{"k":7},"c":[7]}]'],
  ])('%s', async (sql, input, expected) => expect(await answer(sql, input)).toBe(expected));

  test('a code stays text, and compares as a number', async () => {
    const csv = 'zip\n00501\n10001\n';
    expect(await answer('SELECT zip FROM FLOWFILE WHERE zip = 501', csv, CSV)).toBe('[{"zip":"00501"}]');
    expect(await answer('SELECT zip FROM FLOWFILE WHERE zip > 9999 AND zip IN (10001, 2)', csv, CSV)).toBe(
      '[{"zip":"10001"}]',
    );
    expect(await answer('SELECT zip FROM FLOWFILE JOIN (VALUES 501) v (n) ON n = zip', csv, CSV)).toBe(
      '[{"zip":"00501"}]',
    );
  });

  test('sums and products of prices keep their cents', async () => {
    const csv = `price\n${many(() => '1234.57').join('\n')}\n0.01\n`;
    const content = await answer(
      'SELECT SUM(price), MAX(price * 999), MIN(price + 100000 - 100000) FROM FLOWFILE',
      csv,
      CSV,
    );
    expect(valuesOf(content)).toEqual([[24_691_400.01, 1_233_335.43, 0.01]]);
  });

  test('a float takes no digits from the numbers beside it', async () => {
    const sql = 'SELECT price * 1.1, price = 19.99, COALESCE(id, price) FROM FLOWFILE';
    expect(valuesOf(await answer(sql, 'id,price\n123456789,19.99\n', CSV))).toEqual([[21.989, true, 123_456_789]]);
  });

  test('a value that comes late widens the schema of the whole result', async () => {
    const writer = { type: 'JsonRecordSetWriter', properties: { 'Schema Write Strategy': 'full-schema-attribute' } };
    const { ports } = await runQueries(
      { out: 'SELECT a * a AS square FROM FLOWFILE' },
      many((a) => ({ a: a * 5 })),
      { writer },
    );
    const { content, attributes } = ports['1.out']![0]!;
    expect(attributes['avro.schema']).toContain('"long"');
    expect(valuesOf(content)).toEqual(many((a) => [25 * a * a]));
  });
});

test.each([
  [
    'SELECT id, t FROM FLOWFILE LEFT JOIN UNNEST(tags) AS t ON TRUE',
    [
      [1, 'x'],
      [1, 'y'],
      [2, null],
      [3, null],
    ],
  ],
  ['SELECT id, l.sku, l.n FROM FLOWFILE, UNNEST(lines) AS l', [[1, 'A', 2]]],
  [
    'SELECT f.ship.city, lines[1].sku FROM FLOWFILE f',
    [
      ['Oakton', 'A'],
      ['Elmford', null],
      [null, null],
    ],
  ],
  [
    'SELECT kind, GROUPING(kind), SUM(qty) FROM FLOWFILE GROUP BY ROLLUP (kind)',
    [
      ['fixing', 0, 12],
      ['door', 0, 3],
      [null, 1, 15],
    ],
  ],
  ['SELECT COUNT(*) FROM (SELECT 1 FROM FLOWFILE GROUP BY CUBE (kind, id))', [[9]]],
  ['SELECT UPPER(kind) AS k, COUNT(*) AS n FROM FLOWFILE GROUP BY k HAVING n > 1', [['FIXING', 2]]],
  ['SELECT id FROM FLOWFILE QUALIFY ROW_NUMBER() OVER (PARTITION BY kind ORDER BY id DESC) = 1', [[3], [2]]],
  ['SELECT LAST_VALUE(qty) IGNORE NULLS OVER (ORDER BY id) FROM FLOWFILE', [[12], [3], [3]]],
  [
    'SELECT id, top FROM FLOWFILE a, LATERAL (SELECT MAX(id) AS top FROM FLOWFILE WHERE kind = a.kind)',
    [
      [1, 3],
      [2, 2],
      [3, 3],
    ],
  ],
  [
    'SELECT * FROM (VALUES (1, 2)) a (id, x) NATURAL FULL JOIN (VALUES (3, 4)) b (id, y)',
    [
      [1, 2, null],
      [3, null, 4],
    ],
  ],
  [
    'WITH RECURSIVE n (i) AS (VALUES 1 UNION ALL SELECT id FROM n, FLOWFILE WHERE id = i + 1) SELECT * FROM n',
    [[1], [2], [3]],
  ],
  ["SELECT kind FROM FLOWFILE EXCEPT ALL VALUES 'fixing'", [['door'], ['fixing']]],
  ['SELECT VAR_POP(id * 1e0 + 1e12), STDDEV_SAMP(id * 1e0) FROM FLOWFILE', [[2 / 3, 1]]],
  [
    "VALUES (TIMESTAMPDIFF(MONTH, DATE '2024-01-31', DATE '2024-03-30'), CAST(FLOOR(DATE '2024-01-31' TO WEEK) AS VARCHAR))",
    [[1, '2024-01-28']],
  ],
  ["VALUES CAST(CAST('09.03.2024' AS DATE FORMAT 'DD.MM.YYYY') AS VARCHAR)", [['2024-03-09']]],
  ["SELECT CASE WHEN id > 9 THEN 1 / 0 END, 'x'');' FROM FLOWFILE LIMIT 1;", [[null, "x');"]]],
  [`VALUES '${'a'.repeat(300)}' LIKE '%a%a%a%a%a%a%a%a%a%a%b'`, [[false]]],
])('%s', async (sql, expected) => expect(valuesOf(await answer(sql, parts))).toEqual(expected));

describe('over many batches', () => {
  const records = many((id) => ({ id, name: `n${(id * 7919) % 20_000}`, group: id % 3 }));

  test('each kind of operator sees every record', async () => {
    const { ports } = await runQueries(
      {
        top: 'SELECT name FROM FLOWFILE ORDER BY name DESC LIMIT 2 OFFSET 1',
        page: 'SELECT id FROM FLOWFILE LIMIT 2 OFFSET 15000',
        groups: 'SELECT COUNT(DISTINCT name), MIN(id) FROM FLOWFILE GROUP BY "group"',
        joined: 'SELECT COUNT(*), MAX(b.name) FROM FLOWFILE a, FLOWFILE b WHERE b.id = a.id + 1',
        lonely: 'SELECT id FROM FLOWFILE a WHERE NOT EXISTS (SELECT 1 FROM FLOWFILE b WHERE b.id = a.id + 1)',
        running: 'SELECT MAX(total) FROM (SELECT SUM(id) OVER (ORDER BY name) AS total FROM FLOWFILE)',
        sorted: 'SELECT name FROM FLOWFILE ORDER BY name',
      },
      records,
    );
    const at = (name: string) => valuesOf(ports[`1.${name}`]![0]!.content);
    expect(at('top')).toEqual([['n9998'], ['n9997']]);
    expect(at('page')).toEqual([[15_000], [15_001]]);
    expect(at('groups')).toEqual([
      [6667, 0],
      [6667, 1],
      [6666, 2],
    ]);
    expect(at('joined')).toEqual([[19_999, 'n9999']]);
    expect(at('lonely')).toEqual([[19_999]]);
    expect(at('running')).toEqual([[199_990_000]]);
    expect(at('sorted').flat()).toEqual(records.map(({ name }) => name).sort());
  });

  test('a field that appears only in the last record is a column', async () => {
    const input = [...records, { id: -1, late: true }];
    expect(await answer('SELECT id FROM FLOWFILE WHERE late', input)).toBe('[{"id":-1}]');
    expect(await answer('SELECT id FROM FLOWFILE WHERE id IN (SELECT id FROM FLOWFILE WHERE late)', input)).toBe(
      '[{"id":-1}]',
    );
  });

  test.each([
    ['SELECT name FROM FLOWFILE WHERE id = 19999', '2.out', '[{"name":"N12081"}]'],
    ['SELECT name FROM FLOWFILE WHERE id = (SELECT MAX(id) FROM FLOWFILE)', '2.out', '[{"name":"N12081"}]'],
    ['SELECT 1 / (id - 19999) FROM FLOWFILE', '2.failure', expect.stringContaining('"N12081"')],
  ])('it reads what the step before has made: %s', async (out, port, expected) => {
    const fields = [
      { name: 'id', type: 'int' },
      { name: 'name', type: 'string' },
    ];
    const schema = {
      'Schema Access Strategy': 'schema-text-property',
      'Schema Text': JSON.stringify({ type: 'record', name: 'r', fields }),
    };
    const { ports } = await runChain({
      steps: [
        {
          type: 'UpdateRecord',
          properties: { ...READ_AND_WRITE, '/name': '${field.value:toUpper()}' },
          next: 'success',
        },
        { type: 'QueryRecord', properties: { ...READ_AND_WRITE, out }, drop: ['original'] },
      ],
      services: { ...JSON_SERVICES, reader: { type: 'JsonTreeReader', properties: schema } },
      inputs: [JSON.stringify(records.map(({ id, name }) => ({ id, name })))],
    });
    expect(ports[port]![0]!.content).toEqual(expected);
  });
});

describe('faults', () => {
  test.each([
    ['SELECT id,\n  FROM FLOWFILE', 'Expected a value but found "FROM" at line 2, column 3.'],
    ["SELECT 'open FROM FLOWFILE", 'A quote is never closed at line 1, column 8.'],
    ['DELETE FROM FLOWFILE', 'Expected SELECT but found "DELETE" at line 1, column 1.'],
    [`SELECT ${'('.repeat(9000)}1`, 'nested too deeply'],
    ['SELECT * FROM FLOWFILE PIVOT (SUM(a) FOR b IN (1))', 'PIVOT is not supported'],
  ])('validation says what is wrong and where: %#', (sql, message) =>
    expect(answer(sql, parts)).rejects.toThrow(message),
  );

  test.each([
    ['SELECT kindd FROM FLOWFILE', /no column "kindd". Did you mean "kind"/],
    ['SELECT CONCAT(kind, id) FROM FLOWFILE', /no function CONCAT\. Use a \|\| b/],
    ['SELECT id FROM FLOWFILE WHERE kind > 1', /"fixing" is not a number/],
    ['SELECT id, COUNT(*) FROM FLOWFILE', /"id" must be in GROUP BY/],
    ['SELECT id FROM FLOWFILE a, FLOWFILE b', /More than one column is called "id"/],
    ['SELECT CAST(qty * 1000000000 AS INTEGER) FROM FLOWFILE', /12000000000/],
    ['SELECT ${missing} FROM FLOWFILE', /at line 1, column 9/],
    ['WITH RECURSIVE n (i) AS (VALUES 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n', /not come to an end/],
  ])('%s fails its FlowFile, and no other query gives a result', async (bad, message) => {
    const { ports } = await runQueries({ good: 'SELECT * FROM FLOWFILE', bad }, parts);
    expect(Object.keys(ports)).toEqual(['1.failure']);
    expect(ports['1.failure']![0]).toMatchObject({
      content: JSON.stringify(parts),
      attributes: { 'QueryRecord.Route': 'failure', 'headrace.failure': expect.stringMatching(message) },
    });
  });

  test('a query cannot hold more than its share of the heap', () => {
    expect(() => new Run(() => []).hold(2 ** 40)).toThrow(/needs more than \d+ MB/);
  });
});

test('computed numbers are written as Java writes them', async () => {
  const sizes = [
    0,
    0.0009,
    0.001,
    0.0105,
    0.1 + 0.2,
    1,
    9.9999,
    10,
    100.05,
    9_999_999.9999,
    1e7,
    ...many((n) => (n * 7919) / 1e4),
  ];
  const input = sizes.flatMap((x) => [{ x }, { x: -x }]).filter(({ x }) => !Object.is(x, -0));
  expect(await answer('SELECT x * 1e0 AS d, CAST(x AS INTEGER) AS i FROM FLOWFILE', input)).toBe(
    `[${input.map(({ x }) => `{"d":${doubleToString(x)},"i":${Math.trunc(x)}}`).join()}]`,
  );
});

test("NiFi 1's cache-schema is no query", async () => {
  const { ports } = await runQueries({ 'cache-schema': 'true', out: 'VALUES 1' }, parts);
  expect(Object.keys(ports).sort()).toEqual(['1.original', '1.out']);
});
