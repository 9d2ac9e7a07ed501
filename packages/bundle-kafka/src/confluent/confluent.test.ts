import { runChain } from '@headrace/testing';
import { expect, it } from 'vitest';
import { receiver } from '../../../headrace/test/pipeline-kit.ts';

const record = (name, fields) => JSON.stringify({ type: 'record', name, namespace: 'shop', fields });
const order = {
  schema: record('Order', [
    { name: 'id', type: 'int' },
    { name: 'to', type: 'Place' },
  ]),
  references: [{ name: 'shop.Place', subject: 'place', version: 2 }],
};
const REPLIES = {
  '/schemas/ids/258': order,
  '/schemas/ids/9': { schema: 'syntax = "proto3";', schemaType: 'PROTOBUF' },
  '/subjects/orders%2Fvalue/versions/latest': { ...order, id: 258, subject: 'orders/value', version: 1 },
  '/subjects/place/versions/2': { schema: record('Place', [{ name: 'city', type: 'string' }]) },
};
/** The reference to schema 258, then 7 and "Bern" in Avro. */
const MESSAGE = Buffer.from('\0\0\0\x01\x02\x0e\x08Bern', 'latin1');
const JSON_TEXT = '[{"id":7,"to":{"city":"Bern"}}]';

const REFERENCES = {
  readsId: { type: 'ConfluentEncodedSchemaReferenceReader' },
  writesId: { type: 'ConfluentEncodedSchemaReferenceWriter' },
};

async function convert(reader, writer, inputs, password = 'sesame') {
  const { port, lines } = await receiver(({ url, headers }, response) => {
    const isKnown = headers.authorization === `Basic ${btoa('key:sesame')}` && headers['x-tenant'] === 'shop';
    response.writeHead(isKnown ? (REPLIES[url] ? 200 : 404) : 401).end(JSON.stringify(REPLIES[url]));
  });
  const login = { 'authentication-type': 'BASIC', username: 'key', password, 'request.header.X-Tenant': 'shop' };
  const registry = { type: 'ConfluentSchemaRegistry', properties: { url: `http://127.0.0.1:${port}/`, ...login } };
  const steps = [{ type: 'ConvertRecord', properties: { 'Record Reader': 'reader', 'Record Writer': 'writer' } }];
  const { ports } = await runChain({ steps, inputs, services: { registry, reader, writer, ...REFERENCES } });
  return {
    ports,
    requests: lines(),
    failures: ports['1.failure']?.map(({ attributes }) => attributes['headrace.failure']),
  };
}

const avroReader = {
  type: 'AvroReader',
  properties: { 'schema-access-strategy': 'confluent-encoded', 'schema-registry': 'registry' },
};
const jsonWriter = { type: 'JsonRecordSetWriter' };

it('reads by schema id, and asks for each schema once', async () => {
  const { ports, requests } = await convert(avroReader, jsonWriter, [MESSAGE, MESSAGE]);
  expect(ports['1.success'].map(({ content }) => content)).toEqual([JSON_TEXT, JSON_TEXT]);
  expect(requests).toEqual([...new Set(requests)]);
});

it("writes the id of a subject's latest schema", async () => {
  const properties = {
    'Schema Write Strategy': 'confluent-encoded',
    'Schema Access Strategy': 'schema-name',
    'Schema Name': 'orders/value',
    'Schema Registry': 'registry',
  };
  const { ports } = await convert({ type: 'JsonTreeReader' }, { type: 'AvroRecordSetWriter', properties }, [JSON_TEXT]);
  expect(ports['1.success'][0].bytes).toEqual(MESSAGE);
});

it("keeps a message's schema id through the reference services of NiFi 2", async () => {
  const reading = { 'Schema Access Strategy': 'schema-reference-reader', 'Schema Reference Reader': 'readsId' };
  const writing = { 'Schema Write Strategy': 'schema-reference-writer', 'Schema Reference Writer': 'writesId' };
  const reader = { type: 'AvroReader', properties: { ...reading, 'Schema Registry': 'registry' } };
  const { ports } = await convert(reader, { type: 'AvroRecordSetWriter', properties: writing }, [MESSAGE]);
  expect(ports['1.success'][0].bytes).toEqual(MESSAGE);
});

it('says why a message cannot be read', async () => {
  const { failures } = await convert(avroReader, jsonWriter, ['plain text', '\0\0\0\0\x08', '\0\0\0\0\x09']);
  expect(failures).toEqual(
    [/Confluent schema reference/, /no schema with the id 8/, /PROTOBUF/].map((text) => expect.stringMatching(text)),
  );
  expect((await convert(avroReader, jsonWriter, [MESSAGE], 'wrong')).failures[0]).toMatch('status 401');
});
