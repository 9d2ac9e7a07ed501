import { gunzipSync } from 'node:zlib';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { schemaOf as schema } from '../../test/runs.ts';

type Properties = Record<string, string>;
type Service = readonly [type: string, properties?: Properties];

const csv = (properties?: Properties): Service => ['CSVReader', properties];
const json = (properties?: Properties): Service => ['JsonTreeReader', properties];
const toCsv = (properties?: Properties): Service => ['CSVRecordSetWriter', properties];
const toJson = (properties?: Properties): Service => ['JsonRecordSetWriter', properties];

const step = { type: 'ConvertRecord', properties: { 'Record Reader': 'reader', 'Record Writer': 'writer' } };
const servicesOf = (reader: Service, writer: Service) => ({
  reader: { type: reader[0], properties: reader[1] },
  writer: { type: writer[0], properties: writer[1] },
});

async function convert(input: string | Uint8Array, reader = csv(), writer = toJson()) {
  const { ports } = await runChain({ steps: [step], services: servicesOf(reader, writer), inputs: [input] });
  const [failed] = ports['1.failure'] ?? [];
  if (failed) expect(failed.bytes.equals(Buffer.from(input))).toBe(true);
  return { ...ports['1.success']?.[0], error: failed?.attributes['record.error.message'] };
}

describe('where NiFi changes data', () => {
  test.each([
    ['codes', 'zip,code\n00501,007\n10001,010\n', '[{"zip":"00501","code":"007"},{"zip":"10001","code":"010"}]'],
    [
      'long fractions',
      'lat,amount\n48.85836123,1234567.89\n-33.85678401,99999999.99\n',
      '[{"lat":48.85836123,"amount":1234567.89},{"lat":-33.85678401,"amount":9.999999999E7}]',
    ],
    ['trailing zeros, which are no loss', 'version\n1.10\n2.50\n', '[{"version":1.1},{"version":2.5}]'],
    ['backslashes', 'path\nC:\\temp\\new\\bin\n', '[{"path":"C:\\\\temp\\\\new\\\\bin"}]'],
    ['an int beside a float', 'v\n1\n16777217\n0.5\n', '[{"v":1.0},{"v":1.6777217E7},{"v":0.5}]'],
    ['quotes', 'a\n"""quoted"""\n', '[{"a":"\\"quoted\\""}]'],
  ])('CSV keeps %s', async (_, input, expected) => {
    expect((await convert(input)).content).toBe(expected);
  });

  test('JSON keeps every digit', async () => {
    const amounts = '[{"amount":12345678901234567890.123456789},{"amount":0.1}]';
    expect((await convert(amounts, json())).content).toBe(amounts);
    expect((await convert('[{"v":9007199254740993},{"v":0.5}]', json(), toCsv())).content).toBe(
      'v\n9007199254740993\n0.5\n',
    );
  });

  test('a declared int cuts off a fraction, as it asks', async () => {
    expect((await convert('[{"qty":2.9},{"qty":-0.5}]', json(schema({ qty: 'int' })), toCsv())).content).toBe(
      'qty\n2\n0\n',
    );
  });

  const dated = csv({ ...schema({ d: { type: 'int', logicalType: 'date' } }), 'Date Format': 'yyyy-MM-dd' });
  test.each([
    ['surplus cells', 'a,b\n1,2\n3,4,5,6\n', csv(), /Line 3: The row has more values than the 2/],
    ['a repeated name', 'a,b,a\n1,2,3\n', csv(), /two columns named "a"/],
    ['numbers for records', '[1,2,3]', json(), /Only objects can be records/],
    [
      'a day that does not exist',
      '2023-02-30\n',
      dated,
      /Line 1, column "d": "2023-02-30" is a day that does not exist/,
    ],
    ['another encoding', Buffer.from('a\nx\ncafé\n', 'latin1'), csv(), /Line 3: The content is not UTF-8/],
    ['another separator', 'id;name\n1;bolt\n', csv(), /separated by semicolons, so set Value Separator to ";"/],
    ['a title', 'Stock report\nid,name\n1,bolt\n', csv(), /"Stock report", is a single column. If it is a title/],
  ])('%s fails, and is parked if failure is auto-terminated', async (_, input, reader, message) => {
    const { parked } = await runChain({
      steps: [{ ...step, drop: ['failure'] }],
      services: servicesOf(reader, toJson()),
      inputs: [input],
    });
    expect(parked.map(({ reason }) => reason)).toEqual([expect.stringMatching(message)]);
  });
});

describe('malformed input', () => {
  test.each([
    ['id\n1\n"2\n', csv(), /Line 3: A quoted value starts here/],
    ['1\n\nabc\n', csv(schema({ id: 'int' })), /Line 3, column "id": "abc" is not a value of type int/],
    ['{"a":1}\n{\n"a":tru}', json(), /Line 3: The JSON is not valid/],
    ['{"a":1}\n{"a":"x"}', json(schema({ a: 'int' })), /Line 2: Field "a": "x" is not a value of type int/],
    [`{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`, json(), /Line 1: The JSON is not valid/],
    ['{"a":"too long"}', json({ 'Max String Length': '4 B' }), /longer than Max String Length/],
  ])('case %# names its line', async (input, reader, message) => {
    expect((await convert(input, reader)).error).toMatch(message);
  });

  test('lines are counted across the whole of a large file', async () => {
    const { error } = await convert(`${'12345\n'.repeat(100_000)}x\n`, csv(schema({ id: 'int' })));
    expect(error).toMatch(/^Line 100001,/);
  });
});

test('CSV as people save it reads like a clean file', async () => {
  const { content } = await convert(
    '\ufeff\r\nid,note\r\n\r\n1,"two\r\nlines"\r\n  \r\n2,x,,\r\n\r\n',
    csv({ 'CSV Format': 'excel' }),
  );
  expect(content).toBe('[{"id":1,"note":"two\\r\\nlines"},{"id":2,"note":"x"}]');
});

test('a last row that widens the schema applies to the first', async () => {
  const fromCsv = await convert(`n,zip\n${'1,10001\n'.repeat(40_000)}2.5,00501\n`);
  expect(fromCsv.content).toBe(`[${'{"n":1.0,"zip":"10001"},'.repeat(40_000)}{"n":2.5,"zip":"00501"}]`);
  const fromJson = await convert(`${'{"n":1,"s":null}\n'.repeat(20_000)}{"n":2.5,"s":7,"late":true}`, json(), toCsv());
  expect(fromJson.content).toBe(`n,s,late\n${'1.0,,\n'.repeat(20_000)}2.5,7,true\n`);
});

test('a record may be larger than the window that is read at once', async () => {
  const text = 'é"🔩,'.repeat(100_000);
  const { content } = await convert(JSON.stringify({ text }), json(), toCsv({ 'CSV Format': 'excel' }));
  expect(JSON.parse((await convert(content!, csv({ 'CSV Format': 'excel' }))).content!)).toEqual([{ text }]);
});

test('messages with one outline each get the types of their own values', async () => {
  const inputs = ['{"n":1}', '{"n":3000000000}', '{"n":1.5}', '{"n":"1"}', '{"n":2}'];
  const services = servicesOf(json(), toJson({ 'Schema Write Strategy': 'full-schema-attribute' }));
  const { ports } = await runChain({ steps: [step], services, inputs });
  const types = ports['1.success']!.map(({ attributes }) => JSON.parse(attributes['avro.schema']!).fields[0].type[0]);
  expect(types).toEqual(['int', 'long', 'double', 'string', 'int']);
});

test('JSON can be compressed', async () => {
  const { bytes, attributes } = await convert('a\n1\n', csv(), toJson({ 'Compression Format': 'gzip' }));
  expect([String(gunzipSync(bytes!)), attributes!['mime.type']]).toEqual(['[{"a":1}]', 'application/gzip']);
});

describe('random data, repeated so that windows end at all sorts of places', () => {
  const settings = { seed: 20_260_101, numRuns: 6 };
  const repeated = <T>(items: T[]): T[] =>
    Array.from({ length: Math.ceil(300_000 / JSON.stringify(items).length) }, () => items).flat();
  const text = fc.string({ unit: fc.constantFrom(...Array.from('ab1,;"\'\\ \n\r\té€🔩#{}:')), maxLength: 20 });
  const number = fc.oneof(
    fc.integer(),
    fc.maxSafeInteger(),
    fc.double({ noNaN: true, min: 1e-9, max: 1e9 }),
    fc.integer().map((n) => n / 100),
  );

  test.each<Properties>([
    { 'CSV Format': 'excel' },
    { 'CSV Format': 'mysql' },
    { 'Trim Fields': 'false' },
    { 'Trim Fields': 'false', 'Value Separator': '§', 'Quote Character': "'" },
  ])('comes through CSV with %j', async (dialect) => {
    const row = fc.record(
      { s: text.map((each) => `x${each}`), n: fc.option(number), b: fc.boolean(), t: text.map((each) => `${each}z`) },
      { noNullPrototype: true },
    );
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), async (some) => {
        const rows = repeated(some);
        const types = schema({ s: 'string', n: ['null', 'double'], b: 'boolean', t: 'string' });
        const { content } = await convert(JSON.stringify(rows), json(types), toCsv(dialect));
        const back = await convert(content!, csv({ ...dialect, ...types, 'Treat First Line as Header': 'true' }));
        expect(back.error ?? JSON.stringify(JSON.parse(back.content!))).toBe(JSON.stringify(rows));
      }),
      { ...settings, endOnFailure: true },
    );
  });

  test.each([0, 1])('comes through JSON with an indent of %i', async (indent) => {
    const key = fc.constantFrom('a', 'b', 'a longer "name" é');
    const { record } = fc.letrec((tie) => ({
      record: fc.dictionary(key, tie('value'), { noNullPrototype: true }),
      value: fc.oneof(
        { maxDepth: 3 },
        text.map((each) => `x${each}`),
        number,
        fc.boolean(),
        fc.constant(null),
        fc.array(tie('value'), { maxLength: 3 }),
        tie('record'),
      ),
    }));
    const canonical = (value: unknown) =>
      JSON.stringify(value, (_, each) =>
        each?.constructor === Object
          ? Object.fromEntries(
              Object.entries(each)
                .filter(([, item]) => item !== null)
                .sort(([a], [b]) => a.localeCompare(b)),
            )
          : each,
      );
    await fc.assert(
      fc.asyncProperty(fc.array(record, { minLength: 3 }), async (some) => {
        const rows = repeated(some);
        const { content, error } = await convert(JSON.stringify(rows, null, indent), json());
        expect(error ?? canonical(JSON.parse(content!))).toBe(canonical(rows));
      }),
      { ...settings, endOnFailure: true },
    );
  });
});

describe('two steps in a row', () => {
  const types = schema({ id: 'int', name: ['null', 'string'] });
  const chain = (input: string, second: Service) =>
    runChain({
      steps: [
        { ...step, next: 'success' },
        { type: 'ConvertRecord', properties: { 'Record Reader': 'reader', 'Record Writer': 'second' } },
      ],
      services: { ...servicesOf(json(types), toJson()), second: { type: second[0], properties: second[1] } },
      inputs: [input],
    });

  test('give what each would give by itself', async () => {
    const { ports, counters } = await chain('{"id":1,"name":"a"}\n{"id":2,"name":null}', toCsv());
    expect(ports['2.success']).toMatchObject([{ content: 'id,name\n1,a\n2,\n', attributes: { 'record.count': '2' } }]);
    expect(counters['Records Processed']).toBe(4);
    expect((await chain('{"id":"1"}', toJson())).ports['2.success']![0]!.content).toBe('[{"id":"1"}]');
  });

  test("let the second see the first one's record count", async () => {
    const { ports } = await chain(
      '{"id":1,"name":"a"}',
      toCsv({ 'Value Separator': "${record.count:equals(1):ifElse(';', '|')}" }),
    );
    expect(ports['2.success']![0]!.content).toBe('id;name\n1;a\n');
  });

  test('each fail with their own input', async () => {
    expect((await chain('{"id":"x"}', toCsv())).ports['1.failure']![0]!.content).toBe('{"id":"x"}');
    const { ports } = await chain('{"id":1,"name":"a"}', toJson(schema({ name: 'int' })));
    expect(ports['2.failure']![0]!.content).toBe('[{"id":1,"name":"a"}]');
  });
});
