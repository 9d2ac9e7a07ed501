import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ChainStep } from '@headrace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { harness, put, query, step } from './harness.ts';

const lines: ChainStep = {
  type: 'SplitText',
  properties: { 'Line Split Count': '1' },
  next: 'splits',
  drop: ['original'],
};
const json = JSON.stringify;
const SINGLY = { 'Support Fragmented Transactions': 'false' };

/** What every database must do. */
export function describeWriting(url: () => string) {
  const { run, execute, rows } = harness(url);
  let tables = 0;
  async function newTable(columns = 'id INTEGER PRIMARY KEY, full_name VARCHAR(40)') {
    const name = `written_${++tables}`;
    await execute(`CREATE TABLE ${name} (${columns})`);
    return name;
  }
  const all = (table: string) => rows(`SELECT * FROM ${table} ORDER BY 1`);

  describe('PutDatabaseRecord', () => {
    test('inserts, updates, upserts, ignores and deletes', async () => {
      const table = await newTable();
      const apply = async (type: string, ...records: [number, string | null][]) => {
        const inputs = [json(records.map(([id, fullName]) => ({ id, fullName, unknown: 1 })))];
        expect(Object.keys((await run({ steps: [put(table, type)], inputs })).ports)).toEqual(['1.success']);
        return (await all(table)).map((row) => row.join('=')).join();
      };
      expect(await apply('INSERT', [1, 'a'], [2, null])).toBe('1=a,2=');
      expect(await apply('UPDATE', [1, 'b'], [9, 'x'])).toBe('1=b,2=');
      expect(await apply('UPSERT', [1, 'c'], [3, 'd'], [3, 'e'])).toBe('1=c,2=,3=e');
      expect(await apply('INSERT_IGNORE', [1, 'x'], [4, 'f'])).toBe('1=c,2=,3=e,4=f');
      expect(await apply('DELETE', [1, 'other'], [2, null], [3, 'e'])).toBe('1=c,4=f');
    });

    test.each([3, 3000])('keeps every value of %i CSV rows exactly', async (count) => {
      const table = await newTable('id INTEGER, code VARCHAR(30), big BIGINT, price DECIMAL(12, 2), note TEXT');
      const notes = ["'); DROP TABLE x; --", 'tab\tline\nback\\slash \\N "q" é😀', '\\.'];
      const row = (id: number) => `${id},007,9007199254740993,19.99,"${notes[id % 3]!.replaceAll('"', '""')}"\r\n`;
      const content = `\ufeffid,code,big,price,note\r\n${Array.from({ length: count }, (_, id) => row(id)).join('')}`;
      const services = { rfc: { type: 'CSVReader', properties: { 'CSV Format': 'rfc-4180' } } };
      const { counters } = await run({
        steps: [put(table, 'INSERT', { 'Record Reader': 'rfc' })],
        services,
        inputs: [content],
        failOn: ['failure'],
      });
      expect(counters['INSERT updates performed']).toBe(count);
      expect(await rows(`SELECT id, code, big - 9007199254740990, price, note FROM ${table} ORDER BY id`)).toEqual(
        Array.from({ length: count }, (_, id) => [id, '007', 3, '19.99', notes[id % 3]]),
      );
    });

    test('starts over when a late record widens the schema', async () => {
      const table = await newTable('id INTEGER, code VARCHAR(30)');
      const content = `id,code\n${Array.from({ length: 30_000 }, (_, id) => `${id},${id}\n`).join('')}-1,text\n`;
      await run({ steps: [put(table, 'INSERT', { 'Record Reader': 'readCsv' })], inputs: [content] });
      expect(await rows(`SELECT COUNT(*), MAX(code) FROM ${table}`)).toEqual([[30_001, 'text']]);
    });

    test('fails only the FlowFile with a rejected row, and all of that', async () => {
      const table = await newTable();
      const bad = json([{ id: 5 }, { id: 1 }]);
      const { ports } = await run({ steps: [lines, put(table)], inputs: [`{"id":1}\n${bad}\n{"id":\n{"id":2}`] });
      expect(ports['2.failure']!.map(({ content }) => content)).toEqual([bad, '{"id":']);
      expect(ports['2.failure']![0]!.attributes['putdatabaserecord.error']).toMatch(/unique|duplicate/i);
      expect(await rows(`SELECT id FROM ${table} ORDER BY 1`)).toEqual([[1], [2]]);
    });

    test.each([
      ['INSERT', {}, '{"id":1.5}', 'Record 1, column "id": 1.5 is not a whole number'],
      ['INSERT', {}, '{"id":"x"}', '"x" is not a value of type'],
      ['INSERT', {}, '{"other":1}', 'None of the fields (other)'],
      [
        'INSERT',
        { 'Unmatched Field Behavior': 'Fail on Unmatched Fields' },
        '{"id":1,"x":1}',
        'Field "x" matches no column',
      ],
      ['UPDATE', { 'Unmatched Column Behavior': 'Ignore Unmatched Columns' }, '{"full_name":"a"}', 'key column "id"'],
      ['INSERT', { 'Table Name': 'x; DROP TABLE y' }, '{"id":1}', 'There is no table "x; DROP TABLE y"'],
    ])('%s with %j refuses %s', async (type, properties, content, message) => {
      const { ports } = await run({ steps: [put(await newTable(), type, properties)], inputs: [content] });
      expect(ports['1.failure']![0]!.attributes['putdatabaserecord.error']).toContain(message);
    });

    test('applies change events in order', async () => {
      const table = await newTable();
      const events = [
        ['c', 1, 'a'],
        ['c', 2, 'b'],
        ['u', 1, 'c'],
        ['d', 2, 'x'],
        ['c', 2, 'd'],
      ];
      const paths = { 'Statement Type Record Path': '/op', 'Data Record Path': '/row', 'Delete Keys': 'id' };
      const inputs = [json(events.map(([op, id, full_name]) => ({ op, row: { id, full_name } })))];
      await run({ steps: [put(table, 'Use Record Path', paths)], inputs });
      expect(await all(table)).toEqual([
        [1, 'c'],
        [2, 'd'],
      ]);
    });

    test('runs SQL from a field, between its own statements', async () => {
      const table = await newTable();
      const properties = {
        'Field Containing SQL': 'sql',
        'Allow Multiple SQL Statements': 'true',
        'Pre-Processing SQL': `INSERT INTO ${table} VALUES (1, 'a\\;b')`,
        'Post-Processing SQL': `DELETE FROM ${table} WHERE id = 2`,
      };
      const inputs = [json({ sql: `INSERT INTO ${table} VALUES (2, 'x'); INSERT INTO ${table} VALUES (3, 'y')` })];
      await run({
        steps: [put(table, 'Use statement.type Attribute', properties)],
        inputs,
        attributes: { 'statement.type': 'SQL' },
      });
      expect(await all(table)).toEqual([
        [1, 'a;b'],
        [3, 'y'],
      ]);
    });
  });

  describe('transactions', () => {
    const failing = step('PutSQL', { 'SQL Statement': 'INSERT INTO nowhere VALUES (1)' });
    const next = { next: 'success' };

    test('a later step sees the writes, and a later failure undoes them', async () => {
      const table = await newTable();
      const { ports } = await run({
        steps: [put(table, 'INSERT', {}, next), query(`SELECT id FROM ${table}`)],
        inputs: ['{"id":1}'],
      });
      expect(ports['2.success']![0]!.content).toBe('[{"id":1}]');
      const steps = [put(table, 'INSERT', {}, next), query('SELECT 1', {}, next), failing];
      await expect(run({ steps, inputs: ['{"id":2}'], failOn: ['failure'] })).rejects.toThrow(/nowhere/);
      expect(await all(table)).toEqual([[1, null]]);
    });

    test('auto-commit keeps them', async () => {
      const table = await newTable();
      const steps = [put(table, 'INSERT', { 'Database Session AutoCommit': 'true' }, next), failing];
      await expect(run({ steps, inputs: ['{"id":1}'], failOn: ['failure'] })).rejects.toThrow(/nowhere/);
      expect(await all(table)).toEqual([[1, null]]);
    });

    test('a later HTTP call sees them', async () => {
      const table = await newTable();
      const other = harness(() => `${url()}&${url().includes('sqlite') ? 'cache=private' : 'tcpKeepAlive=true'}`);
      const server = createServer(
        (_, response) => void other.rows(`SELECT id FROM ${table}`).then((seen) => response.end(json(seen))),
      );
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void server.close());
      const call = {
        type: 'InvokeHTTP',
        properties: { 'HTTP URL': `http://127.0.0.1:${(server.address() as AddressInfo).port}` },
      };
      const { ports } = await run({ steps: [put(table, 'INSERT', {}, next), call], inputs: ['{"id":1}'] });
      expect(ports['2.Response']![0]!.content).toBe('[[1]]');
    });

    test('Rollback On Failure undoes the whole batch', async () => {
      const table = await newTable();
      const steps = [lines, put(table, 'INSERT', { 'Rollback On Failure': 'true' })];
      await expect(run({ steps, inputs: ['{"id":1}\n{"id":1}'] })).rejects.toThrow(/unique|duplicate/i);
      expect(await all(table)).toEqual([]);
    });
  });

  describe('PutSQL', () => {
    const inserts = (table: string, ...ids: number[]) =>
      ids.map((id) => `INSERT INTO ${table} (id) VALUES (${id})`).join('\n');

    test('fails only the rejected statement, also around DDL', async () => {
      const table = await newTable();
      const content = `${inserts(table, 1)}\nCREATE TABLE ${table}_b (a INT)\n${inserts(table, 2, 1, 3)}`;
      const { ports } = await run({ steps: [lines, step('PutSQL', SINGLY)], inputs: [content] });
      expect(ports['2.failure']).toMatchObject([{ content: inserts(table, 1), attributes: { 'fragment.index': '4' } }]);
      expect(ports['2.success']).toHaveLength(4);
      expect(await rows(`SELECT COUNT(*) FROM ${table}`)).toEqual([[3]]);
    });

    test('writes a split whole or not at all', async () => {
      const table = await newTable();
      const { ports } = await run({
        steps: [lines, step('PutSQL')],
        inputs: [inserts(table, 1, 2), inserts(table, 3, 1, 4)],
      });
      expect([ports['2.success']!.length, ports['2.failure']!.length]).toEqual([2, 3]);
      expect(await rows(`SELECT id FROM ${table} ORDER BY 1`)).toEqual([[1], [2]]);
    });

    test('orders fragments, and parks a split that stays incomplete', async () => {
      const table = await newTable();
      const piece = (id: string, index: number, content: string) => ({
        content,
        attributes: { 'fragment.identifier': id, 'fragment.index': String(index), 'fragment.count': '2' },
      });
      const inputs = [
        piece('a', 1, `UPDATE ${table} SET full_name = 'x'`),
        piece('b', 0, inserts(table, 2)),
        piece('a', 0, inserts(table, 1)),
      ];
      const { parked } = await run({ steps: [step('PutSQL', {}, { drop: ['failure'] })], inputs });
      expect(parked).toMatchObject([{ reason: expect.stringContaining('1 of 2 fragments') as unknown }]);
      expect(await all(table)).toEqual([[1, 'x']]);
    });

    test('binds arguments', async () => {
      const table = await newTable('a BIGINT, b TEXT, c DATE, d DECIMAL(6, 2), e INTEGER');
      const given = [['-5', '5'], ['12', "it's ?"], ['91', '09.03.2024', 'dd.MM.yyyy'], ['3', '1.25'], ['4']];
      const attributes = Object.fromEntries(
        given.flatMap((parts, index) =>
          parts.map((text, at) => [`sql.args.${index + 1}.${['type', 'value', 'format'][at]}`, text]),
        ),
      );
      const content = `\ufeffINSERT INTO ${table} VALUES (?, ?, ?, ?, ?) -- why?`;
      const inputs = [content, { content, attributes: { 'sql.args.1.value': 'five' } }];
      const { ports } = await run({ steps: [step('PutSQL')], inputs, attributes });
      expect(await rows(`SELECT a, b, d, e FROM ${table} WHERE c = '2024-03-09'`)).toEqual([
        [5, "it's ?", '1.25', null],
      ]);
      expect(ports['1.failure']![0]!.attributes['error.message']).toBe(
        'sql.args.1.value is "five", which is not a value of type BIGINT.',
      );
    });

    test('obtains generated keys', async () => {
      const table = await newTable(`id ${url().includes('sqlite') ? 'INTEGER' : 'SERIAL'} PRIMARY KEY, a INT`);
      const inputs = [1, 2].map((a) => `INSERT INTO ${table} (a) VALUES (${a});`);
      const { ports } = await run({ steps: [step('PutSQL', { 'Obtain Generated Keys': 'true' })], inputs });
      expect(ports['1.success']!.map(({ attributes }) => attributes['sql.generated.key'])).toEqual(['1', '2']);
    });
  });

  test('ConvertJSONToSQL feeds PutSQL', async () => {
    const table = await newTable();
    const convert = (type: string, records: object[]) =>
      run({
        steps: [
          step('ConvertJSONToSQL', { 'Statement Type': type, 'Table Name': table }, { next: 'sql' }),
          step('PutSQL'),
        ],
        inputs: [json(records)],
      });
    const { ports } = await convert('INSERT', [{ id: 1, fullName: "O'Neil" }, { id: 2, fullName: null }, { id: 3 }]);
    expect(ports['2.success']![0]).toMatchObject({
      content: `INSERT INTO ${table} (id, full_name) VALUES (?, ?)`,
      attributes: { 'sql.args.2.type': '12', 'sql.args.2.value': "O'Neil", 'sql.table': table, 'fragment.count': '3' },
    });
    await convert('UPDATE', [{ id: 3, full_name: 'c' }]);
    await convert('DELETE', [{ id: 2, full_name: null }]);
    expect(await all(table)).toEqual([
      [1, "O'Neil"],
      [3, 'c'],
    ]);
  });

  test('UpdateDatabaseTable creates a table and adds columns, whatever their names', async () => {
    const properties = {
      'Record Reader': 'readJson',
      'Table Name': 'grown',
      'Create Table Strategy': 'Create If Not Exists',
      'Primary Key Fields': 'id',
    };
    const steps = [lines, step('UpdateDatabaseTable', properties, { next: 'success' }), put('grown', 'UPSERT')];
    const records = [
      { id: 1, first_name: 'a' },
      { id: 1, first_name: 'b', 'order"); --': 2.5 },
    ];
    await run({ steps, inputs: records.map((record) => json(record)), failOn: ['failure'] });
    expect(await all('grown')).toEqual([[1, 'b', 2.5]]);

    const renaming = step('UpdateDatabaseTable', {
      ...properties,
      'Update Field Names': 'true',
      'Record Writer': 'json',
    });
    const { ports } = await run({ steps: [renaming], inputs: ['{"ID":2,"First_Name":"c"}'] });
    expect(ports['1.success']).toMatchObject([
      { content: '[{"id":2,"firstname":"c"}]', attributes: { 'output.table': 'grown' } },
    ]);
  });

  test('DatabaseRecordSink inserts for PutRecord', async () => {
    const table = await newTable();
    const services = { sink: step('DatabaseRecordSink', { 'Table Name': table }) };
    const steps = [
      { type: 'PutRecord', properties: { 'Record Reader': 'readJson', 'Record Destination Service': 'sink' } },
    ];
    const { ports } = await run({ steps, services, inputs: ['{"id":1,"fullName":"a"}', '[{"id":2},{"id":1}]'] });
    expect(ports['1.failure']).toHaveLength(1);
    expect(await all(table)).toEqual([[1, 'a']]);
  });
}
