import { runChain, type ChainComponent } from '@headrace/testing';
import { lines, order, ordersCsv, randomSource } from '../data.ts';
import { getFile, jsonLines, orderSchema, putFile, records, writeLines, type Workload } from '../workload.ts';

const csv = { type: 'CSVReader', properties: { ...orderSchema, 'Treat First Line as Header': 'true' } };
const avroReader = { type: 'AvroReader' };
const avroWriter = { type: 'AvroRecordSetWriter' };
const convertRecord = { type: 'ConvertRecord', properties: records('reader', 'writer') };

const converting = (reader: ChainComponent, writer: ChainComponent): Pick<Workload, 'steps' | 'services'> => ({
  steps: [getFile, { ...convertRecord, next: 'success' }, putFile],
  services: { reader, writer },
});

async function converted(input: string | Buffer, reader: ChainComponent, writer: ChainComponent): Promise<Buffer> {
  const { ports } = await runChain({ steps: [convertRecord], services: { reader, writer }, inputs: [input] });
  return ports['1.success']![0]!.bytes;
}

function ordersXml(count: number, seed: number): string {
  const random = randomSource(seed);
  const element = ([name, value]: [string, unknown]): string => `<${name}>${String(value)}</${name}>`;
  return `<orders>\n${lines(count, (index) => `<order>${Object.entries(order(random, index)).map(element).join('')}</order>`)}</orders>`;
}

const xmlReader = (properties = {}): ChainComponent => ({
  type: 'XMLReader',
  properties: { ...properties, 'Expect Records as Array': 'true' },
});

export const workloads: Record<string, Workload> = {
  'avro-to-json': {
    ...converting(avroReader, jsonLines),
    target: 2,
    count: 500_000,
    input: (count, seed) => converted(ordersCsv(count, seed), csv, avroWriter),
  },
  'csv-to-avro': {
    ...converting(csv, avroWriter),
    target: 2,
    count: 500_000,
    input: ordersCsv,
    normalize: async (bytes) => String(await converted(bytes, avroReader, jsonLines)),
  },
  'xml-to-json': { ...converting(xmlReader(), jsonLines), target: 2, count: 200_000, input: ordersXml },
  'xml-to-json-tuned': {
    ...converting(xmlReader(orderSchema), jsonLines),
    target: 2,
    count: 200_000,
    input: ordersXml,
  },
  'split-xml': {
    target: 2,
    count: 50_000,
    input: ordersXml,
    steps: [
      getFile,
      { type: 'SplitXml', next: 'split', drop: ['original'] },
      {
        type: 'EvaluateXPath',
        properties: { Destination: 'flowfile-attribute', id: '/order/id', country: '//country' },
        next: 'matched',
      },
      {
        type: 'ReplaceText',
        properties: {
          'Replacement Strategy': 'Always Replace',
          'Evaluation Mode': 'Entire text',
          'Replacement Value': '${id},${country}',
        },
        next: 'success',
      },
      ...writeLines,
    ],
  },
};
