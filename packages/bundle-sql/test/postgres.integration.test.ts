import { batchesOf, valueText } from '@headrace/records';
import { readAvro } from '@headrace/records/avro';
import { Content } from '@headrace/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeSinkDelivery, describeSourceDelivery } from '../../../test/delivery/index.ts';
import { freePort } from '../../../test/servers/free-port.ts';
import { startPostgres, type Postgres } from '../../../test/servers/postgres.ts';
import { harness, put, query, step } from './harness.ts';
import { describeReading } from './reading-suite.ts';
import { describeWriting } from './writing-suite.ts';

let server: Postgres;
beforeAll(async () => void (server = await startPostgres()));
afterAll(() => server.stop());

const url = () => `${server.jdbcUrl}?user=postgres&reWriteBatchedInserts=true`;
const { run, execute, rows, services } = harness(url);

describeWriting(url);
describeReading(url);

test.each([1, 200])('%i rows of its own types go in and come out', async (count) => {
  const table = `typed${count}`;
  await execute(
    `CREATE TABLE ${table} (u uuid, j jsonb, a text[], n numeric, t timestamp, z timestamptz, d date, b bytea, f boolean, r real)`,
  );
  const record = {
    u: 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11',
    j: { k: [1] },
    a: ['x,"y"\\', null],
    n: '12345678901234567890.123456789',
    t: '2024-03-09 14:05:06.123456',
    z: '2024-03-09T14:05:06+02:00',
    d: 1_709_942_400_000,
    b: '00ff',
    f: 'true',
    r: 0.1,
  };
  const inputs = [JSON.stringify(Array.from({ length: count }, () => record))];
  await run({ steps: [put(table, 'INSERT', { 'Binary String Format': 'Hexadecimal' })], inputs, failOn: ['failure'] });
  const changed = { j: '{"k": [1]}', t: '1709993106123', z: '1709985906000', d: '1709942400000', b: [0, -1], f: true };
  expect((await rows(`SELECT t::text FROM ${table}`))[0]).toEqual([record.t]);
  expect((await rows(`SELECT * FROM ${table}`)).at(count - 1)).toEqual(Object.values({ ...record, ...changed }));
});

test('logical types keep every digit, or fail', async () => {
  const avro = async (sql: string) =>
    (await run({ steps: [step('ExecuteSQL', { 'Use Avro Logical Types': 'true' })], inputs: [sql] })).ports;
  const ports = await avro(
    "SELECT 1.5::numeric(5, 2) a, '2024-03-09 14:05:06.123456'::timestamp b, '2024-03-09'::date c",
  );
  const [batch] = batchesOf(await readAvro(Content.from(ports['1.success']![0]!.bytes)));
  expect(batch!.rows()[0]!.map((value) => valueText(value))).toEqual([
    '1.50',
    '2024-03-09 14:05:06.123456',
    '2024-03-09',
  ]);
  expect((await avro('SELECT 1.5 a'))['1.failure']![0]!.attributes['executesql.error.message']).toContain(
    'Default Decimal Scale',
  );
});

test("a writer's own schema types the times", async () => {
  const schema = {
    type: 'record',
    name: 'r',
    fields: [{ name: 't', type: { type: 'long', logicalType: 'timestamp-micros' } }],
  };
  const properties = {
    'Schema Access Strategy': 'schema-text-property',
    'Schema Text': JSON.stringify(schema),
    'Timestamp Format': 'HH:mm:ss.SSSSSS',
  };
  const steps = [query("SELECT '2024-03-09 14:05:06.123456'::timestamp t")];
  const { ports } = await run({ steps, services: { json: { type: 'JsonRecordSetWriter', properties } }, source: true });
  expect(ports['1.success']![0]!.content).toBe('[{"t":"14:05:06.123456"}]');
});

test('a deferred constraint fails its own FlowFile', async () => {
  await execute('CREATE TABLE deferring (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)');
  const { ports } = await run({ steps: [put('deferring')], inputs: ['{"id":1}', '{"id":1}'] });
  expect(Object.keys(ports)).toEqual(['1.success', '1.failure']);
});

test('a statement that takes too long fails, and the session goes on', async () => {
  const steps = [
    query(
      'SELECT pg_sleep(100)',
      { 'Max Wait Time': '100 ms' },
      { next: 'failure', options: { penaltyDuration: '0 sec' } },
    ),
    query('SELECT 1 AS a'),
  ];
  const { ports } = await run({ steps, inputs: [''] });
  expect(ports['2.success']).toMatchObject([
    { attributes: { 'executesql.error.message': 'The statement took longer than 100 ms.' } },
  ]);
});

test('VACUUM and a procedure that commits run outside the transaction', async () => {
  await execute('CREATE PROCEDURE committing() LANGUAGE plpgsql AS $$ BEGIN COMMIT; END $$');
  const { ports } = await run({ steps: [step('ExecuteSQL')], inputs: ['VACUUM people', 'CALL committing()'] });
  expect(ports['1.success']).toHaveLength(2);
});

test('a lookup of pools picks by attribute, and another login sees the writes', async () => {
  await execute('CREATE TABLE shared (id int)', 'CREATE USER other SUPERUSER');
  const pools = {
    first: services().pool!,
    second: {
      type: 'HikariCPConnectionPool',
      properties: { 'hikaricp-connection-url': server.jdbcUrl, 'hikaricp-username': 'other' },
    },
    pool: { type: 'DBCPConnectionPoolLookup', properties: { main: 'first' } },
  };
  const steps = [
    put('shared', 'INSERT', {}, { next: 'success' }),
    query('SELECT id FROM shared', { 'Database Connection Pooling Service': 'second' }),
  ];
  const inputs = ['main', 'mian'].map((name) => ({ content: '{"id":1}', attributes: { 'database.name': name } }));
  const { ports } = await run({ steps, services: pools, inputs });
  expect(ports['2.success']![0]!.content).toBe('[{"id":1}]');
  expect(ports['1.failure']![0]!.attributes['putdatabaserecord.error']).toContain('No pool is named "mian"');
});

test('a database that is down rolls back, and its password is not shown', async () => {
  const down = `jdbc:postgresql://127.0.0.1:${await freePort()}/shop?password=hunter22`;
  const running = harness(() => down).run({
    steps: [put('t', 'INSERT', {}, { drop: ['failure'] })],
    inputs: ['{"id":1}'],
  });
  await expect(running).rejects.toThrow(/Cannot connect to .*password=\*+/);
});

let tables = 0;
async function messageTable() {
  const table = `messages${++tables}`;
  await execute(`CREATE TABLE ${table} (id serial, message text)`);
  return table;
}

describeSinkDelivery('PutDatabaseRecord', {
  rollsBack: true,
  restart: () => server.restart(),
  async open() {
    const table = await messageTable();
    return {
      step: put(table),
      services: services(),
      contentOf: (message) => JSON.stringify({ message }),
      received: async () => (await rows(`SELECT message FROM ${table}`)).flat() as string[],
    };
  },
});

describeSourceDelivery('QueryDatabaseTableRecord', {
  restart: () => server.restart(),
  async open() {
    const table = await messageTable();
    return {
      step: step('QueryDatabaseTableRecord', {
        'Table Name': table,
        'Maximum-value Columns': 'id',
        'Record Writer': 'json',
      }),
      services: services(),
      send: (messages) =>
        execute(`INSERT INTO ${table} (message) VALUES ${messages.map((message) => `('${message}')`).join()}`),
    };
  },
});
