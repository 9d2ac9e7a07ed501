import {
  migrateSchemaProperties,
  RecordSetWriterFactory,
  schemaWriteProperties,
  writerFactory,
  type FormatEncoding,
} from '@headrace/records';
import { AVRO_MIME_TYPE, avroCodec, writeAvro } from '@headrace/records/avro';
import { defineService, property } from '@headrace/sdk';

const CODECS = { BZIP2: 'bzip2', DEFLATE: 'deflate', NONE: 'null', SNAPPY: 'snappy', LZO: 'xz' } as const;

export default defineService({
  type: 'org.apache.nifi.avro.AvroRecordSetWriter',
  summary: 'Writes records as an Avro data file, or as bare datums.',
  details: 'Only `Embed Avro Schema` writes a data file. Every other Schema Write Strategy writes bare datums.',
  differences: [
    'A decimal or a fraction of a second that an inherited schema cannot hold fails. NiFi rounds it.',
    'The same records give the same file. NiFi puts a random marker between blocks.',
  ],
  provides: [RecordSetWriterFactory],
  properties: {
    ...schemaWriteProperties({ 'avro-embedded': 'Embed Avro Schema' }, 'avro-embedded'),
    compression: property.oneOf('Compression Format', ['BZIP2', 'DEFLATE', 'NONE', 'SNAPPY', 'LZO'], {
      description: 'How the blocks of a data file are compressed. As in NiFi, `LZO` means xz.',
      formerly: 'compression-format',
      default: 'NONE',
    }),
    cacheSize: property.tuning('Cache Size', { formerly: 'cache-size' }),
    poolSize: property.tuning('Encoder Pool Size', { formerly: 'encoder-pool-size' }),
  },
  migrate: migrateSchemaProperties,
  async create(values) {
    const settings = {
      bare: values.schemaWrite !== 'avro-embedded',
      codec: await avroCodec(CODECS[values.compression]),
    };
    const encoding: FormatEncoding = {
      mimeType: AVRO_MIME_TYPE,
      open: (schema, out) => writeAvro(schema, out, settings),
    };
    return writerFactory(values, () => encoding);
  },
});
