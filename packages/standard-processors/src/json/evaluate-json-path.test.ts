import { isJsonContainer, jsonText, parseJson, type JsonValue } from '@headrace/expression/json';
import { compileJsonPath } from '@headrace/expression/json-path';
import { Content } from '@headrace/sdk';
import { runChain } from '@headrace/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Projection } from './projection.ts';

const toAttributes = (paths: Record<string, string>, drop: string[] = []) => [
  { type: 'EvaluateJsonPath', properties: { Destination: 'flowfile-attribute', ...paths }, drop },
];

test('long numbers keep their digits', async () => {
  const { ports } = await runChain({
    steps: toAttributes({ id: '$.id', amount: '$.amount' }),
    inputs: ['{"id":123456789012345678901,"amount":0.12345678901234567890123}'],
  });
  expect(ports['1.matched']![0]!.attributes).toMatchObject({
    id: '123456789012345678901',
    amount: '0.12345678901234567890123',
  });
});

test('what NiFi would read in part is parked when failure is dropped', async () => {
  const { ports, parked } = await runChain({
    steps: toAttributes({ a: '$.a' }, ['failure']),
    inputs: ['{"a":1}\n{"a":2}\n', Buffer.from('{"a":"é"}', 'latin1')],
  });
  expect(ports).toEqual({});
  expect(parked.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('line 2'),
    expect.stringContaining('UTF-8'),
  ]);
});

test('files with a byte order mark read like clean ones', async () => {
  const text = '\ufeff{"a":"é"}\r\n';
  const { ports } = await runChain({ steps: toAttributes({ a: '$.a' }), inputs: [text, Buffer.from(text, 'utf16le')] });
  expect(ports['1.matched']!.map(({ attributes }) => attributes.a)).toEqual(['é', 'é']);
});

test('a path that cannot be applied fails only its FlowFile', async () => {
  const { ports } = await runChain({ steps: toAttributes({ total: '$.sum()' }), inputs: ['[]', '[1,2]'] });
  expect(ports['1.failure']![0]!.content).toBe('[]');
  expect(ports['1.matched']![0]!.attributes.total).toBe('3.0');
});

test('the scan of the bytes agrees with the parser, on damaged documents too', () => {
  const paths = ['$.a', '$.a.b', '$.b[1]', '$.é', '$[0].a'].map(compileJsonPath);
  const projection = new Projection(paths.map(({ steps }) => steps!));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', 'é', 'ab'), tie('value')),
    ),
  }));
  const damage = fc.tuple(fc.nat(), fc.constantFrom('', ...'",:]}\\0.e- a'.split('')));
  const shown = (found?: JsonValue) => (found == null ? found : [isJsonContainer(found), jsonText(found)]);
  let scanned = 0;
  fc.assert(
    fc.property(value, fc.constantFrom(0, 1), damage, (document, indent, [at, inserted]) => {
      const clean = JSON.stringify(document, undefined, indent);
      const cut = at % (2 * clean.length);
      const text = clean.slice(0, cut) + inserted + clean.slice(cut + 1);
      const found = projection.read(Content.from(text));
      if (found === undefined) return;
      scanned++;
      expect(found.map(shown)).toEqual(paths.map((path) => shown(path.read(parseJson(text)))));
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(scanned).toBeGreaterThan(300);
});
