import { readFileSync } from 'node:fs';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../packages/standard-processors/src/archives/compression/formats.ts';
import { damagedBytes, damagedText, INTERNAL_ERROR, sampling } from './damage.ts';
import { ORDER, ORDER_SCHEMA } from './samples.ts';

const use = (type, properties = {}) => ({ type, properties });
const one = (type, properties) => ({ steps: [use(type, properties)] });
const declared = { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': ORDER_SCHEMA };
const converting = (reader, writer = use('JsonRecordSetWriter')) => ({
  ...one('ConvertRecord', { 'Record Reader': 'reader', 'Record Writer': 'writer' }),
  services: { reader, writer },
});

async function through(chain, inputs, port = '1.success') {
  const { ports } = await runChain({ ...chain, inputs });
  expect(ports['1.failure']?.[0].attributes).toBeUndefined();
  return ports[port].map(({ bytes }) => bytes);
}

/** Each damaged input is passed on, or fails by itself with a reason that is about the input. */
async function expectNoCrash(chain, damaged, count = 150) {
  const inputs = fc.sample(damaged, sampling(count)).map((content, at) => ({ content, attributes: { at: `${at}` } }));
  const { ports } = await runChain({ ...chain, inputs });
  const routed = Object.values(ports).flat();
  expect(new Set(routed.map(({ attributes }) => attributes.at)).size).toBe(inputs.length);
  const reasons = ports['1.failure'].map(({ attributes }) => attributes['headrace.failure']);
  const internal = reasons.filter((reason) => !reason || INTERNAL_ERROR.test(reason));
  expect([...new Set(internal.map((reason) => reason?.replace(/\d+/g, '0')))]).toEqual([]);
}

describe('damaged text', () => {
  const csv = damagedText('id,name,price,paid\r\n1,"a, ""b""\nc",1.5,true\n2,é\\,,-3,false\n');
  const json = damagedText(`[${ORDER},${ORDER}]`, `${ORDER}\n${ORDER}`);
  const xml = damagedText(
    '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><a xmlns:n="u"><b n:c="1">&e;&#233;<d>2</d><d><![CDATA[<]]></d></b><!-- f --><b/></a>',
  );
  test.each([
    ['CSVReader', converting(use('CSVReader')), csv],
    ['JsonTreeReader', converting(use('JsonTreeReader')), json],
    ['JsonTreeReader with a schema', converting(use('JsonTreeReader', declared), use('AvroRecordSetWriter')), json],
    ['JsonPathReader', converting(use('JsonPathReader', { sku: '$.lines[0].sku' })), json],
    ['SplitJson', one('SplitJson', { 'JsonPath Expression': '$..sku' }), json],
    ['FlattenJson', one('FlattenJson', { 'Return Type': 'unflatten' }), damagedText('{"a.b[1].c":1,"a[\\"d.e\\"]":2}')],
    ['XMLReader', converting(use('XMLReader', { 'Expect Records as Array': 'true' })), xml],
    ['SplitXml', one('SplitXml'), xml],
    ['EvaluateXPath', one('EvaluateXPath', { Destination: 'flowfile-attribute', d: 'string(//d[last()])' }), xml],
  ])('%s', (_, chain, damaged) => expectNoCrash(chain, damaged));
});

describe('binary records', () => {
  const codecs = ['NONE', 'DEFLATE', 'SNAPPY', 'BZIP2'];
  const formats = [
    ...codecs.map((codec) => [
      `Avro, ${codec}`,
      'AvroReader',
      use('AvroRecordSetWriter', { 'Compression Format': codec }),
    ]),
    ['Parquet', 'ParquetReader', use('ParquetRecordSetWriter')],
  ];
  const text = fc.string({ unit: 'grapheme' });
  const order = fc.record({
    id: fc.maxSafeInteger(),
    name: fc.option(text),
    day: text,
    paid: fc.boolean(),
    price: fc.integer({ min: -999_999_999, max: 999_999_999 }).map((cents) => cents / 100),
    state: fc.constantFrom('OPEN', 'SENT'),
    tags: fc.dictionary(
      fc.constantFrom('a', 'é', ''),
      fc.integer().map((number) => number / 7),
    ),
    lines: fc.array(fc.record({ sku: text, qty: fc.integer() })),
  });

  describe.each(formats)('%s', (_, reader, writer) => {
    const writing = converting(use('JsonTreeReader', declared), writer);

    test('reads back what it wrote', async () => {
      const sets = fc.sample(fc.array(order, { minLength: 1 }), sampling(10)).map((set) => JSON.stringify(set));
      const read = await through(converting(use(reader)), await through(writing, sets));
      expect(read.map((bytes) => JSON.parse(bytes))).toEqual(sets.map((set) => JSON.parse(set)));
    });

    test('damaged', async () => {
      await expectNoCrash(converting(use(reader)), damagedBytes(...(await through(writing, [ORDER.repeat(20)]))));
    });
  });

  test('damaged Avro without a container', async () => {
    const writer = use('AvroRecordSetWriter', { 'Schema Write Strategy': 'no-schema' });
    const samples = await through(converting(use('JsonTreeReader', declared), writer), [ORDER.repeat(2)]);
    await expectNoCrash(converting(use('AvroReader', declared)), damagedBytes(...samples));
  });

  test('damaged workbooks', async () => {
    const cases = readFileSync(new URL('../../conformance/cases/formats-more.jsonl', import.meta.url), 'utf8');
    const { inputs } = JSON.parse(cases.split('\n').find((line) => line.includes('"ExcelReader: ')));
    await expectNoCrash(converting(use('ExcelReader')), damagedBytes(Buffer.from(inputs[0].base64, 'base64')));
  });
});

const contents = fc
  .array(fc.tuple(fc.uint8Array({ minLength: 1 }), fc.integer({ min: 1, max: 300 })))
  .map((runs) => Buffer.concat(runs.flatMap(([bytes, count]) => Array(count).fill(bytes))));

describe.each(FORMAT_NAMES.filter((name) => name !== 'snappy-hadoop'))('%s', (format) => {
  const [compress, decompress] = ['compress', 'decompress'].map((Mode) =>
    one('CompressContent', { Mode, 'Compression Format': format }),
  );

  test('reads back what it wrote', async () => {
    const inputs = fc.sample(contents, sampling(8));
    const read = await through(decompress, await through(compress, inputs));
    expect(read.map((bytes) => bytes.toString('hex'))).toEqual(inputs.map((bytes) => bytes.toString('hex')));
  });

  test('damaged', async () =>
    expectNoCrash(decompress, damagedBytes(...(await through(compress, [ORDER_SCHEMA]))), 80));
});

describe.each([
  ['ZIP', 'zip'],
  ['TAR', 'tar'],
  ['FlowFile Stream, v3', 'flowfile-stream-v3'],
  ['FlowFile Stream, v2', 'flowfile-stream-v2'],
  ['FlowFile Tar, v1', 'flowfile-tar-v1'],
])('%s', (merged, packaging) => {
  const unpack = one('UnpackContent', { 'Packaging Format': packaging });
  const pack = (files) =>
    through(
      one('MergeContent', {
        'Merge Format': merged,
        'Maximum Number of Entries': packaging.endsWith('v1') ? '1' : '3',
      }),
      files.map((content, at) => ({ content, attributes: { filename: `${'é'.repeat(at % 3 === 1 ? 70 : 1)}${at}` } })),
      '1.merged',
    );

  test('reads back what it wrote', async () => {
    const inputs = fc.sample(contents, sampling(9));
    const read = await through(unpack, await pack(inputs));
    expect(read.map((bytes) => bytes.toString('hex'))).toEqual(inputs.map((bytes) => bytes.toString('hex')));
  });

  test('damaged', async () => expectNoCrash(unpack, damagedBytes(...(await pack([ORDER, ORDER_SCHEMA])))));
});
