import { gzipSync } from 'node:zlib';
import { compileTemplate } from '@headrace/expression';
import { compileJsonPath } from '@headrace/expression/json-path';
import { readFlow } from '@headrace/flow';
import { compileDatePattern, compileRegex } from '@headrace/java-compat';
import { parseAvroSchema } from '@headrace/records';
import { compileRecordPath } from '@headrace/records/path';
import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';
import { parseYaml } from '../../packages/config/src/yaml/parse-yaml.ts';

const DEPTH = 20_000;
const nested = (open, middle, close, depth = DEPTH) => open.repeat(depth) + middle + close.repeat(depth);
const flow = (text) => readFlow(Buffer.from(text), 'flow');
const yaml = (text) => parseYaml(text, 'a.yaml');
/** Nine levels, each ten times the one before. */
const tenfold = (level) => Array.from({ length: 9 }, (_, at) => level(at + 1, at)).join('\n');

test.each([
  ['an expression', compileTemplate, nested('${a:append(', '1', ')}'), /200/],
  ['a chain of functions', compileTemplate, `\${a${':trim()'.repeat(DEPTH)}}`, /1000/],
  ['a JsonPath', compileJsonPath, `$[?(${nested('(', '@.a', ')')})]`, /100 levels/],
  ['a RecordPath', compileRecordPath, nested('trim(', '/a', ')'), /deep/],
  ['a regular expression', compileRegex, nested('(', 'a', ')'), /200 levels/],
  ['a character class', compileRegex, nested('[', 'a', ']'), /200 levels/],
  ['a date pattern', compileDatePattern, nested('[', 'y', ']'), /100 optional/],
  ['an Avro schema', parseAvroSchema, nested('{"type":"array","items":', '"int"', '}'), /100/],
  [
    'groups in JSON',
    flow,
    `{"flowContents":${nested('{"identifier":"a","name":"a","processGroups":[', '', ']}')}}`,
    /100/,
  ],
  ['a flow in XML', flow, nested('<template>', '', '</template>'), /300/],
  ['YAML', yaml, nested('[', '', ']'), /200 deep/],
  ['a YAML alias within its anchor', yaml, 'a: &a [*a]', /200 deep/],
  ['YAML aliases', yaml, `a0: &a0 x\n${tenfold((n, m) => `a${n}: &a${n} [${`*a${m},`.repeat(10)}]`)}`, /500000 values/],
])('%s beyond its limit is refused', async (_, read, text, message) => {
  await expect(Promise.resolve(text).then((each) => read(each))).rejects.toThrow(message);
});

test('a small gzip file that holds a huge flow is refused', async () => {
  const megabyte = gzipSync(Buffer.alloc(2 ** 20, ' '));
  await expect(readFlow(Buffer.concat(Array(300).fill(megabyte)), 'flow')).rejects.toThrow('larger than 256 MB');
});

const json = nested('{"a":[', '1', ']}');
const xml = nested('<a>', '1', '</a>');
const entities = `<!DOCTYPE a [<!ENTITY e0 "x">${tenfold((n, m) => `<!ENTITY e${n} "${`&e${m};`.repeat(10)}">`)}]><a><b>&e9;</b></a>`;
const converting = { 'Record Reader': 'reader', 'Record Writer': 'writer' };
const toAttribute = (a) => ({ Destination: 'flowfile-attribute', a });

test.each([
  ['ConvertRecord', converting, json, /1000/, 'JsonTreeReader'],
  ['EvaluateJsonPath', toAttribute('$..a'), json, /1000/],
  ['SplitJson', { 'JsonPath Expression': '$.a' }, json, /1000/],
  ['FlattenJson', {}, json, /1000/],
  ['FlattenJson', { 'Return Type': 'unflatten' }, `{"${'a.'.repeat(DEPTH)}a":1}`, /1000/],
  ['JoltTransformJSON', { 'Jolt Transform': 'jolt-transform-sort' }, json, /1000/],
  ['ValidateJson', { 'JSON Schema': '{"properties":{"a":{"items":{"$ref":"#"}}}}' }, json, /1000/],
  ['ConvertRecord', converting, xml, /1000/, 'XMLReader'],
  ['EvaluateXPath', toAttribute('count(//a)'), xml, /1000/],
  ['SplitXml', {}, xml, /1000/],
  ['ConvertRecord', converting, entities, /entit/i, 'XMLReader'],
  ['EvaluateXPath', toAttribute('/a/b'), entities, /DOCTYPE/],
])('%s fails only the FlowFile that is beyond a limit (%#)', async (type, properties, input, message, reader) => {
  const services = reader && { reader: { type: reader }, writer: { type: 'JsonRecordSetWriter' } };
  const { ports } = await runChain({ steps: [{ type, properties }], services, inputs: [input] });
  expect(ports['1.failure']?.[0].attributes['headrace.failure']).toMatch(message);
});

test.each([
  ['JsonTreeReader', nested('{"a":', '1', '}', 990)],
  ['XMLReader', nested('<a>', '1', '</a>', 991)],
])('%s reads what is just within the limit', async (type, input) => {
  const services = { reader: { type }, writer: { type: 'JsonRecordSetWriter' } };
  const { ports } = await runChain({
    steps: [{ type: 'ConvertRecord', properties: converting }],
    services,
    inputs: [input],
  });
  expect(ports['1.failure']?.[0].attributes['headrace.failure']).toBeUndefined();
  expect(ports['1.success'][0].content).toBe(`[${nested('{"a":', '1', '}', 990)}]`);
});
