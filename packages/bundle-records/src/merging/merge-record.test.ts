import { expect, test } from 'vitest';
import { many, runRecords, schemaOf, step } from '../../test/runs.ts';

const atLeast = (count: number) => step('MergeRecord', { 'Minimum Number of Records': String(count) });

const fragments = (...parts: [index: number, count: number, content: string][]) => ({
  inputs: parts.map(([index, count, content]) => ({
    content,
    attributes: { 'fragment.identifier': 'x', 'fragment.index': String(index), 'fragment.count': String(count) },
  })),
});

const defragment = step('MergeRecord', { 'Merge Strategy': 'Defragment' });

test('a malformed FlowFile fails alone, and none of its records is merged', async () => {
  const { at, ports } = await runRecords(atLeast(2), [{ a: 1 }, '{"a":2}{"a"', { a: 3 }], {
    reader: { type: 'JsonTreeReader', properties: schemaOf({ a: 'int' }) },
  });
  expect(at('1.merged')).toEqual([[{ a: 1 }, { a: 3 }]]);
  expect(ports['1.failure']).toHaveLength(1);
  expect(ports['1.original']!.map(({ attributes }) => attributes['merge.uuid'])).toEqual(
    Array(2).fill(ports['1.merged']![0]!.attributes.uuid),
  );
});

test('schemas do not mix, and bins below their minimum close at the end', async () => {
  const { at } = await runRecords(atLeast(10), [{ a: 1 }, { b: 'x' }, { a: 2 }]);
  expect(at('1.merged')).toEqual([[{ a: 1 }, { a: 2 }], [{ b: 'x' }]]);
});

test('a record that cannot be written fails its bin, and nothing is lost', async () => {
  const { at } = await runRecords(atLeast(3), [{ a: '1' }, { a: 'x' }], {
    writer: { type: 'JsonRecordSetWriter', properties: schemaOf({ a: 'int' }) },
  });
  expect(at('1.failure')).toEqual([{ a: '1' }, { a: 'x' }]);
});

test('a FlowFile too large to hold is merged whole', async () => {
  const input = many((i) => ({ i, text: 'x'.repeat(250) }));
  expect((await runRecords(atLeast(1), [input])).at('1.merged')).toEqual([input]);
});

test('fragments are merged by index, with the fields of all', async () => {
  const { at } = await runRecords(defragment, [], {}, fragments([1, 2, '{"a":2,"b":"x"}'], [0, 2, '{"a":1}']));
  expect(at('1.merged')).toEqual([
    [
      { a: 1, b: null },
      { a: 2, b: 'x' },
    ],
  ]);
});

test('incomplete fragments fail', async () => {
  const { failure } = await runRecords(defragment, [], {}, fragments([0, 2, '{"a":1}']));
  expect(failure).toContain('1 of 2 fragments arrived');
});
