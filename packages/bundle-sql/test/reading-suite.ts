import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { batchesOf } from '@headrace/records';
import { readAvro } from '@headrace/records/avro';
import { Content } from '@headrace/sdk';
import type { Captured, ChainStep } from '@headrace/testing';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { harness, query, step } from './harness.ts';

const ids = (files: Captured[] = []) =>
  files.map(({ content }) => (JSON.parse(content) as { id: number }[]).map(({ id }) => id));

/** What every database must do. */
export function describeReading(url: () => string) {
  const { run, execute } = harness(url);

  /** Each call is a new run with the state of the last. */
  function resumable(...steps: ChainStep[]) {
    const workDirectory = mkdtempSync(join(tmpdir(), 'headrace-sql-'));
    onTestFinished(() => rmSync(workDirectory, { recursive: true }));
    return async () => (await run({ steps, source: true, workDirectory })).ports[`${steps.length}.success`] ?? [];
  }

  beforeAll(() =>
    execute(
      'CREATE TABLE people (id INTEGER PRIMARY KEY, name VARCHAR(20), score DOUBLE PRECISION)',
      "INSERT INTO people VALUES (1, 'Ann', 1.5), (2, 'Annabel Road', 2), (3, 'Zoë \"Z\"', NULL)",
    ),
  );

  describe('ExecuteSQL', () => {
    test('writes Avro', async () => {
      const properties = {
        'SQL select query': 'SELECT * FROM people WHERE id > ? ORDER BY id',
        'Compression Format': 'DEFLATE',
      };
      const attributes = { 'sql.args.1.type': '4', 'sql.args.1.value': '1' };
      const { ports } = await run({ steps: [step('ExecuteSQL', properties)], inputs: [''], attributes });
      const [file] = ports['1.success']!;
      expect(file!.attributes).toMatchObject({ 'executesql.row.count': '2', 'mime.type': 'application/avro-binary' });
      expect(file!.content).toContain('"name":"people","namespace":"any.data"');
      const reader = await readAvro(Content.from(file!.bytes));
      expect([...batchesOf(reader)].flatMap((batch) => batch.rows())).toEqual([
        [2, 'Annabel Road', 2],
        [3, 'Zoë "Z"', null],
      ]);
    });

    test('divides a result, and keeps an empty one', async () => {
      const sql = 'SELECT id FROM people WHERE id <= ${last} ORDER BY id';
      const inputs = ['3', '2', '0'].map((last) => ({ content: '', attributes: { last } }));
      const { ports } = await run({ steps: [query(sql, { 'Max Rows Per Flow File': '2' })], inputs });
      expect(ids(ports['1.success'])).toEqual([[1, 2], [3], [1, 2], []]);
      expect(ports['1.success']![1]!.attributes).toMatchObject({
        'fragment.index': '1',
        'fragment.count': '2',
        'record.count': '1',
      });
    });

    test('takes SQL from the content, and goes on after a failure', async () => {
      const inputs = [
        'SELECT nothing FROM people',
        'SELECT id, id FROM people',
        'UPDATE people SET id = 9 WHERE id = 8',
      ];
      const { ports } = await run({ steps: [step('ExecuteSQL', { 'Content Output Strategy': 'ORIGINAL' })], inputs });
      expect(ports['1.failure']!.map(({ attributes }) => attributes['executesql.error.message'])).toEqual([
        expect.stringContaining('nothing'),
        'Two columns are named "id". Rename one with AS.',
      ]);
      expect(ports['1.success']).toMatchObject([{ content: inputs[2] }]);
    });

    test('runs queries before and after, and gives no rows for a change', async () => {
      const around = {
        'SQL Pre-Query': 'CREATE TEMPORARY TABLE t (id INT); INSERT INTO t VALUES (7)',
        'SQL Post-Query': 'DELETE FROM t',
      };
      const steps = [query('SELECT id FROM t', around), query('INSERT INTO t VALUES (8)')];
      expect(ids((await run({ steps: [steps[0]!], source: true })).ports['1.success'])).toEqual([[7]]);
      const { ports } = await run({ steps: [{ ...steps[0]!, next: 'success' }, steps[1]!], source: true });
      expect(ports['2.success']).toMatchObject([{ content: '[]', attributes: { 'executesql.row.count': '0' } }]);
    });
  });

  describe('QueryDatabaseTable', () => {
    const reading = (table: string, properties: Record<string, string>) =>
      resumable(step('QueryDatabaseTableRecord', { 'Table Name': table, 'Record Writer': 'json', ...properties }));

    test.each([
      ['BIGINT', '9007199254740992', '9007199254740993'],
      ['VARCHAR(9)', "'10'", "'9'"],
      ['VARCHAR(9)', "'a''b'", "'a''c'"],
      ['FLOAT(7)', '0.1', '0.2'],
      ['TIMESTAMP(6)', "'2024-03-09 10:00:00.000001'", "'2024-03-09 10:00:00.000002'"],
    ])('reads each row once by a %s', async (type, first, second) => {
      await execute(
        'DROP TABLE IF EXISTS marked',
        `CREATE TABLE marked (id INT, mark ${type} NULL)`,
        `INSERT INTO marked VALUES (1, ${first}), (2, NULL)`,
      );
      const next = reading('marked', { 'Maximum-value Columns': 'mark' });
      expect(ids(await next())).toEqual([[1, 2]]);
      expect(await next()).toEqual([]);
      await execute(`INSERT INTO marked VALUES (3, ${second})`);
      expect(ids(await next())).toEqual([[3]]);
      expect(await next()).toEqual([]);
    });

    test('loses no row to Maximum Number of Fragments', async () => {
      await execute(
        'CREATE TABLE tied (id INT, mark INT)',
        'INSERT INTO tied VALUES (1, 9), (2, 1), (3, 2), (4, 2), (5, 2), (6, 3)',
      );
      const limits = { 'Max Rows Per FlowFile': '2', 'Maximum Number of Fragments': '1' };
      const files = await reading('tied', { 'Maximum-value Columns': 'mark', ...limits })();
      expect(
        ids(files)
          .flat()
          .sort((a, b) => a - b),
      ).toEqual([1, 2, 3, 4, 5, 6]);
      expect(files.map(({ attributes }) => attributes['maxvalue.mark'])).toEqual(['2', '2', '9']);
    });

    test('starts at the current values, even of an empty table', async () => {
      await execute('CREATE TABLE fresh (id INT)');
      const properties = { 'Maximum-value Columns': 'id', 'Initial Load Strategy': 'Start at Current Maximum Values' };
      const [fresh, old] = [reading('fresh', properties), reading('people', properties)];
      expect([await fresh(), await old(), await old()]).toEqual([[], [], []]);
      await execute('INSERT INTO fresh VALUES (1)');
      expect(ids(await fresh())).toEqual([[1]]);
    });

    test('reads a custom query from an initial value, as Avro', async () => {
      const next = resumable(
        step('QueryDatabaseTable', {
          'Table Name': 'p',
          'Custom Query': 'SELECT id + 10 AS id FROM people',
          'Maximum-value Columns': 'id',
          'Additional WHERE clause': 'id < 13',
          'initial.maxvalue.id': '11',
        }),
      );
      expect(await next()).toMatchObject([
        { attributes: { tablename: 'p', 'querydbtable.row.count': '1', 'maxvalue.id': '12' } },
      ]);
    });
  });

  describe('GenerateTableFetch', () => {
    const fetch = (properties: Record<string, string>, rest = {}) =>
      step('GenerateTableFetch', { 'Table Name': 'people', 'Partition Size': '2', ...properties }, rest);

    test('pages by count and by value', async () => {
      const statements = async (properties: Record<string, string>) =>
        (await resumable(fetch(properties))()).map(({ content }) => content);
      expect(await statements({ 'Maximum-value Columns': 'id' })).toEqual([
        'SELECT * FROM people WHERE id <= 3 ORDER BY id LIMIT 2',
        'SELECT * FROM people WHERE id <= 3 ORDER BY id LIMIT 2 OFFSET 2',
      ]);
      expect(await statements({ 'Column for Value Partitioning': 'id', 'Columns to Return': 'name' })).toEqual([
        'SELECT name FROM people WHERE 1=1 AND id >= 1 AND id < 3',
        'SELECT name FROM people WHERE id <= 3 AND id >= 3',
      ]);
    });

    test('its pages give each row once', async () => {
      const next = resumable(
        fetch({ 'Maximum-value Columns': 'score' }, { next: 'success' }),
        step('ExecuteSQLRecord', { 'Record Writer': 'json' }),
      );
      expect(
        ids(await next())
          .flat()
          .sort((a, b) => a - b),
      ).toEqual([1, 2, 3]);
      expect(await next()).toEqual([]);
    });

    test('takes a name from an attribute as a name', async () => {
      const attributes = { table: 'people where 1 = 1' };
      const { ports } = await run({ steps: [fetch({ 'Table Name': '${table}' })], inputs: [''], attributes });
      expect(ports['1.failure']![0]!.attributes['generatetablefetch.sql.error']).toContain(attributes.table);
    });
  });

  test('ListDatabaseTables lists each table once', async () => {
    const properties = { 'Table Name Pattern': 'p_op%', 'Include Count': 'true' };
    const next = resumable(step('ListDatabaseTables', properties));
    expect(await next()).toMatchObject([
      { attributes: { 'db.table.name': 'people', 'db.table.count': '3', 'db.table.type': 'TABLE' } },
    ]);
    expect(await next()).toEqual([]);
    const [listing] = await resumable(step('ListDatabaseTables', { ...properties, 'Record Writer': 'json' }))();
    expect(JSON.parse(listing!.content)).toMatchObject([{ tableName: 'people', rowCount: 3 }]);
  });

  describe('lookups', () => {
    const lookup = { 'Table Name': 'people', 'Lookup Key Column': 'id' };

    test.each(['0', '2'])('give records, with a cache of %s', async (size) => {
      const services = {
        find: step('DatabaseRecordLookupService', {
          ...lookup,
          'Lookup Value Columns': 'name, score',
          'Cache Size': size,
        }),
      };
      const properties = {
        'Record Reader': 'readJson',
        'Record Writer': 'json',
        'Lookup Service': 'find',
        'Result RecordPath': '/who',
        key: '/id',
      };
      const inputs = [JSON.stringify([1, 2, 9, 1].map((id) => ({ id })))];
      const { ports } = await run({ steps: [{ type: 'LookupRecord', properties }], services, inputs });
      const ann = { name: 'Ann', score: 1.5 };
      const found = (JSON.parse(ports['1.success']![0]!.content) as { who: unknown }[]).map(({ who }) => who);
      expect(found).toEqual([ann, { name: 'Annabel Road', score: 2 }, null, ann]);
    });

    test('give text', async () => {
      const services = {
        find: step('SimpleDatabaseLookupService', {
          ...lookup,
          'Lookup Key Column': 'name',
          'Lookup Value Column': 'score',
        }),
      };
      const steps = [{ type: 'LookupAttribute', properties: { 'Lookup Service': 'find', score: '${name}' } }];
      const inputs = ['Annabel Road', "x' OR '1' = '1"].map((name) => ({ content: '', attributes: { name } }));
      const { ports } = await run({ steps, services, inputs });
      expect(ports['1.matched']!.map(({ attributes }) => attributes.score)).toEqual(['2.0', 'null']);
    });
  });

  test('MaskWithLookupTable masks, and lets nothing through without its column', async () => {
    const mask = (column: string) =>
      run({
        steps: [step('MaskWithLookupTable', { 'Table Name': 'people', 'Column Name': column, Tag: '<x>' })],
        inputs: ['ANN, planning'],
      });
    expect((await mask('name')).ports['1.success']![0]!.content).toBe('<x>, planning');
    await expect(mask('surname')).rejects.toThrow(/surname/);
  });
}
