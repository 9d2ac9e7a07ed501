import { afterAll, beforeAll, expect, test } from 'vitest';
import { startMariaDb, type MariaDb } from '../../../test/servers/mariadb.ts';
import { harness, put, query, step } from './harness.ts';
import { describeReading } from './reading-suite.ts';
import { describeWriting } from './writing-suite.ts';

let server: MariaDb;
beforeAll(async () => void (server = await startMariaDb()));
afterAll(() => server.stop());

const url = () => `${server.jdbcUrl}?user=root`;
const { run, execute, rows } = harness(url);

describeWriting(url);
describeReading(url);

test("its own types go in and come out, through MySQL's URL", async () => {
  const mysql = harness(
    () =>
      `jdbc:mysql://127.0.0.1:${server.port}/test?user=root&serverTimezone=CET&useUnicode=true&characterEncoding=UTF-8`,
  );
  await execute(
    'CREATE TABLE typed (u BIGINT UNSIGNED, n DECIMAL(30, 9), t DATETIME(6), d TIME, f BOOLEAN, b VARBINARY(9), y YEAR)',
  );
  const record = {
    u: '18446744073709551615',
    n: '12345678901234567890.123456789',
    t: '2024-03-09 14:05:06.123456',
    d: '100:00:00',
    f: 'true',
    b: 'é',
    y: 2024,
  };
  await mysql.run({ steps: [put('typed')], inputs: [JSON.stringify(record)], failOn: ['failure'] });
  const changed = { t: '2024-03-09T14:05:06.123456', f: true, b: [-61, -87], y: '1704067200000' };
  expect(await mysql.rows('SELECT * FROM typed')).toEqual([Object.values({ ...record, ...changed })]);
});

test('text that is too long is not shortened', async () => {
  await execute('CREATE TABLE narrow (id INT PRIMARY KEY, a VARCHAR(2))');
  const { ports } = await run({ steps: [put('narrow', 'INSERT_IGNORE')], inputs: ['{"id":1,"a":"abc"}'] });
  expect(ports['1.failure']![0]!.attributes['putdatabaserecord.error']).toContain('too long');
});

test('a table without transactions gets no row twice', async () => {
  await execute('CREATE TABLE plain (id INT) ENGINE = MyISAM');
  const split = { type: 'SplitText', properties: { 'Line Split Count': '1' }, next: 'splits' };
  const inputs = ['INSERT INTO plain VALUES (1)\nINSERT INTO nowhere VALUES (1)'];
  await run({ steps: [split, step('PutSQL', { 'Support Fragmented Transactions': 'false' })], inputs });
  expect(await rows('SELECT id FROM plain')).toEqual([[1]]);
});

test('each result of a procedure is a FlowFile', async () => {
  await execute('CREATE PROCEDURE twice() BEGIN SELECT 1 AS a; SELECT 2 AS b; END');
  const { ports } = await run({ steps: [query('CALL twice()')], source: true });
  expect(
    ports['1.success']!.map(({ content, attributes }) => attributes['executesql.resultset.index'] + content),
  ).toEqual(['0[{"a":1}]', '1[{"b":2}]']);
});
