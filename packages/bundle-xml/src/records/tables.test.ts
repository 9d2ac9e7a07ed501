import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const TYPES = { id: 'long', price: 'double', ratio: 'float', paid: 'boolean', name: 'string', when: 'string' };
const SCHEMA = JSON.stringify({
  type: 'record',
  name: 'row',
  fields: Object.entries(TYPES).map(([name, type]) => ({ name, type: ['null', type], aliases: [`${name}2`] })),
});
const DECLARED = { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': SCHEMA };

const row = (id) =>
  `<row><id>${id}</id><price>-${id}.250</price><ratio>1.5</ratio><paid>${id % 2 === 0}</paid><name>Zoë ${id}</name><when>soon</when></row>\n`;
const rows = (count) => Array.from({ length: count }, (_, id) => row(id)).join('');
const [BEFORE, AFTER] = [rows(1100), rows(3)];

const TEXTS = [
  ['', ' ', '\u3000', '5 ', ' 5', '007', '-0', '1e3', '2.50', '3', '99999999999999999999', '0.0001', 'true', 'TRUE'],
  ['a&amp;b', '&#65;', '&nope;', 'a & b', 'a\r\nb', 'a\tb\n', 'a]]>b', 'a>b', '"\\', '🙂', '\x01', '\0', '\uffff'],
  ['<![CDATA[<]]>', 'a<!-- b -->c', '<b>1</b>', '2024-01-02', 'text'],
].flat();
const name = fc.constantFrom(...Object.keys(TYPES), 'name2', 'other', 'row', 'x:id', '1st');
const part = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(name, fc.constantFrom(...TEXTS)).map(([tag, text]) => `<${tag}>${text}</${tag}>`) },
  name.chain((tag) => fc.constantFrom(`<${tag}/>`, `<${tag} />`, `<${tag} a="1">2</${tag}>`, `<${tag}>`, `<${tag}/x`)),
  fc.constantFrom('\r\n  ', 'stray', '</row><row>'),
);
const oddRow = fc.array(part, { maxLength: 2, minLength: 1 }).map((parts) => `<row>${parts.join('')}</row>`);
const ENDINGS = ['', '</rows>\r\n', '</rows>x', '</rows></rows>', '</rows><!-- end -->', '<row></row></rows>'];

test.each([
  ['an inferred schema', {}],
  ['an inferred schema with dates', { 'Date Format': 'yyyy-MM-dd' }],
  ['a declared schema', DECLARED],
])('a list of flat records reads as any other XML does, with %s', async (_, properties) => {
  const bodies = [
    ...fc
      .sample(oddRow, { numRuns: Number(process.env.EFFORT ?? 1) * 60, seed: 1 })
      .map((odd) => `${odd}${AFTER}</rows>`),
    ...ENDINGS,
  ];
  async function read(prolog) {
    const { ports } = await runChain({
      steps: [{ type: 'ConvertRecord', properties: { 'Record Reader': 'xml', 'Record Writer': 'json' } }],
      services: {
        xml: { type: 'XMLReader', properties: { ...properties, 'Expect Records as Array': 'true' } },
        json: { type: 'JsonRecordSetWriter', properties: { 'Schema Write Strategy': 'full-schema-attribute' } },
      },
      inputs: bodies.map((body) => ({ content: `${prolog}<rows>${BEFORE}${body}`, attributes: { body } })),
    });
    const outcomes = (port, outcome) => ports[port].map((each) => [each.attributes.body, ...outcome(each)]);
    return [
      outcomes('1.success', ({ content, attributes }) => [
        attributes['record.count'],
        attributes['avro.schema'],
        content.slice(0, 200) + content.slice(-700),
      ]),
      outcomes('1.failure', ({ attributes }) => [attributes['headrace.failure']]),
    ];
  }
  // A comment before the root rules the short cut out.
  const [successes, failures] = await read('<!-- -->');
  expect(Math.min(successes.length, failures.length)).toBeGreaterThan(10);
  expect(await read('<?xml version="1.0"?>')).toEqual([successes, failures]);
});
