// Flows from releases older and newer than the reference, and flows that lack something of their first home.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chainFlow, runChain, type Chain, type ChainStep } from '@headrace/testing';
import { validateFlow, type LoadOptions } from 'headrace';
import { describe, expect, onTestFinished, test } from 'vitest';

const described = async (...given: Parameters<typeof validateFlow>) =>
  (await validateFlow(...given)).map(({ severity, code, message }) => `${severity} ${code} ${message}`);
const problems = async (chain: Chain, options: LoadOptions = {}) =>
  described(await chainFlow(chain, options), { environment: {}, ...options });

function saved(name: string, text: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'releases-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const entries = (properties: Record<string, string>) =>
  `<properties>${Object.entries(properties)
    .map(([key, value]) => `<entry><key>${key}</key><value>${value}</value></entry>`)
    .join('')}</properties>`;

/** A generator, and then one processor whose listed relationships are auto-terminated. */
const template = (type: string, properties: Record<string, string>, relationships: string[], bundle = '') =>
  saved(
    'flow.xml',
    `<template><name>t</name><snippet>
      <processors><id>a</id><type>org.apache.nifi.processors.standard.GenerateFlowFile</type></processors>
      <processors><id>b</id><name>Step</name>${bundle}<type>org.apache.nifi.processors.standard.${type}</type>
        <config>${entries(properties)}</config>
        ${relationships.map((name) => `<relationships><autoTerminate>true</autoTerminate><name>${name}</name></relationships>`).join('')}
      </processors>
      <connections><id>c</id><source><id>a</id></source><destination><id>b</id></destination>
        <selectedRelationships>success</selectedRelationships></connections>
    </snippet></template>`,
  );

test('a relationship that an old template could not know need not be connected', async () => {
  const rate = { 'Rate Control Criteria': 'flowfile count', 'Maximum Rate': '2' };
  expect(await described(template('ControlRate', rate, ['success']))).toEqual([]);
  const bundle = '<bundle><group>org.apache.nifi</group><artifact>a</artifact><version>1.10.0</version></bundle>';
  expect(await described(template('ControlRate', rate, ['success'], bundle))).toEqual([
    expect.stringContaining('"failure" leads nowhere'),
  ]);
});

test('a template from before GetMongo took input need not connect what came with that', async () => {
  const properties = { 'Mongo URI': 'mongodb://db', 'Mongo Database Name': 'd', 'Mongo Collection Name': 'c' };
  const flow = saved(
    'flow.xml',
    `<template><snippet><processors><id>a</id><type>org.apache.nifi.processors.mongodb.GetMongo</type>
      <config>${entries(properties)}</config>
      <relationships><autoTerminate>true</autoTerminate><name>success</name></relationships>
    </processors></snippet></template>`,
  );
  expect(await described(flow)).toEqual([]);
});

test('PutSyslog takes the settings of its first releases', async () => {
  const properties = { Port: '514', 'Message Priority': '34', 'Message Body': 'b', 'Send Buffer Size': '2048 B' };
  expect(await described(template('PutSyslog', properties, ['success', 'failure', 'invalid']))).toEqual([]);
});

test('a service that a template only refers to can be supplied', async () => {
  const flow = template('ConvertRecord', { 'record-reader': 'r-1', 'record-writer': 'w-1' }, ['success', 'failure']);
  expect((await described(flow))[0]).toMatch(/missing-service .*--services FILE.*--set "Step:Record Reader=NAME"/);
  const services = saved(
    'services.xml',
    `<template><snippet>
      <controllerServices><id>r-1</id><type>org.apache.nifi.csv.CSVReader</type></controllerServices>
      <controllerServices><id>x</id><name>Out</name><type>org.apache.nifi.csv.CSVRecordSetWriter</type></controllerServices>
    </snippet></template>`,
  );
  const overrides = [{ component: 'Step', property: 'Record Writer', value: 'Out' }];
  expect(await described(flow, { services: [services], overrides })).toEqual([]);
});

test('a variable that the export left out is named', async () => {
  const chain = { source: true, steps: [{ type: 'GetFile', properties: { 'Input Directory': '${input.location}' } }] };
  expect(await problems(chain)).toEqual([expect.stringMatching(/missing-property .*"input.location=VALUE"/)]);
  expect(await problems(chain, { environment: { 'input.location': tmpdir() } })).toEqual([]);
});

test('TailFile takes the settings of its first releases', async () => {
  const properties = { 'File to Tail': 'app.log', 'State File': './state', 'tailfile-rolling-strategy': 'Fixed name' };
  expect(await problems({ source: true, steps: [{ type: 'TailFile', properties }] })).toEqual([]);
});

test('ListenUDP takes the settings of its first releases', async () => {
  const properties = { Port: '514', 'FlowFile Per Datagram': 'true', 'Max size of UDP Buffer': '2 MB' };
  expect(await problems({ source: true, steps: [{ type: 'ListenUDP', properties }] }, { continuous: true })).toEqual(
    [],
  );
});

test('GetKafka asks for the brokers, and needs nothing else', async () => {
  const properties = {
    'ZooKeeper Connection String': 'zk:2181',
    'Topic Name': 't',
    'Group ID': 'g',
    'Client Name': 'c',
    'Batch Size': '5',
    'Auto Offset Reset': 'smallest',
    'Kafka Communications Timeout': '30 secs',
  };
  const chain = (more = {}) => ({
    source: true,
    steps: [{ type: 'GetKafka', properties: { ...properties, ...more } }],
  });
  expect(await problems(chain())).toEqual([expect.stringContaining('Kafka Brokers=HOST:PORT')]);
  expect(await problems(chain({ 'Kafka Brokers': 'a:1' }))).toEqual([]);
});

test('a Kerberos service that nothing uses does not stop the flow', async () => {
  const services = { login: { type: 'KerberosPasswordUserService', properties: { 'Kerberos Principal': 'me' } } };
  expect(await problems({ steps: [{ type: 'LogAttribute' }], services })).toEqual([
    expect.stringMatching(/^warning unsupported-value Kerberos is not supported/),
  ]);
});

describe('settings from after NiFi 2.9', () => {
  const SCHEMA = JSON.stringify({
    type: 'record',
    name: 'r',
    fields: [{ name: 'at', type: { type: 'long', logicalType: 'timestamp-millis' } }],
  });
  async function convert(input: string, reader: Record<string, string>, writer: Record<string, string>) {
    const { ports } = await runChain({
      steps: [{ type: 'ConvertRecord', properties: { 'Record Reader': 'r', 'Record Writer': 'w' } }],
      services: {
        r: { type: 'JsonTreeReader', properties: reader },
        w: { type: 'JsonRecordSetWriter', properties: writer },
      },
      inputs: [input],
    });
    return ports['1.success']?.[0]!.content;
  }
  const typed = { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': SCHEMA };
  const rewriting = { 'Serialized JSON Input Handling': 'DISABLED', 'Timestamp Format': "yyyy'!'" };

  test('lenient JSON may have comments', async () => {
    expect(await convert('{"a":/* one */1}', { 'Parsing Strategy': 'LENIENT' }, {})).toBe('[{"a":1}]');
    expect(await convert('{"a":/* one */1}', { 'Parsing Strategy': 'STANDARD' }, {})).toBeUndefined();
  });

  test('records are written anew, with timestamps as asked', async () => {
    expect(await convert('{"at":1000000000000}', typed, rewriting)).toBe('[{"at":"2001!"}]');
    const inMilliseconds = { ...rewriting, 'Timestamp Representation': 'EPOCH_MILLISECONDS' };
    expect(await convert('{"at":1000000000000}', typed, inMilliseconds)).toBe('[{"at":1000000000000}]');
  });

  test('a stylesheet may stand in the flow', async () => {
    const sheet = `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
      <xsl:output method="text"/><xsl:template match="/"><xsl:value-of select="a/@b"/></xsl:template></xsl:stylesheet>`;
    const steps = [{ type: 'TransformXml', properties: { 'XSLT Document': sheet } }];
    expect((await runChain({ steps, inputs: ['<a b="c"/>'] })).ports['1.success']![0]!.content).toBe('c');
  }, 60_000);
});

describe('the Avro converters of NiFi 1', () => {
  const schema = JSON.stringify({
    type: 'record',
    name: 'r',
    fields: [
      { name: 'id', type: 'long' },
      { name: 'name', type: 'string' },
    ],
  });
  const EXPECTED = [
    { id: 1, name: 'a' },
    { id: 3, name: 'c' },
  ];

  test.each([
    ['ConvertJSONToAvro', {}, '{"id":1,"name":"a"}\n{"id":"two","name":"b"}\n{"id":3,"name":"c"}'],
    ['ConvertCSVToAvro', { 'CSV delimiter': ';', 'Lines to skip': '1' }, 'x;y\n1;a\ntwo;b\n3;c\n'],
    ['ConvertCSVToAvro', { 'Use CSV header line': 'true', 'Lines to skip': '0' }, 'name,id\na,1\nb,two\nc,3\n'],
  ])('%s %o keeps the records that fit', async (type, properties, input) => {
    const steps: ChainStep[] = [
      { type, properties: { 'Record schema': schema, ...properties }, next: 'valid' },
      { type: 'ConvertAvroToJSON' },
    ];
    const { ports } = await runChain({ steps, inputs: [input] });
    expect(JSON.parse(ports['2.success']![0]!.content)).toEqual(EXPECTED);
    expect(ports['1.invalid']).toMatchObject([
      { content: expect.stringContaining('two'), attributes: { errors: expect.stringContaining('id') } },
    ]);
  });

  const headless = {
    'Get CSV Header Definition From Data': 'false',
    'CSV Header Definition': 'id,name',
    'CSV Header Line Skip Count': '1',
  };
  test.each([
    ['text/csv', {}, 'id,name\n1,a\n3,c\n', 'ConvertCSVToAvro', { 'Use CSV header line': 'true' }],
    ['text/csv', headless, 'x,y\n1,a\n3,c\n', 'ConvertCSVToAvro', { 'Lines to skip': '1' }],
    ['application/json', {}, JSON.stringify(EXPECTED), 'ConvertJSONToAvro', {}],
  ])('InferAvroSchema gives them a schema for %s %o', async (mimeType, inferring, input, type, converting) => {
    const properties = { 'Avro Record Name': 'a.b', 'Schema Output Destination': 'flowfile-attribute', ...inferring };
    const { ports } = await runChain({
      steps: [
        { type: 'InferAvroSchema', properties, next: 'success' },
        { type, properties: { 'Record schema': '${inferred.avro.schema}', ...converting }, next: 'valid' },
        { type: 'ConvertAvroToJSON' },
      ],
      inputs: [input],
      attributes: { 'mime.type': mimeType },
    });
    expect(JSON.parse(ports['3.success']![0]!.content)).toEqual(EXPECTED);
    expect(ports['1.original']![0]!.content).toBe(input);
  });

  test('ConvertAvroToParquet keeps the records, and renames the file', async () => {
    const { ports } = await runChain({
      steps: [
        { type: 'ConvertJSONToAvro', properties: { 'Record schema': schema }, next: 'valid' },
        { type: 'ConvertAvroToParquet', properties: { 'compression-type': 'SNAPPY' }, next: 'success' },
        { type: 'ConvertRecord', properties: { 'Record Reader': 'r', 'Record Writer': 'w' } },
      ],
      services: { r: { type: 'ParquetReader' }, w: { type: 'JsonRecordSetWriter' } },
      inputs: [JSON.stringify(EXPECTED)],
    });
    expect(ports['3.success']).toMatchObject([
      { content: JSON.stringify(EXPECTED), attributes: { filename: 'input.parquet' } },
    ]);
  });
});
