import { expect, onTestFinished, test } from 'vitest';
import { startKafka } from '../../../test/servers/kafka.ts';
import { startMariaDb } from '../../../test/servers/mariadb.ts';
import { startMySql } from '../../../test/servers/mysql.ts';
import { startPostgres } from '../../../test/servers/postgres.ts';
import { connection, consume, publish } from '../../bundle-kafka/test/steps.ts';
import { runChain } from '../src/index.ts';
import { dryRunChain, sqlChain } from './kit.ts';

const WRITES_TO_MYISAM = [
  'CREATE TABLE t (n int) ENGINE = MyISAM',
  'CREATE FUNCTION f() RETURNS int BEGIN INSERT INTO t VALUES (1); RETURN 1; END',
];

// None of these writes would be undone by a rollback.
test.each([
  [
    'PostgreSQL',
    startPostgres,
    [
      'CREATE SEQUENCE s MINVALUE 0',
      'CREATE VIEW t AS SELECT 1 AS n FROM s WHERE is_called',
      "CREATE FUNCTION f() RETURNS bigint LANGUAGE sql AS $$ SELECT nextval('s') $$",
    ],
  ],
  ['MariaDB', startMariaDb, WRITES_TO_MYISAM],
  ['MySQL', startMySql, WRITES_TO_MYISAM],
])('%s refuses a write that hides in a query', async (_, start, setup) => {
  const server = await start();
  onTestFinished(() => server.stop());
  const chain = sqlChain(`${server.jdbcUrl}?user=${server.user}`);
  expect((await runChain({ ...chain, inputs: setup })).ports['1.failure']).toBeUndefined();
  const inputs = ['SELECT f() AS f', 'SELECT count(*) AS n FROM t'];
  expect((await dryRunChain(chain, { inputs })).ports).toEqual({
    '1.failure': [inputs[0]],
    '1.success': ['[{"n":0}]'],
  });
  expect((await runChain({ ...chain, inputs })).ports['1.success'][1].content).toBe('[{"n":1}]');
});

test("Kafka's messages are still there for the real group", async () => {
  const kafka = await startKafka();
  onTestFinished(() => kafka.stop());
  const services = { kafka: connection(kafka.address) };
  await runChain({ services, steps: [publish('orders')], inputs: ['a', 'b'] });
  const chain = { services, source: true, steps: [consume('orders')] };
  expect((await dryRunChain(chain)).ports['1.success'].sort()).toEqual(['a', 'b']);
  expect((await runChain(chain)).ports['1.success']).toHaveLength(2);
});
