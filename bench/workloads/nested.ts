// Records that are nested or untidy, and so cannot be copied field by field as bytes.
import type { ChainComponent, ChainStep } from '@headrace/testing';
import { events, lines, orderDocuments, ordersCsv, randomSource } from '../data.ts';
import { getFile, jsonLines, orderSchema, putFile, records, step, type Workload } from '../workload.ts';

/** With members that are missing or null, and escapes as Python writes them. */
function posts(count: number, seed: number): string {
  const { below, pick, word } = randomSource(seed);
  return lines(count, (id) =>
    JSON.stringify({
      id,
      text: `${word()} ${word()} ${pick(['', '🙂', '"so true"'])}`,
      score: below(100) / 4,
      geo: pick([null, { lat: below(9000) / 100, lon: below(9000) / 100 }]),
      reply: pick([undefined, below(1000)]),
      user: { name: word(), bio: pick([null, word()]), url: pick([undefined, `https://example.org/${word()}`]) },
      tags: Array.from({ length: below(3) }, word),
    }).replaceAll('é', '\\u00e9'),
  );
}

const both = records('reader', 'writer');
const convert = step('ConvertRecord', both);

const flow = (
  count: number,
  input: Workload['input'],
  steps: readonly ChainStep[],
  services: Record<string, ChainComponent> = {},
): Workload => ({
  target: 2,
  count,
  input,
  steps: [getFile, ...steps, putFile],
  services: { reader: { type: 'JsonTreeReader' }, writer: jsonLines, ...services },
});

const reshape = [
  { operation: 'shift', spec: { id: 'id', user: { name: 'who', plan: 'plan' }, items: { '*': { sku: 'skus[]' } } } },
  { operation: 'default', spec: { source: 'web' } },
];

const typedOrders = orderSchema['Schema Text']!.replace(
  '"placed","type":"string"',
  '"placed","type":{"type":"long","logicalType":"timestamp-millis"}',
).replace('"double"', '{"type":"bytes","logicalType":"decimal","precision":10,"scale":2}');

export const workloads: Record<string, Workload> = {
  'update-nested': flow(300_000, events, [
    step('UpdateRecord', {
      ...both,
      '/user/name': '${field.value:toUpper()}',
      '/items[*]/count': '${field.value:plus(1)}',
      '/time': "${field.value:format('yyyy-MM-dd HH:mm')}",
    }),
  ]),
  'fork-records': flow(300_000, events, [
    step('ForkRecord', { ...both, Mode: 'split', items: '/items' }, 'fork', ['original']),
  ]),
  'jolt-records': flow(300_000, events, [
    step('JoltTransformRecord', { ...both, 'Jolt Specification': JSON.stringify(reshape) }, 'success', ['original']),
  ]),
  'indent-json': flow(300_000, events, [convert], {
    writer: { type: 'JsonRecordSetWriter', properties: { 'Pretty Print JSON': 'true' } },
  }),
  'untidy-json': flow(400_000, posts, [convert]),
  'nested-avro': flow(300_000, events, [convert, step('ConvertRecord', records('avro', 'json'))], {
    writer: { type: 'AvroRecordSetWriter', properties: { 'Compression Format': 'SNAPPY' } },
    avro: { type: 'AvroReader' },
    json: jsonLines,
  }),
  'json-to-xml': flow(300_000, events, [convert], {
    writer: { type: 'XMLRecordSetWriter', properties: { 'Name of Root Tag': 'events', 'Name of Record Tag': 'event' } },
  }),
  'nested-xml': flow(200_000, (count, seed) => `<orders>${orderDocuments(count, seed)}</orders>`, [convert], {
    reader: { type: 'XMLReader', properties: { 'Expect Records as Array': 'true', 'Field Name for Content': 'value' } },
  }),
  timestamps: flow(600_000, ordersCsv, [convert], {
    reader: {
      type: 'CSVReader',
      properties: {
        ...orderSchema,
        'Schema Text': typedOrders,
        'Timestamp Format': 'yyyy-MM-dd HH:mm:ss',
        'Treat First Line as Header': 'true',
      },
    },
    writer: { ...jsonLines, properties: { ...jsonLines.properties, 'Timestamp Format': "yyyy-MM-dd'T'HH:mm:ssXXX" } },
  }),
};
