import { parseJson } from '@headrace/expression/json';
import { describe, expect, test } from 'vitest';
import { RecordBatch } from '../batch/record-batch.ts';
import { fromJson, JsonInference } from '../json/json-values.ts';
import { toJs } from '../values/plain.ts';
import type { RecordValue } from '../values/value.ts';
import { compileRecordPath } from './index.ts';

const json = parseJson(`{
  "id": 7, "big": 9007199254740993, "price": 5.5, "name": " Bolt ", "none": null, "unit price": "2",
  "ship": {"city": "Oakton", "code": "a"},
  "lines": [{"sku": "A-1", "qty": 2, "code": "b"}, {"sku": "B-22", "qty": 10}, {"sku": "A-333", "qty": 5}]
}`);
const inference = new JsonInference();
inference.add(json, {});
const record = fromJson(json, inference.type()) as RecordValue;
const batch = RecordBatch.fromRecords(record.schema, [record]);

describe('a record, a row and a column give the same results', () => {
  test.each<[string, unknown[]]>([
    ['/id', [7]],
    ["/'unit price'", ['2']],
    ['/missing/deeper', [null]],
    ['/ship/city/../code', ['a']],
    ['/ship/*', ['Oakton', 'a']],
    ['//code', ['a', 'b']],
    ['/lines[0, -1]/qty', [2, 5]],
    ['/lines[1..-1]/qty', [10, 5]],
    ['/lines[-9]', []],
    ['/lines[*][./qty >= 5]/sku', ['B-22', 'A-333']],
    ['/lines[*]/sku[../qty > 5]', ['B-22']],
    ["/lines[*][not(startsWith(./sku, 'A'))]/qty", [10]],
    ['/price > 5', [true]],
    ['/big > 9007199254740992', [true]],
    ["/id = '7'", [true]],
    ['/id!=7', [false]],
    ['/id = /none', []],
    ['toUpperCase(trim(/name))', ['BOLT']],
    ['toUpperCase(/none)', ['']],
    ['toUpperCase(substring(/none, 0, 1))', []],
    ['substring(/ship/city, 1, -2)', ['akto']],
    ["replace(/name, 'o', '$&')", [' B$&lt ']],
    [String.raw`replaceRegex(/lines[1]/sku, '(\w)-(\d+)', '$2$1')`, ['22B']],
    ["concat(/id, '-', /none, /price)", ['7-5.5']],
    ["join('+', /lines[*]/qty)", ['2+10+5']],
    ["padLeft(/id, 3, '0')", ['007']],
    ['count(/lines[*])', [3]],
    ['add(/big, 2)', [9007199254740995n]],
    ["subtract('2.5', 2)", [0.5]],
    ['multiply(/big, 2)', [18014398509481986n]],
    ['coalesce(/none, /missing, /id)', [7]],
    ['anchored(/lines, /qty)', [2, 10, 5]],
    ["recordOf('n', /id)", [{ n: 7 }]],
    ["format(toDate('2024-03-09 10:00 +02:00', 'yyyy-MM-dd HH:mm XXX'), 'HH:mm', 'UTC')", ['08:00']],
  ])('%s', (text, expected) => {
    const path = compileRecordPath(text);
    expect(path.select(record).map(({ value }) => toJs(value))).toEqual(expected);
    expect(path.selectIn(batch, 0).map(({ value }) => toJs(value))).toEqual(expected);
    expect(toJs(path.column(batch).get(0))).toEqual(expected[0] ?? null);
  });
});

test.each([
  ['name', 'Expected a path that starts with "/" or ".", a function, or text in quotes at column 1'],
  ['/a[1', 'Expected "]" at column 5'],
  ['/a[/b]', 'Expected a comparison'],
  ['/a[. > 1.5]', 'put a fraction in quotes'],
  ["concat('a)", 'closing quote'],
  ['toUppercase(/a)', 'Did you mean "toUpperCase"?'],
  ['substring(/a, 1)', 'takes 3 arguments, not 2'],
  ["matchesRegex(/a, '(')", 'is not closed'],
])('%s is refused', (text, message) => {
  expect(() => compileRecordPath(text)).toThrow(message);
});

test.each([
  ['multiply(/big, /big)', 'too large for type long'],
  ["toDate('2023-02-30', 'yyyy-MM-dd')", 'does not exist'],
  ["base64Decode('/w==')", /UTF-8/],
])('%s fails rather than change the value', (text, message) => {
  expect(() => compileRecordPath(text).select(record)).toThrow(message);
});
