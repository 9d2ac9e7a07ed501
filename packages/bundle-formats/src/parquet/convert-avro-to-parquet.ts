import { readAvro } from '@headrace/records/avro';
import { defineProcessor, type Content } from '@headrace/sdk';
import { PARQUET_DIFFERENCES, writingProperties } from './properties.ts';
import { writeAll } from './write-all.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.parquet.ConvertAvroToParquet',
  summary: 'Converts an Avro data file to a Parquet file.',
  differences: PARQUET_DIFFERENCES,
  properties: writingProperties,
  relationships: ['success', 'failure'],
  writes: { filename: 'With the extension `.parquet`.', 'record.count': 'The number of records.' },
  async create({ codec }, context) {
    const encoding = await (await import('./write-parquet.ts')).parquetEncoding(codec);
    return async function* (flowFile, to) {
      let content: Content, count: number;
      try {
        const records = await readAvro(flowFile.content, undefined);
        [content, count] = yield* writeAll(records, encoding, context.newContent());
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const filename = `${(flowFile.attribute('filename') ?? '').replace(/\.[^.]*$/, '')}.parquet`;
      to.success(flowFile.withContent(content).withAttributes({ filename, 'record.count': count }));
    };
  },
});
