import { avroName, avroSchemaText, parseAvroSchema, type RecordFormat, type Schema } from '@headrace/records';
import { AVRO_MIME_TYPE, avroCodec, writeAvro } from '@headrace/records/avro';
import { property, type Values } from '@headrace/sdk';
import { recordSchemaOf, typingOf, typingProperties, type ResultFormat, type ResultFormats } from './result-format.ts';

/** NiFi's LZO is in truth xz. */
const CODECS = { NONE: 'null', DEFLATE: 'deflate', SNAPPY: 'snappy', BZIP2: 'bzip2', LZO: 'xz' } as const;

type Compression = keyof typeof CODECS;

export const avroResultProperties = {
  normalize: property.boolean('Normalize Table and Column Names', {
    default: 'false',
    formerly: ['dbf-normalize', 'Normalize Table/Column Names'],
    description: 'Keeps names to ASCII letters, digits and `_`. What Avro does not allow becomes `_` either way.',
  }),
  ...typingProperties,
};

export const compressionProperty = property.oneOf('Compression Format', Object.keys(CODECS) as Compression[], {
  default: 'NONE',
  formerly: 'compression-format',
  description: 'The codec of the Avro file.',
});

export const AVRO_DIFFERENCES = [
  'With logical types, a time column with more than three digits after the point is written in microseconds, which NiFi cuts off.',
  'A fraction in a decimal column that declares no scale fails while Default Decimal Scale is 0. NiFi rounds it to a whole number.',
  'An array is an Avro array, not the bytes of its text.',
];

const asciiName = (name: string): string => name.replace(/\W/g, '_').replace(/^(?=\d)/, '_');

function schemaMaker(rename: (name: string) => string): ResultFormat['schemaOf'] {
  return (fields, table): Schema => {
    const plain = recordSchemaOf(fields.map(({ name, type }) => ({ name: rename(name), type })));
    const avro = JSON.parse(avroSchemaText(plain)) as { fields: { name: string; type: unknown[] }[] };
    return parseAvroSchema(
      JSON.stringify({
        type: 'record',
        name: rename(table || 'NiFi_ExecuteSQL_Record'),
        namespace: 'any.data',
        fields: avro.fields.map(({ name, type }) => ({ name, type: type.toReversed() })),
      }),
    );
  };
}

export async function avroResults(
  values: Omit<Values<typeof avroResultProperties>, 'dynamic'>,
  compression: Compression = 'NONE',
): Promise<ResultFormats> {
  const codec = await avroCodec(CODECS[compression]);
  const format: RecordFormat = {
    mimeType: AVRO_MIME_TYPE,
    schema: undefined,
    open: (schema, out) => writeAvro(schema, out, { codec }),
    attributes: () => ({}),
  };
  const schemaOf = schemaMaker(values.normalize ? asciiName : avroName);
  return (flowFile) => ({ typing: { ...typingOf(values, flowFile), isAvro: true }, format, schemaOf });
}
