import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMariaDb, type MariaDb } from '../../../test/servers/mariadb.ts';
import { startMySql } from '../../../test/servers/mysql.ts';
import { harness, put, query, step } from './harness.ts';
import { describeReading } from './reading-suite.ts';
import { describeWriting } from './writing-suite.ts';

describe.each([
  ['MariaDB', startMariaDb],
  ['MySQL', startMySql],
])('%s', (product, start) => {
  let server: MariaDb;
  beforeAll(async () => void (server = await start()));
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

  test('JSON is written, replaced and read', async () => {
    await execute('CREATE TABLE documents (id INT PRIMARY KEY, body JSON)');
    const inputs = ['{"id":1,"body":[1]}', '{"id":1,"body":{"k":"é😀"}}'];
    await run({ steps: [put('documents', 'UPSERT')], inputs, failOn: ['failure'] });
    const found = await rows('SELECT body FROM documents');
    expect(found.map(([body]) => JSON.parse(body as string) as unknown)).toEqual([{ k: 'é😀' }]);
  });

  test.each([['POINT', 'POINT(1, 2)'], ...(product === 'MySQL' ? [['VECTOR', "STRING_TO_VECTOR('[1.5, 2]')"]] : [])])(
    'a %s is read and written as its bytes',
    async (type, value) => {
      const table = `with_${type.toLowerCase()}`;
      await execute(`CREATE TABLE ${table} (v ${type})`, `INSERT INTO ${table} VALUES (${value})`);
      const select = query(`SELECT v FROM ${table}`, {}, { next: 'success' });
      await run({ steps: [select, put(table)], source: true, failOn: ['failure'] });
      expect(await rows(`SELECT count(*) FROM ${table} WHERE HEX(v) = HEX(${value})`)).toEqual([[2]]);
    },
  );

  test("a variable or a cast can be compared with a column of the database's collation", async () => {
    const other = harness(() => `${url().replace('/test', '/other')}&createDatabaseIfNotExist=true`);
    await execute('CREATE DATABASE other COLLATE utf8mb4_unicode_520_ci');
    await other.execute('CREATE TABLE words (word TEXT)', "INSERT INTO words VALUES ('1')");
    expect(
      await other.rows('SELECT word FROM words, (SELECT @one := CAST(1 AS CHAR) AS one) o WHERE word = one'),
    ).toEqual([['1']]);
  });

  test('a statement that ends early without an error still fails by Max Wait Time', async () => {
    const { ports } = await run({ steps: [query('SELECT SLEEP(20)', { 'Max Wait Time': '1 sec' })], inputs: [''] });
    expect(ports['1.failure']?.[0]?.attributes['headrace.failure']).toContain('took longer than 1 s');
  });

  test.runIf(product === 'MySQL')('a password goes over TLS, or under a key that the URL allows to fetch', async () => {
    // The server asks for the password itself only at each user's first login.
    await execute(
      ...['secure', 'plain'].flatMap((user) => [
        `CREATE USER ${user} IDENTIFIED BY 'sesame'`,
        `GRANT SELECT ON test.* TO ${user}`,
      ]),
    );
    const tlsOf = (options: string): Promise<unknown[][]> =>
      harness(() => `${server.jdbcUrl}?password=sesame&${options}`).rows("SHOW STATUS LIKE 'Ssl_version'");
    expect(await tlsOf('user=secure')).toEqual([['Ssl_version', expect.stringContaining('TLS')]]);
    await expect(tlsOf('user=plain&useSSL=false')).rejects.toThrow('allowPublicKeyRetrieval=true');
    expect(await tlsOf('user=plain&useSSL=false&allowPublicKeyRetrieval=true')).toEqual([['Ssl_version', '']]);
  });
});
