import { RecordReaderFactory } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { layoutSetting } from './properties.ts';

export default defineService({
  type: 'org.apache.nifi.parquet.ParquetReader',
  summary: 'Reads a Parquet file as records.',
  details: 'One row group at a time is in memory. Every codec but LZO is read.',
  differences: ['INT96 columns are read as timestamps. NiFi refuses them.'],
  provides: [RecordReaderFactory],
  properties: {
    compatibility: layoutSetting('Avro Read Compatibility'),
    wrapsItems: property.boolean('Avro Add List Element Records', {
      description:
        'In a file without an Avro schema, whether each item of a list is a record with the one field `element`.',
      formerly: 'avro-add-list-element-records',
      default: 'true',
    }),
  },
  async create({ wrapsItems }) {
    const { readParquet } = await import('./read-parquet.ts');
    return { open: ({ content }) => readParquet(content, wrapsItems) };
  },
});
