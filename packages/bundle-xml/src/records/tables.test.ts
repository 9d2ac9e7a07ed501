import { field, Schema, types } from '@headrace/records';
import { scanXmlTable } from '@headrace/records/xml';
import { Content } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readXml } from './read-xml.ts';

const SAMPLES = { numRuns: Number(process.env.EFFORT ?? 1) * 60, seed: 1 };

/** Reads each body, after the same records, with the short cut and without. */
async function expectSameEitherWay(before, bodies, properties) {
  async function read(prolog) {
    const { ports } = await runChain({
      steps: [{ type: 'ConvertRecord', properties: { 'Record Reader': 'xml', 'Record Writer': 'json' } }],
      services: {
        xml: { type: 'XMLReader', properties: { ...properties, 'Expect Records as Array': 'true' } },
        json: {
          type: 'JsonRecordSetWriter',
          properties: { 'Schema Write Strategy': 'full-schema-attribute' },
        },
      },
      inputs: bodies.map((body) => ({
        content: `${prolog}<rows xmlns:n="urn:n">${before}${body}`,
        attributes: { body },
      })),
    });
    const outcomes = (port, outcome) => ports[port].map((each) => [each.attributes.body, ...outcome(each)]);
    return [
      outcomes('1.success', ({ content, attributes }) => [
        attributes['record.count'],
        attributes['avro.schema'],
        content.slice(0, 200) + content.slice(-900),
      ]),
      outcomes('1.failure', ({ attributes }) => [attributes['headrace.failure']]),
    ];
  }
  // A DOCTYPE before the root rules the short cut out.
  const [successes, failures] = await read('<!DOCTYPE rows>');
  expect(Math.min(successes.length, failures.length)).toBeGreaterThan(10);
  expect(await read('<?xml version="1.0"?><!-- <é> -->')).toEqual([successes, failures]);
}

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
  const bodies = [...fc.sample(oddRow, SAMPLES).map((odd) => `${odd}${AFTER}</rows>`), ...ENDINGS];
  await expectSameEitherWay(BEFORE, bodies, properties);
});

const order = (id) =>
  `<order id="${id}" n:paid='true'><who at="jp">Zoë ${id}</who><lines>\n <line sku="a"><qty>${id}</qty></line>\n <line sku="b"/></lines><tag>a</tag><tag>b</tag><sum>1.5</sum></order>\n`;
const orders = (count) => Array.from({ length: count }, (_, id) => order(id)).join('');

const record = (name, fields) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([each, type]) => ({ name: each, type: ['null', type].flat() })),
});
const ORDER = record('order', {
  id: 'long',
  _id: 'string',
  who: record('who', { at: 'string', _at: 'string', value: 'string' }),
  lines: record('lines', { line: { type: 'array', items: record('line', { _sku: 'string', qty: 'int' }) } }),
  tag: { type: 'array', items: 'string' },
  sum: ['double', record('sum', { at: 'string' })],
  other: { type: 'map', values: 'string' },
});
const NESTED = { ...DECLARED, 'Schema Text': JSON.stringify(ORDER) };

const text = fc.constantFrom(...TEXTS, ' <![CDATA[a]]>&lt;<![CDATA[&\r]]]> ', '<![CDATA[]]>', '<![CDATA[a', "'");
const word = fc.constantFrom('id', 'who', 'at', 'value', 'line', 'n:line', 'sku', 'qty', 'tag', 'sum', 'other', 'x:id');
const insertion = fc.oneof(
  text,
  fc.tuple(word, text).map(([tag, value]) => `<${tag}>${value}</${tag}>`),
  word.chain((tag) => fc.constantFrom(`<${tag}/>`, `<${tag} at="1" />`, `<${tag} xmlns="u">2</${tag} >`)),
);
const attribute = fc.oneof(
  fc.tuple(word, text).map(([each, value]) => ` ${each} = '${value}'`),
  fc.constantFrom(' xmlns="u"', ' xmlns:x="u" x:a=""', ' xmlns:n=""', ' a="1" a="1"', 'a="1"', ' a', ' a=1', '\n', '/'),
);
/** An order with something else in place of one match. */
const changed = (pattern, replacement) =>
  fc
    .tuple(fc.constantFrom(...order(7).matchAll(pattern)), replacement)
    .map(([{ input, index, 0: found }, part]) => input.slice(0, index) + part + input.slice(index + found.length));
const oddOrder = fc.oneof(
  changed(/(?<=>)[^<]*/g, insertion),
  changed(/(?<=<\w[^<>]*)(?=\/?>)| [\w:]+=["'][^"']*["']/g, attribute),
  changed(/(?<==["'])\w+|(?<=>)[\w.][^<]*/g, text),
  changed(/ [\w:]+=["'][^"']*["']|<(\w+)[^>]*>.*?<\/\1>/g, fc.constant('')),
);

test.each([
  ['an inferred schema', {}],
  ['an inferred schema and a prefix', { 'Attribute Prefix': '_', 'Field Name for Content': 'qty' }],
  ['an inferred schema and no attributes', { 'Parse XML Attributes': 'false' }],
  ['a declared schema', NESTED],
  ['a declared schema and a prefix', { ...NESTED, 'Attribute Prefix': '_', 'Field Name for Content': 'value' }],
])('a list of nested records reads as any other XML does, with %s', { timeout: 60_000 }, async (_, properties) => {
  const bodies = fc.sample(oddOrder, SAMPLES).map((odd) => `${odd}${order(8)}</rows>`);
  // Inference takes its sample from the first 1024.
  await expectSameEitherWay(orders('Schema Text' in properties ? 120 : 1030), bodies, properties);
});

test('the short cut reads attributes, nesting and CDATA to the end', () => {
  const line = new Schema([field('sku', types.string), field('value', types.string)]);
  const schema = new Schema([field('id', types.int), field('line', types.array(types.record(line)))]);
  const one = '<o id="1" xmlns="u"><skipped a="1"><b/></skipped><line sku="a"/><line><![CDATA[<]]></line></o>';
  const table = scanXmlTable(Content.from(`<!-- a --><?b c?><r>${one.repeat(5000)}</r>`), {
    schema,
    formats: {},
    attributePrefix: '',
    contentField: 'value',
    watches: false,
    transient: false,
    decode: (path, _, value) => `${path.join('/')}: ${value}`,
  });
  const found = [];
  let next = table.next();
  for (; !next.done; next = table.next()) found.push(...next.value.rows());
  expect([next.value, found.length]).toEqual([true, 5000]);
  expect(found.at(-1)).toMatchObject([1, [{ values: ['a', undefined] }, { values: [undefined, 'line/value: <'] }]]);
});

test.each([
  ['<qty>5</qty>', types.int],
  ['<qty>5000000000</qty>', types.long],
  ['<qty>5</qty><qty>6</qty>', types.array(types.int)],
])('a schema that is not provisional has the type of a late %s', (late, type) => {
  const content = Content.from(`<r xmlns:n="n">${orders(1030)}<order><lines><line>${late}</line></lines></order></r>`);
  const settings = { formats: {}, isArray: true, attributePrefix: '', contentField: undefined, lenient: false };
  const line = new Schema([field('sku', types.string), field('qty', type)]);
  const lines = readXml(content, undefined, settings).schema.field('lines').type.schema;
  expect(lines.key).toBe(new Schema([field('line', types.array(types.record(line)))]).key);
});
