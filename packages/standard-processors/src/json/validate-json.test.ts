import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

const validate = (schema: object, inputs: string[], properties = {}) =>
  runChain({
    steps: [{ type: 'ValidateJson', properties: { 'JSON Schema': JSON.stringify(schema), ...properties } }],
    inputs,
  });

test('the errors name each place', async () => {
  const schema = { properties: { id: { type: 'integer' } }, required: ['toString'], additionalProperties: false };
  const { ports } = await validate(schema, ['{"id":"1","extra":2}']);
  expect(ports['1.invalid']![0]!.attributes['json.validation.errors']).toMatch(
    /'toString'.*'extra'.*\/id: must be integer/,
  );
});

test('JSON Lines are invalid at the first line that is', async () => {
  const { ports } = await validate({ required: ['a'] }, ['{"a":1}\r\n\r\n{"a":2}\r\n', '{"a":1}\n\n{}\n{}'], {
    'Input Format': 'JSON_LINES',
  });
  expect(ports['1.valid']).toHaveLength(1);
  expect(ports['1.invalid']![0]!.attributes['json.validation.errors']).toContain('line 3');
});

test('a second document does not pass unchecked', async () => {
  const { ports } = await validate({ required: ['a'] }, ['{"a":1}\n{}']);
  expect(Object.keys(ports)).toEqual(['1.failure']);
});

test('a reference to another document is refused', async () => {
  await expect(validate({ $ref: 'other.json' }, [])).rejects.toThrow('other.json');
});
