import { describe, expect, test } from 'vitest';
import { many, runRecords, schemaOf, step } from '../../test/runs.ts';

const byPath = { 'Replacement Value Strategy': 'record-path-value' };

async function changed(type: string, properties: Record<string, string>, records: unknown) {
  const { at, failure } = await runRecords(step(type, properties), [records]);
  return failure ?? at('1.success')[0];
}

describe('UpdateRecord, where NiFi loses or changes data', () => {
  test.each<[string, Record<string, string>, unknown, unknown]>([
    ['a missing parent is made', { '/meta/source': 'depot' }, [{ id: 1 }], [{ id: 1, meta: { source: 'depot' } }]],
    [
      'a null parent is made',
      { '/ship/zip': 'x' },
      [{ ship: null }, { ship: { city: 'a' } }],
      [{ ship: { city: null, zip: 'x' } }, { ship: { city: 'a', zip: 'x' } }],
    ],
    [
      'a null adds nothing to text',
      { ...byPath, '/c': "concat(/a, '-', /b)" },
      [{ a: 'x', b: null }],
      [{ a: 'x', b: null, c: 'x-' }],
    ],
    ['padding stays', { ...byPath, '/n': "padLeft(/n, 3, '0')" }, [{ n: 7 }, { n: 123 }], [{ n: '007' }, { n: '123' }]],
    ['a code stays', { '/n': '007' }, [{ n: 1 }], [{ n: '007' }]],
    ['a new field can be read', { ...byPath, '/b': '/a', '/c': '/b' }, [{ a: 1 }], [{ a: 1, b: 1, c: 1 }]],
    ['a fraction compares whole', { '/hit[../d > 5]': 'y' }, [{ d: 5.5 }], [{ d: 5.5, hit: 'y' }]],
    ['JSON becomes a record', { ...byPath, '/a': 'unescapeJson(/a)' }, [{ a: '{"w":[2]}' }], [{ a: { w: [2] } }]],
    [
      'each element answers for itself',
      { '/l[*]/s[../n > 1]': 'y' },
      [
        {
          l: [
            { n: 1, s: '' },
            { n: 2, s: '' },
          ],
        },
      ],
      [
        {
          l: [
            { n: 1, s: '' },
            { n: 2, s: 'y' },
          ],
        },
      ],
    ],
    [
      'elements that do not gain a field have it as null',
      { '/o/l[1]/s': 'y' },
      [{ o: { l: [{ n: 1 }, { n: 2 }] } }],
      [
        {
          o: {
            l: [
              { n: 1, s: null },
              { n: 2, s: 'y' },
            ],
          },
        },
      ],
    ],
  ])('%s', async (_, properties, input, expected) => {
    expect(await changed('UpdateRecord', properties, input)).toEqual(expected);
  });

  test('every element of long and nested arrays is set, and a copy of the field is not', async () => {
    const order = (code: string) => ({ lines: many((n) => ({ parts: [{ code: `${code}${n}` }, { code }] })) });
    const steps = [
      step('UpdateRecord', { ...byPath, '/before': '/order' }, { next: 'success' }),
      step('UpdateRecord', { '/order/lines[*]/parts[*]/code': '${field.value:toUpper()}' }),
    ];
    const { at } = await runRecords(steps, [[{ order: order('a') }, { order: order('b') }]]);
    expect(at('2.success')).toEqual([
      [
        { order: order('A'), before: order('a') },
        { order: order('B'), before: order('b') },
      ],
    ]);
  });

  test('a field cannot be set under text, and the FlowFile is kept', async () => {
    const { parked } = await runRecords(step('UpdateRecord', { '/a/b': 'x' }, { drop: ['failure'] }), ['{"a":"text"}']);
    expect(parked).toMatchObject([{ content: '{"a":"text"}', reason: expect.stringContaining('not a record') }]);
  });

  test('several values of one field are not cut down to the last', async () => {
    expect(await changed('UpdateRecord', { ...byPath, '/x': '/v[*]' }, [{ v: [1, 2] }])).toContain('arrayOf()');
  });

  test('a field that only the last record gains is written for all', async () => {
    const output = await changed(
      'UpdateRecord',
      { '/last[../i = 19999]': '${record.index}' },
      many((i) => ({ i })),
    );
    expect(output).toEqual(many((i) => ({ i, last: i === 19_999 ? '20000' : null })));
  });
});

test('steps that share a pass give what they give apart, and the right one fails', async () => {
  const services = { reader: { type: 'JsonTreeReader', properties: schemaOf({ i: 'int', s: 'string' }) } };
  const steps = [
    step('UpdateRecord', { ...byPath, '/s': 'toUpperCase(/s)' }, { next: 'success' }),
    step('UpdateRecord', { ...byPath, '/s': 'concat(/s, divide(6, /i))' }),
  ];
  const { at } = await runRecords(steps, [many(() => ({ i: 2, s: 'a' })), [{ i: 0, s: 'b' }]], services);
  expect(at('2.success')).toEqual([many(() => ({ i: 2, s: 'A3' }))]);
  expect(at('2.failure')).toEqual([[{ i: 0, s: 'B' }]]);
});

describe('RemoveRecordField', () => {
  test('a predicate removes only where it holds', async () => {
    const input = [
      { pin: 1, hide: true },
      { pin: 2, hide: false },
    ];
    expect(await changed('RemoveRecordField', { a: '/pin[/hide = isEmpty(/none)]' }, input)).toEqual([
      { pin: null, hide: true },
      { pin: 2, hide: false },
    ]);
  });

  test('a nested field is gone, although its parent is null in the first batches', async () => {
    const input = many((i) => ({ i, card: i < 19_999 ? null : { pin: 1, name: 'x' } }));
    expect(await changed('RemoveRecordField', { a: '//pin' }, input)).toEqual(
      many((i) => ({ i, card: i < 19_999 ? null : { name: 'x' } })),
    );
  });

  test('it reaches any depth of a schema that contains itself, and into maps', async () => {
    const schema = schemaOf({ pin: ['null', 'int'], tags: { type: 'map', values: 'int' }, next: ['null', 'row'] });
    const node = (next: unknown) => ({ pin: 4711, tags: { pin: 4711, other: 1 }, next });
    const { ports } = await runRecords(step('RemoveRecordField', { a: '//pin' }), [node(node(node(null)))], {
      reader: { type: 'JsonTreeReader', properties: schema },
    });
    const { content } = ports['1.success']![0]!;
    expect(content).not.toContain('4711');
    expect(content.match(/"other":1/g)).toHaveLength(3);
  });

  test('the whole record is refused', async () => {
    await expect(changed('RemoveRecordField', { a: '/' }, [])).rejects.toThrow('cannot be removed');
  });
});

describe('RenameRecordField', () => {
  test('a wildcard renames nulls too', async () => {
    expect(await changed('RenameRecordField', { '/*': '${field.name:toUpper()}' }, [{ a: null, B: 1 }])).toEqual([
      { A: null, B: 1 },
    ]);
  });

  test('names that differ by record are all written', async () => {
    expect(await changed('RenameRecordField', { '/v': 'v${record.index}' }, [{ v: 1 }, { v: 2 }])).toEqual([
      { v: null, v1: 1, v2: null },
      { v: null, v1: null, v2: 2 },
    ]);
  });
});

test.each<[string, Record<string, string>, unknown, unknown]>([
  ['UpdateRecord', { ...byPath, '/v': 'arrayOf(/a, /b)' }, { a: 1, b: 2 }, { a: 1, b: 2, v: [1, 2] }],
  ['UpdateRecord', { ...byPath, '/a': "'text'" }, { a: '' }, { a: 'text' }],
  ['UpdateRecord', { ...byPath, '/z': '/a', '/b': '/z' }, { a: 1 }, { a: 1, z: 1, b: 1 }],
  [
    'UpdateRecord',
    { ...byPath, '/o/d': "toDate(., 'yyyy-MM-dd', 'UTC')" },
    { o: { d: '1970-01-02' } },
    { o: { d: 86_400_000 } },
  ],
  ['RemoveRecordField', { a: '/v[0, 2]', b: '/none' }, { v: [1, 2, 3], none: null }, { v: [2] }],
])('%s with %j does what is asked, where NiFi does not', async (type, properties, input, expected) => {
  expect(await changed(type, properties, input)).toEqual([expected]);
});

test('a null map gains a key', async () => {
  const reader = { type: 'JsonTreeReader', properties: schemaOf({ m: ['null', { type: 'map', values: 'string' }] }) };
  const { at } = await runRecords(step('UpdateRecord', { "/m['n']": 'y' }), [{ m: null }], { reader });
  expect(at('1.success')).toEqual([[{ m: { n: 'y' } }]]);
});
