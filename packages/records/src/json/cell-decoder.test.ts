import { parseJson } from '@headrace/expression/json';
import { Content } from '@headrace/sdk';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { batchesOf, ByteColumn, Form, RecordValue } from '../index.ts';
import { NO_FORMATS } from '../values/moment.ts';
import { fromJson, readJson } from './index.ts';

const space = fc.constantFrom('', '', '', ' ', '\n\t');
const leaves = [
  fc.constantFrom('0', '-7', '2147483647'),
  fc.constantFrom('12', '-9007199254740993', '123456789012345', '-1234567890123456'),
  fc.constantFrom('1.5', '2.50', '-0.0', '3', '1e3', '0.001'),
  fc.constantFrom('true', 'false'),
  fc.constantFrom('""', '"a, ]}"', String.raw`"\"\\\n"`, String.raw`"\u00e9\/"`, '"é🙂"', '"null"', '"7"'),
  fc.constantFrom('1', '"one"', 'true'),
];
const joined = (open, close) => (parts) => `${open}${parts.join(',')}${close}`;
const padded = (value) =>
  fc.tuple(space, fc.oneof({ arbitrary: value, weight: 9 }, fc.constant('null')), space).map((parts) => parts.join(''));
const member = (name, value) => fc.tuple(space, padded(value)).map(([gap, text]) => `"${name}"${gap}:${text}`);
const objectOf = (members) =>
  fc
    .tuple(...Object.entries(members).map(([name, value]) => member(name, value)))
    .chain((all) => fc.oneof({ arbitrary: fc.constant(all), weight: 3 }, fc.shuffledSubarray(all)))
    .map(joined('{', '}'));
const arrayOf = (item) => fc.array(padded(item), { maxLength: 3 }).map(joined('[', ']'));

/** Values that share a shape, so that a schema fits them. */
const shapeOf = (depth) =>
  depth === 0
    ? fc.constantFrom(...leaves)
    : fc.oneof(
        shapeOf(0),
        shapeOf(depth - 1).map(arrayOf),
        fc.dictionary(fc.constantFrom('a', 'ab', 'é', '7'), shapeOf(depth - 1), { minKeys: 1 }).map(objectOf),
      );

function plain(value) {
  if (value instanceof RecordValue) return { values: value.values.map(plain), original: value.original };
  return Array.isArray(value) ? value.map(plain) : value;
}

test('a nested field decodes from its text as it does from parsed JSON', () => {
  let fromText = 0;
  const samples = shapeOf(3).chain((value) => fc.array(value, { minLength: 1, maxLength: 4 }));
  const property = fc.property(samples, (texts) => {
    const content = Content.from(texts.map((text) => `{"x":${text}}`).join('\n'));
    for (const { columns } of batchesOf(readJson(content, undefined, { formats: NO_FORMATS }))) {
      const [column] = columns;
      for (const [row, text] of texts.entries()) {
        if (!(column instanceof ByteColumn) || column.form(row) < Form.json) continue;
        fromText++;
        expect(plain(column.get(row))).toEqual(plain(fromJson(parseJson(text), column.type)));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(fromText).toBeGreaterThan(1000);
});
