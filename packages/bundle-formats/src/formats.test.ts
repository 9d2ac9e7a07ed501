import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runChain, type ChainComponent } from '@headrace/testing';
import { describe, expect, onTestFinished, test } from 'vitest';

type Properties = Record<string, string>;
type Input = string | Uint8Array;

const use = (type: string, properties?: Properties): ChainComponent => ({ type, properties });
const schema = (fields: Record<string, unknown>): Properties => ({
  'Schema Access Strategy': 'schema-text-property',
  'Schema Text': JSON.stringify({
    type: 'record',
    name: 'row',
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
  }),
});
const json = use('JsonTreeReader');
const toJson = use('JsonRecordSetWriter', { 'Timestamp Format': 'yyyy-MM-dd HH:mm:ss.SSSSSS' });

async function convert(input: Input, reader: ChainComponent, writer = toJson) {
  const steps = [use('ConvertRecord', { 'Record Reader': 'reader', 'Record Writer': 'writer' })];
  const { ports } = await runChain({ steps, services: { reader, writer }, inputs: [input] });
  return {
    ...(ports['1.success'] ?? ports['1.failure'])![0]!,
    error: ports['1.failure']?.[0]?.attributes['record.error.message'],
  };
}

const run = async (input: Input, type: string, properties?: Properties) =>
  (await runChain({ steps: [use(type, properties)], inputs: [input] })).ports;

const avroOf = async (records: string, properties?: Properties) =>
  (await convert(records, json, use('AvroRecordSetWriter', properties))).bytes;

describe('Avro', () => {
  test('a file that is cut off fails whole', async () => {
    const cut = (await avroOf('[{"a":1},{"a":2}]')).subarray(0, -3);
    expect((await convert(cut, use('AvroReader'))).error).toContain('cut off');
    expect(Object.keys(await run(cut, 'SplitAvro'))).toEqual(['1.failure']);
  });

  test('a data file is read by the names of a given schema', async () => {
    const reader = use('AvroReader', schema({ b: 'string', a: 'long' }));
    expect((await convert(await avroOf('{"a":1,"b":"x","c":2}'), reader)).content).toBe('[{"b":"x","a":1}]');
  });

  test('SplitAvro makes data files with the same codec', async () => {
    const ports = await run(
      await avroOf('[{"a":1},{"a":2},{"a":3}]', { 'Compression Format': 'SNAPPY' }),
      'SplitAvro',
      { 'Output Size': '2' },
    );
    const splits = await Promise.all(ports['1.split']!.map(({ bytes }) => convert(bytes, use('AvroReader'))));
    expect(splits.map(({ content }) => content)).toEqual(['[{"a":1},{"a":2}]', '[{"a":3}]']);
    expect(ports['1.split']![1]!.bytes.includes('snappy')).toBe(true);
  });

  test.each([
    [
      '{"a":9007199254740993,"b":["é\\"\\n—",""],"c":{"d":1.0}}',
      {},
      '{"a": 9007199254740993, "b": ["é\\"\\n\\u2014", ""], "c": {"d": 1.0}}',
    ],
    ['[{"a":1},{"a":null}]', {}, '[{"a": 1},{"a": null}]'],
    ['[{"a":1},{"a":2}]', { 'JSON container options': 'none' }, '{"a": 1}\n{"a": 2}'],
    ['{"a":1}', { 'Wrap Single Record': 'true' }, '[{"a": 1}]'],
    ['[]', {}, '{}'],
  ])('ConvertAvroToJSON of %s with %j', async (records, properties, expected) => {
    expect((await run(await avroOf(records), 'ConvertAvroToJSON', properties))['1.success']![0]!.content).toBe(
      expected,
    );
  });

  test('ConvertAvroToJSON keeps every bare datum', async () => {
    const ports = await run(Buffer.from([2, 4]), 'ConvertAvroToJSON', {
      'Avro schema': schema({ a: 'int' })['Schema Text']!,
    });
    expect(ports['1.success']![0]!.content).toBe('[{"a": 1},{"a": 2}]');
  });
});

describe('Parquet', () => {
  const records =
    '[{"id":9007199254740993,"p":12345678901234567890.12,"c":"x","l":[{"t":["é"]},{"t":[]}],"o":{"b":true}},{"id":null,"p":0.00,"c":12,"l":[],"o":null}]';

  test.each(['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'BROTLI', 'LZ4', 'ZSTD', 'LZ4_RAW'])(
    'values come back exactly with %s',
    async (codec) => {
      const { bytes } = await convert(records, json, use('ParquetRecordSetWriter', { 'Compression Type': codec }));
      expect((await convert(bytes, use('ParquetReader'))).content).toBe(records);
    },
  );

  test('a file without records', async () => {
    const { bytes } = await convert('[]', use('JsonTreeReader', schema({ a: 'int' })), use('ParquetRecordSetWriter'));
    expect((await convert(bytes, use('ParquetReader'))).content).toBe('[]');
  });

  test('reads a file from Apache Arrow', async () => {
    const file = readFileSync(join(import.meta.dirname, 'parquet/from-arrow.parquet'));
    const reader = use('ParquetReader', { 'Avro Add List Element Records': 'false' });
    // The day and hour depend on the time zone.
    expect((await convert(file, reader)).content.replace(/2024-03-.. ..:..:/, '')).toBe(
      `[{"id":9007199254740993,"u":18446744073709551615,"p":-12345678901234567890.12,"at":"06.123456","f":0.1,"l":[1,null],"m":{"k":"é"},"s":{"a":true}},{"id":null,"u":1,"p":0.00,"at":null,"f":2.0,"l":[],"m":null,"s":null}]`,
    );
    expect((await convert(file, use('ParquetReader'))).content).toContain('"l":[{"element":1},{"element":null}]');
    expect((await convert(file.subarray(0, -1), reader)).error).toContain('not a Parquet file');
  });

  test('PutParquet takes a replay, but not other records or a path for a name', async () => {
    const directory = mkdtempSync(join(tmpdir(), 'parquet-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    const put = (Directory: string) =>
      runChain({
        services: { json },
        steps: [
          { ...use('PutParquet', { 'Record Reader': 'json', Directory }), options: { penaltyDuration: '0 sec' } },
        ],
        inputs: ['{"a":1}', '{"a":1}', '{"a":2}', { content: '{"a":3}', attributes: { filename: '../up' } }],
      });
    const { ports } = await put(`file://${directory}/new`);
    expect([ports['1.success']!.length, ports['1.failure']!.length]).toEqual([2, 2]);
    expect(readdirSync(directory, { recursive: true })).toEqual(['new', 'new/input.dat']);
    expect((await convert(readFileSync(join(directory, 'new/input.dat')), use('ParquetReader'))).content).toBe(
      '[{"a":1}]',
    );
    await expect(put('hdfs://example.org/data')).rejects.toThrow('HDFS');
  });
});

describe('Excel', () => {
  const recorded = readFileSync(
    join(import.meta.dirname, '../../../conformance/cases/formats-more.jsonl'),
    'utf8',
  ).split('\n');
  const workbook = (name: string) =>
    Buffer.from(JSON.parse(recorded.find((line) => line.includes(`ExcelReader: ${name}`))!).inputs[0].base64, 'base64');
  const [parts, titled] = [workbook('header row'), workbook('gaps')];

  test('each split has the records of its sheet, and no text of another', async () => {
    const splits = (await run(parts, 'SplitExcel'))['1.split']!;
    const [first, second] = await Promise.all(splits.map(({ bytes }) => convert(bytes, use('ExcelReader'))));
    expect(first!.content).toBe((await convert(parts, use('ExcelReader', { 'Required Sheets': 'Parts' }))).content);
    expect(JSON.parse(second!.content)).toMatchObject([{ id: 3, name: 'nail & é' }]);
    expect(splits[1]!.bytes.includes('sharedStrings')).toBe(false);
  });

  test('ConvertExcelToCSVProcessor writes each sheet', async () => {
    const ports = await run(parts, 'ConvertExcelToCSVProcessor', {
      'excel-format-values': 'true',
      'Columns To Skip': '1',
    });
    expect(ports['1.success']).toMatchObject([
      {
        attributes: { filename: 'input_Parts.csv', numrows: '3', sheetname: 'Parts' },
        content: 'name,price,ok,made,at\nbolt,0.25,TRUE,2024-03-09,2024-03-09 14:05:06\n007,4,FALSE,,\n',
      },
      { content: 'name,price,ok,made,at\nnail & é,1.5,,,\n' },
    ]);
  });

  test('a title above the header fails, and loses no column', async () => {
    expect((await convert(titled, use('ExcelReader'))).error).toContain('Sheet "S", row 2: It has a value beyond');
    const [failed] = (await run(titled, 'ConvertExcelToCSVProcessor'))['1.failure']!;
    expect(failed!.attributes['headrace.failure']).toContain('Number of Rows to Skip');
  });
});

describe('text', () => {
  const grok = (expression: string) => use('GrokReader', { 'Grok Expressions': expression });

  test('JsonPathReader infers a field for every path', async () => {
    const reader = use('JsonPathReader', { id: '$.id', city: '$.ship.city', first: '$.lines[0].sku' });
    const { content } = await convert('[{"id":7,"ship":{"city":"Oakton"},"lines":[{"sku":"A-1"}]}]', reader);
    expect(JSON.parse(content)).toMatchObject([{ id: 7, city: 'Oakton', first: 'A-1' }]);
  });

  test('GrokReader reads UTF-16 with CRLF, and fills a typed reference', async () => {
    const { content } = await convert(
      Buffer.from('\ufeff1 é\r\n2 b\r\n', 'utf16le'),
      grok('%{INT:n:int} %{GREEDYDATA:text}'),
    );
    expect(JSON.parse(content)).toMatchObject([
      { n: '1', text: 'é', _raw: '1 é' },
      { n: '2', text: 'b' },
    ]);
  });

  test('GrokReader refuses a log that it cannot match, and an unknown pattern', async () => {
    expect((await convert('words\n', grok('%{INT:n}'))).error).toContain('No line matches');
    await expect(convert('', grok('%{INTT:n}'))).rejects.toThrow('no Grok pattern INTT');
  });

  test('syslog keeps a repeated parameter and the lines of a body', async () => {
    const ports = await run('<14>1 - - - - - [a@1 ip="1" ip="2"] a\nb', 'ParseSyslog5424');
    expect(ports['1.success']![0]!.attributes).toMatchObject({
      'syslog.structuredData.a@1.ip': '1,2',
      'syslog.body': 'a\nb',
    });
    expect((await convert('<14>1 - - - - - -\nwords', use('Syslog5424Reader'))).error).toMatch(/^Line 2: "words"/);
  });

  test('free-form text keeps a fraction of a second', async () => {
    const reader = use('JsonTreeReader', schema({ at: { type: 'long', logicalType: 'timestamp-millis' } }));
    const { content } = await convert(
      '[{"at":6000},{"at":6123}]',
      reader,
      use('FreeFormTextRecordSetWriter', { Text: '${at}' }),
    );
    expect(content).toMatch(/:06\n.*:06\.123\n$/);
  });

  test('ValidateCsv names the line and each fault', async () => {
    const ports = await run('a,b\n\nx,)\n', 'ValidateCsv', {
      Schema: 'ParseInt(), Optional(StrRegEx("\\(,"))',
      'Include Violations': 'true',
    });
    expect(ports['1.invalid']![0]!.attributes['validation.error.message']).toMatch(
      /^Line 3, column 1: "x" fails ParseInt\(\); column 2/,
    );
  });
});
