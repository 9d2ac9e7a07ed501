import {
  migrateSchemaProperties,
  RecordSetWriterFactory,
  schemaWriteProperties,
  suppressNullsProperty,
  timeFormatProperties,
  timeFormats,
  writerFactory,
  type FormatEncoding,
} from '@headrace/records';
import { JSON_NOTATION, writeJson, type JsonWriterSettings } from '@headrace/records/json';
import { defineService, property } from '@headrace/sdk';

const SUPPRESSED = { 'never-suppress': undefined, 'always-suppress': 'nulls', 'suppress-missing': 'missing' } as const;
const ONLY_GZIP = 'only gzip is built in; put a CompressContent processor after this step instead';

export default defineService({
  type: 'org.apache.nifi.json.JsonRecordSetWriter',
  summary: 'Writes records as a JSON array, or as one JSON object a line.',
  details:
    'As in NiFi, a record that was read from JSON, has no null and is unchanged, is written with the members that it came with. A date format that gives nothing but digits, such as `yyyyMMdd`, is written as milliseconds.',
  differences: [
    'A float that is written as a double keeps its digits. NiFi writes 0.1 as 0.10000000149011612.',
    'Of the compression formats, only gzip is supported.',
  ],
  provides: [RecordSetWriterFactory],
  properties: {
    ...schemaWriteProperties(),
    ...timeFormatProperties,
    pretty: property.boolean('Pretty Print JSON', {
      description: 'Whether each field gets an indented line.',
      default: 'false',
    }),
    suppress: suppressNullsProperty('suppress-nulls'),
    // NiFi shows false for a new service, but takes true for a flow that does not set it.
    scientific: property.boolean('Allow Scientific Notation', {
      description: 'Whether very large and very small numbers get an exponent.',
      default: 'true',
    }),
    grouping: property.oneOf(
      'Output Grouping',
      { 'output-array': 'Array', 'output-oneline': 'One Line Per Object' },
      {
        description: 'How the records are put together.',
        formerly: 'output-grouping',
        default: 'output-array',
      },
    ),
    inputHandling: property.oneOf(
      'Serialized JSON Input Handling',
      { ENABLED: 'Enabled', DISABLED: 'Disabled' },
      {
        description: 'Whether an unchanged record may be written as the JSON that it was read from.',
        default: 'ENABLED',
      },
    ),
    timestamps: property.oneOf(
      'Timestamp Representation',
      { AUTO: 'Automatic', FORMATTED_STRING: 'Formatted String', EPOCH_MILLISECONDS: 'Epoch Milliseconds' },
      {
        description: 'Automatic takes the Timestamp Format if there is one, and otherwise milliseconds.',
        default: 'AUTO',
        unsupported: { EPOCH_SECONDS: 'divide the field with UpdateRecord instead' },
      },
    ),
    compression: property.oneOf('Compression Format', ['none', 'gzip'], {
      description: 'How the JSON is compressed.',
      formerly: 'compression-format',
      default: 'none',
      unsupported: {
        bzip2: ONLY_GZIP,
        'xz-lzma2': ONLY_GZIP,
        snappy: ONLY_GZIP,
        'snappy framed': ONLY_GZIP,
        zstd: ONLY_GZIP,
      },
    }),
    level: property.integer('Compression Level', {
      description: 'From 0, for none, to 9, for the smallest output.',
      formerly: 'compression-level',
      default: '1',
      min: 0,
      max: 9,
      when: { compression: ['gzip'] },
    }),
  },
  migrate: migrateSchemaProperties,
  validate({ pretty, grouping, timestamps, timestampFormat }, validation) {
    if (timestamps === 'FORMATTED_STRING' && !timestampFormat)
      validation.error('Formatted String needs a Timestamp Format.');
    if (pretty && grouping === 'output-oneline')
      validation.error('Pretty Print JSON must be false when Output Grouping is One Line Per Object.');
  },
  async create(values) {
    const zlib = values.compression === 'gzip' ? await import('node:zlib') : undefined;
    const settings: JsonWriterSettings = {
      formats: timeFormats(
        values.timestamps === 'EPOCH_MILLISECONDS' ? { ...values, timestampFormat: undefined } : values,
      ),
      pretty: values.pretty,
      suppress: SUPPRESSED[values.suppress],
      plainNumbers: !values.scientific,
      lines: values.grouping === 'output-oneline',
      rewrites: values.inputHandling === 'DISABLED',
      compress: zlib && ((bytes) => zlib.gzipSync(bytes, { level: values.level })),
    };
    const encoding: FormatEncoding = {
      mimeType: zlib ? 'application/gzip' : 'application/json',
      notation: zlib || settings.suppress || settings.rewrites ? undefined : JSON_NOTATION,
      writesRaw: true,
      open: (schema, out, options) => writeJson(schema, out, settings, options),
    };
    return writerFactory(values, () => encoding);
  },
});
