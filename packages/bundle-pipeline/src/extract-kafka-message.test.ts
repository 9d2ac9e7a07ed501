import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

const extract = async (properties) =>
  (
    await runChain({
      steps: [{ type: 'ExtractKafkaMessage', properties }],
      inputs: ['7,bolt'],
      attributes: { old: 'x' },
    })
  ).ports;

test('takes the key and the value, and replaces the attributes with the headers', async () => {
  const ports = await extract({
    Key: '(line) => line.split(",")[0]',
    Value: '(line) => ({ item: line.split(",")[1] })',
    Headers: '(line) => new Map([["length", line.length]])',
  });
  expect(ports['1.success']).toMatchObject([
    { content: '{"item":"bolt"}', attributes: { 'kafka.key': '7', length: '6' } },
  ]);
  expect(ports['1.success'][0].attributes).not.toHaveProperty('old');
});

test('fails an element whose key is bytes that are no text', async () => {
  expect(await extract({ Key: '() => new Uint8Array([255])' })).toMatchObject({ '1.failure': [{ content: '7,bolt' }] });
});
