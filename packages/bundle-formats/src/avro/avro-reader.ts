import {
  andThen,
  declaredSchema,
  migrateSchemaProperties,
  RecordReaderFactory,
  schemaAccessProperties,
} from '@headrace/records';
import { readAvro } from '@headrace/records/avro';
import { defineService, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.avro.AvroReader',
  summary: 'Reads Avro data files, or bare Avro datums, as records.',
  details:
    'With a schema of your own, the content may be bare datums of that schema, or a data file, whose fields are then matched by name and alias.',
  differences: [
    'A file that is cut off fails. NiFi takes the records before the cut for all of them.',
    'A string that is not UTF-8 fails. NiFi replaces its bytes.',
  ],
  provides: [RecordReaderFactory],
  properties: {
    ...schemaAccessProperties({ 'embedded-avro-schema': 'Use Embedded Avro Schema' }, 'embedded-avro-schema'),
    cacheSize: property.tuning('Cache Size', { formerly: 'cache-size' }),
    fastReader: property.tuning('Fast Reader Enabled'),
  },
  migrate: migrateSchemaProperties,
  create: (values) => ({
    open: (flowFile) => andThen(declaredSchema(values, flowFile), ({ schema, content }) => readAvro(content, schema)),
  }),
});
