import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readDataflowProperties, readEngineProperties } from '@headrace/config';
import { runChain } from '@headrace/testing';
import { openFlow } from 'headrace';
import { afterAll, describe, expect, test } from 'vitest';
import { readAliases } from '../../packages/registry/src/aliases/alias-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'saved-'));
afterAll(() => rmSync(folder, { recursive: true }));

const SAVINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'a byte order mark and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'CR alone': (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

function saved(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

async function result(type, properties, input, port, services) {
  const attributes = { city: 'Köln' };
  const { ports } = await runChain({ steps: [{ type, properties }], services, inputs: [input], attributes });
  return ports[`1.${port}`]?.[0];
}
const content = async (...step) => (await result(...step))?.content;
async function lookUp(type, properties) {
  const step = { 'Lookup Service': 'table', found: 'de' };
  return (await result('LookupAttribute', step, '', 'matched', { table: { type, properties } }))?.attributes.found;
}
const nameOf = async (file) => (await openFlow(file)).name;

const PIPELINE = 'version: 1\nname: Köln\nsource:\n  stdin: {}\nsink:\n  stdout: {}\n';
const DEFINITION = '{\n"flowContents": { "identifier": "a", "name": "Köln" }\n}\n';

/** By file name: its text, and what must make "Köln" of it. */
const STRICT = {
  'flow.json': [DEFINITION, nameOf],
  'template.xml': ['<template>\n<name>Köln</name>\n<snippet/>\n</template>\n', nameOf],
  'mapping.txt': [
    'de\tKöln\nfr\tNice\n',
    (file) => content('ReplaceTextWithMapping', { 'Mapping File': file }, 'de', 'success'),
  ],
  'dictionary.txt': [
    'Köln\nNice\n',
    (file) => content('ScanAttribute', { 'Dictionary File': file }, 'Köln', 'matched'),
  ],
  'terms.txt': ['Köln\nNice\n', (file) => content('ScanContent', { 'Dictionary File': file }, 'Köln', 'matched')],
  'grok.txt': [
    'CITY Köln\nOTHER Nice\n',
    (file) => content('ExtractGrok', { 'Grok Patterns': file, 'Grok Expression': '%{CITY:city}' }, 'Köln', 'matched'),
  ],
  'schema.json': [
    '{\n"enum": [["Köln"]]\n}\n',
    async (file) => JSON.parse(await content('ValidateJson', { 'JSON Schema': file }, '["Köln"]', 'valid'))[0],
  ],
  'jolt.json': [
    '[{\n"operation": "default",\n"spec": { "city": "Köln" } }]\n',
    async (file) =>
      JSON.parse(await content('JoltTransformJSON', { 'Jolt Specification': file }, '{}', 'success')).city,
  ],
};

const ALSO_LATIN_1 = {
  'pipeline.yaml': [PIPELINE, nameOf],
  'engine.properties': [
    'nifi.stateless.nar.directory=Köln\nnifi.stateless.working.directory=work\n',
    (file) => readEngineProperties(file).config.narDirectory.slice(-4),
  ],
  'flow.properties': [
    'nifi.stateless.flow.name=Köln\nnifi.stateless.flow.snapshot.file=flow.json\n',
    (file) => readDataflowProperties(file, {}).config.name,
  ],
  'lookup.properties': [
    'de=Köln\nfr=Nice\n',
    (file) => lookUp('PropertiesFileLookupService', { 'Configuration File': file }),
  ],
  'aliases.xml': [
    '<aliases><alias>\n<internal>Köln</internal>\n<external>https://example.org</external>\n</alias></aliases>\n',
    (file) => readAliases(file)[0].internal,
  ],
};

describe.each(Object.entries({ ...STRICT, ...ALSO_LATIN_1 }))('%s', (name, [text, read]) => {
  test.each(Object.entries(SAVINGS))('saved with %s', async (_, save) => {
    expect(await read(saved(name, save(text)))).toBe('Köln');
  });

  test('saved as Latin-1', async () => {
    const reading = Promise.resolve(saved(name, Buffer.from(text, 'latin1'))).then(read);
    if (name in STRICT) await expect(reading).rejects.toThrow('not UTF-8');
    else expect(await reading).toBe('Köln');
  });
});

test.each(Object.entries(SAVINGS))('a gzipped flow saved with %s', async (_, save) => {
  expect(await nameOf(saved('flow.json.gz', gzipSync(save(DEFINITION))))).toBe('Köln');
});

test('a lookup table with the cleared rows of a spreadsheet', async () => {
  const file = saved('table.csv', '\ufeffkey,city\r\n,\r\nde,Köln\r\n,\r\n');
  const table = { 'CSV File': file, 'Lookup Key Column': 'key', 'Lookup Value Column': 'city' };
  expect(await lookUp('SimpleCsvFileLookupService', table)).toBe('Köln');
});

test('YAML pasted from a web page is told of its no-break space', async () => {
  const file = saved('pasted.yaml', PIPELINE.replace(': ', ':\u00a0'));
  await expect(openFlow(file)).rejects.toThrow(/:1:1: .*no-break space/);
});

test.each([
  ['fenced.yaml', `\`\`\`yaml\n${PIPELINE}\`\`\`\n`, /:1:1: .*Markdown code fence/],
  ['half-fenced.yaml', `${PIPELINE}\`\`\`\n`, /:7:1: .*Markdown code fence/],
  ['handle.yaml', PIPELINE.replace('Köln', '@Köln'), /:2:7: .*needs quotes/],
  ['empty.yaml', '# To do\n', /is empty/],
  ['fenced.json', `\`\`\`json\n${DEFINITION}\`\`\`\n`, /Markdown code fence/],
  ['commented.json', `// Exported on Monday\n${DEFINITION}`, /starts with a comment/],
])('%s is told its fault', async (name, text, message) => {
  await expect(openFlow(saved(name, text))).rejects.toThrow(message);
});

test('a code fence within a YAML value is text', async () => {
  expect(await nameOf(saved('fence.yaml', PIPELINE.replace('Köln', '|-\n  ```')))).toBe('```');
});

describe('CSV from a spreadsheet', () => {
  const convert = (input, port, properties = {}) =>
    result('ConvertRecord', { 'Record Reader': 'csv', 'Record Writer': 'json' }, input, port, {
      csv: { type: 'CSVReader', properties },
      json: { type: 'JsonRecordSetWriter' },
    });

  test.each([
    [',', ','],
    [';', ','],
    [';', ';'],
  ])('the line "sep=%s" is not taken for a header separated by "%s"', async (mark, separator) => {
    const failed = await convert(`sep=${mark}\nkey${mark}city\nde${mark}Köln\n`, 'failure', {
      'Value Separator': separator,
    });
    expect(failed.attributes['headrace.failure']).toContain(`Remove it, and set Value Separator to "${mark}"`);
  });

  test('a column may have a name that starts so', async () => {
    expect((await convert('sep=1,city\nde,Köln\n', 'success')).content).toBe('[{"sep=1":"de","city":"Köln"}]');
  });
});

const CITY_SCHEMA = '{ "type": "record", "name": "r", "fields": [{ "name": "city", "type": "string" }] }';

describe.each([
  ['JsonTreeReader', {}],
  ['JsonTreeReader', { 'Schema Access Strategy': 'schema-text-property', 'Schema Text': CITY_SCHEMA }],
  ['JsonPathReader', { city: '$.city' }],
])('JSON data for %s with %j', (type, properties) => {
  test.each(Object.entries(SAVINGS))('saved with %s', async (_, save) => {
    const step = { 'Record Reader': 'in', 'Record Writer': 'out' };
    const services = { in: { type, properties }, out: { type: 'JsonRecordSetWriter' } };
    for (const length of [1, 20_000]) {
      const records = Array.from({ length }, () => ({ city: 'Köln' }));
      const input = save(JSON.stringify(records, null, 1));
      expect(await content('ConvertRecord', step, input, 'success', services)).toBe(JSON.stringify(records));
    }
  });
});
