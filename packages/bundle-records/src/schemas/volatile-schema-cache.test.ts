import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

test('a reader that names the cache infers each schema afresh, so a new field is kept', async () => {
  const inputs = ['[{"a":1}]', '[{"a":2,"b":"new"}]'];
  const { ports } = await runChain({
    steps: [{ type: 'ConvertRecord', properties: { 'Record Reader': 'reader', 'Record Writer': 'writer' } }],
    services: {
      cache: { type: 'VolatileSchemaCache', properties: { 'max-cache-size': '10' } },
      reader: { type: 'JsonTreeReader', properties: { 'Schema Inference Cache': 'cache' } },
      writer: { type: 'JsonRecordSetWriter' },
    },
    attributes: { 'schema.cache.identifier': 'same' },
    inputs,
  });
  expect(ports['1.success'].map(({ content }) => content)).toEqual(inputs);
});
