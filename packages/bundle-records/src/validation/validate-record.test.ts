import { expect, test } from 'vitest';
import { many, runRecords, schemaOf, step } from '../../test/runs.ts';

const schema = schemaOf({ i: 'int', d: 'double', s: ['null', 'string'] });

test.each([
  ['given', { type: 'JsonTreeReader', properties: schema }],
  ['inferred', { type: 'JsonTreeReader' }],
])('a few bad records among many are found, and all are written as they came, with a %s schema', async (_, reader) => {
  const bad = new Map([
    [5, '{"i":"5","d":1.0,"s":null}'],
    [9000, '{"i":1.0,"d":1.0,"s":"x"}'],
    [15_000, '{"d":2,"s":null}'],
    [19_999, '{"i":1,"d":1.5,"s":null,"more":[1.0]}'],
  ]);
  const lines = many((i) => bad.get(i) ?? `{"i":${i},"d":${i % 2 ? '1.0' : '2.5'},"s":${i % 3 ? '"é"' : null}}`);
  const properties = { ...schema, 'Allow Extra Fields': 'false', 'Validation Details Attribute Name': 'why' };
  const { ports } = await runRecords(step('ValidateRecord', properties), [lines.join('\n')], { reader });
  expect(ports['1.valid']![0]!.content).toBe(`[${lines.filter((_, i) => !bad.has(i)).join()}]`);
  expect(ports['1.invalid']![0]).toMatchObject({
    content: `[${[...bad.values()].join()}]`,
    attributes: {
      why: 'Required fields are missing: /i. Fields are not in the schema: /more. Fields have values of the wrong type: /i.',
    },
  });
});

test.each([
  ['given', { ...schemaOf({ id: 'int', name: 'string' }), 'Treat First Line as Header': 'true' }],
  ['inferred', {}],
])(
  'CSV rows that are too long, too short or mistyped are invalid one by one, with a %s schema',
  async (_, properties) => {
    const rows = many((i) => `${i},bolt`);
    const input = ['id,name', '1,a,b', ...rows, '2', 'x,c', '3,d,e,f', ''].join('\n');
    const validate = step('ValidateRecord', {
      ...schemaOf({ id: 'int', name: 'string' }),
      'Allow Extra Fields': 'false',
    });
    const { ports } = await runRecords(validate, [input], {
      reader: { type: 'CSVReader', properties },
      writer: { type: 'CSVRecordSetWriter' },
    });
    expect(ports['1.valid']![0]!.content).toBe(['id,name', ...rows, ''].join('\n'));
    expect(ports['1.invalid']![0]!.content).toBe('id,name,unknown_field_index_2\n1,a,b\n2,,,\nx,c,,\n3,d,e,f\n');
  },
);
