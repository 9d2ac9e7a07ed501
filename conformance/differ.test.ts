import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runChain } from '@headrace/testing';
import { expect, test } from 'vitest';

/** Our answer to each case in which NiFi loses data: the content, or a pattern for the cause of the failure. */
const OURS = {
  'ConvertRecord: CSV long rows': /more values than the 2/,
  'ConvertRecord: CSV duplicate header names': /two columns named "a"/,
  'ConvertRecord: CSV leading zeros': '[{"zip":"00501","code":"007"},{"zip":"02134","code":"010"}]',
  'ConvertRecord: CSV floats with many digits':
    '[{"lat":48.85836123,"amount":1234567.89},{"lat":-33.85678401,"amount":9.999999999E7}]',
  // As in NiFi: an equal number, written another way, is no loss.
  'ConvertRecord: CSV trailing zeros of a version': '[{"version":1.1},{"version":2.5}]',
  'ConvertRecord: CSV backslashes of a Windows path': String.raw`[{"path":"C:\\temp\\new\\bin"}]`,
  'ConvertRecord: CSV column of longs and floats': '[{"v":1.6777217E7},{"v":0.5}]',
  'ConvertRecord: JSON decimal longer than a double': '[{"amount":12345678901234567890.123456789},{"amount":0.1}]',
  'ConvertRecord: JSON array of scalars at the top': /Only objects can be records/,
  'ConvertRecord: date that does not exist': /"2023-02-30" is a day that does not exist/,
  'ConvertRecord: CSV value that itself starts and ends with quotes': String.raw`[{"a":"\"quoted\""}]`,
  'UpdateRecord: path under a missing parent':
    '[{"id":1,"name":"bolt","qty":12,"meta":{"source":"depot"}},{"id":2,"name":"hinge","qty":3,"meta":{"source":"depot"}}]',
  'UpdateRecord: concat with a null': '[{"a":"x","b":null,"c":"x-"},{"a":"x","b":"y","c":"x-y"}]',
  'QueryRecord: int overflow': '[{"square":10000000000}]',
  'QueryRecord: SUM of ints past the int range': '[{"total":4000000000}]',
  'QueryRecord: CASE with literals of different lengths':
    '[{"id":1,"level":"plenty"},{"id":2,"level":"low"},{"id":3,"level":"plenty"},{"id":4,"level":"low"},{"id":5,"level":"low"}]',
  'XMLReader: element repeated in one record only': '[{"tag":["a","b"]},{"tag":["c"]}]',
  'XMLReader: content beside attributes without a field name': '[{"weight":{"unit":"kg","value":2.5}}]',
  'XMLReader: leading zeros': '[{"zip":"00501"}]',
  'JoltTransformJSON: shift of a decimal longer than a double': '{"amount":12345678901234567890.123456789}',
  'JoltTransformJSON: shift under a scalar that is already there': /cannot be shifted to "x.y"/,
  'JoltTransformJSON: modify-overwrite intSum past the int range': '{"v":[2000000000,2000000000],"total":4000000000}',
  'JoltTransformJSON: JSON lines read as one document': /follows the end of the document/,
  'JoltTransformRecord: later record has a field that the first lacks':
    '[{"id":1,"a":1,"b":null},{"id":2,"a":null,"b":2}]',
  'JsonPathReader: fields named unlike the input vanish under an inferred schema':
    '[{"id":7,"ship":null,"lines":null,"city":"Oakton","first":"A-1"}]',
  // As in NiFi: the flow asks for this conversion by name.
  'ConvertRecord: schema text reads a fraction as an int on the way to CSV': 'qty\n2\n0\n',
  'ConvertRecord: JSON long beside a double to CSV': 'v\n9007199254740993\n0.5\n',
  'QueryRecord: alias named like a column takes the type of that column': '[{"i":42}]',
};

const cases = readFileSync(join(import.meta.dirname, 'differ/nifi-loses-data.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(cases)('$name', async ({ name, steps, services, inputs, expected }) => {
  const ours = OURS[name];
  const { ports } = await runChain({ steps, services, inputs });
  const found = Object.entries(ports).flatMap(([port, flowFiles]) =>
    flowFiles.map(({ content, attributes }) => [port, content, attributes['headrace.failure']]),
  );
  expect(found).toEqual([
    ours instanceof RegExp
      ? ['1.failure', inputs[0], expect.stringMatching(ours)]
      : [Object.keys(expected)[0], ours, undefined],
  ]);
});
