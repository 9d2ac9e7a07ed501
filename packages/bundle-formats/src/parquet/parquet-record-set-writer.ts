import {
  migrateSchemaProperties,
  RecordSetWriterFactory,
  schemaWriteProperties,
  writerFactory,
} from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { PARQUET_DIFFERENCES, writingProperties } from './properties.ts';

export default defineService({
  type: 'org.apache.nifi.parquet.ParquetRecordSetWriter',
  summary: 'Writes records as a Parquet file.',
  differences: PARQUET_DIFFERENCES,
  provides: [RecordSetWriterFactory],
  properties: {
    ...schemaWriteProperties(),
    ...writingProperties,
    cacheSize: property.tuning('Cache Size', { formerly: 'cache-size' }),
    int96: property.unsupported('INT96 Fields', 'timestamps are written as INT64, not as the deprecated INT96', {
      formerly: 'int96-fields',
    }),
  },
  migrate: migrateSchemaProperties,
  async create(values) {
    const encoding = await (await import('./write-parquet.ts')).parquetEncoding(values.codec);
    return writerFactory(values, () => encoding);
  },
});
