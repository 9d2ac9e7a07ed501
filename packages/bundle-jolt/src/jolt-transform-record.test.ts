import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

async function shift(spec: unknown, input: string) {
  const properties = {
    'jolt-record-record-reader': 'reader',
    'jolt-record-record-writer': 'writer',
    'jolt-record-transform': 'jolt-transform-shift',
    'jolt-record-spec': JSON.stringify(spec),
  };
  const { ports } = await runChain({
    services: { reader: { type: 'JsonTreeReader' }, writer: { type: 'JsonRecordSetWriter' } },
    steps: [{ type: 'org.apache.nifi.processors.jolt.record.JoltTransformRecord', properties }],
    inputs: [input],
  });
  return ports['1.success']![0]!.content;
}

const PIVOT = { id: 'id', p: { '*': { v: '@(1,k)' } } };

test('a field that the first record lacks is kept', async () => {
  expect(await shift(PIVOT, '[{"id":1,"p":[{"k":"a","v":1}]},{"id":2,"p":[{"k":"b","v":2}]}]')).toBe(
    '[{"id":1,"a":1,"b":null},{"id":2,"a":null,"b":2}]',
  );
});

test('so is one that first comes many batches later', async () => {
  const records = Array.from({ length: 5000 }, (_, id) => ({ id, p: [{ k: id < 4999 ? 'a' : 'b', v: id }] }));
  const output = JSON.parse(await shift(PIVOT, JSON.stringify(records)));
  expect([output.length, output[0], output[4999]]).toEqual([
    5000,
    { id: 0, a: 0, b: null },
    { id: 4999, a: null, b: 4999 },
  ]);
});

test('values keep their type and digits', async () => {
  const input = '[{"a":null,"b":12345678901234567890.123456789},{"a":5,"b":null}]';
  expect(await shift({ '*': '&' }, input)).toBe(input);
});
