import { property } from '@headrace/sdk';

export const PARQUET_DIFFERENCES = [
  'The layout of the file is fixed: data pages of version 2, standard three-level lists, and row groups of about 32 MB in memory.',
  'A decimal or a fraction of a second that an inherited schema cannot hold fails. NiFi rounds it.',
];

/** Each had its name in lower case, with hyphens, in NiFi 1. */
export const layoutSetting = (name: string): ReturnType<typeof property.tuning> =>
  property.tuning(name, { description: 'It changes no value.', formerly: name.toLowerCase().replaceAll(' ', '-') });

export const writingProperties = {
  codec: property.oneOf('Compression Type', ['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'BROTLI', 'LZ4', 'ZSTD', 'LZ4_RAW'], {
    description: 'How pages are compressed.',
    formerly: 'compression-type',
    default: 'UNCOMPRESSED',
    unsupported: { LZO: 'LZO is not supported; choose SNAPPY or ZSTD' },
  }),
  rowGroupSize: layoutSetting('Row Group Size'),
  pageSize: layoutSetting('Page Size'),
  dictionaryPageSize: layoutSetting('Dictionary Page Size'),
  paddingSize: layoutSetting('Max Padding Size'),
  dictionary: layoutSetting('Enable Dictionary Encoding'),
  validation: layoutSetting('Enable Validation'),
  version: layoutSetting('Writer Version'),
  oldLists: layoutSetting('Avro Write Old List Structure'),
  wrapsItems: layoutSetting('Avro Add List Element Records'),
};
