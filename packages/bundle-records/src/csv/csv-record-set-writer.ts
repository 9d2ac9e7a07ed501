import {
  migrateSchemaProperties,
  RecordSetWriterFactory,
  schemaWriteProperties,
  timeFormatProperties,
  timeFormats,
  writerFactory,
  type FormatEncoding,
} from '@headrace/records';
import { CsvWriter, csvProperties, csvWriteProperties, perDialect } from '@headrace/records/csv';
import { defineService, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.csv.CSVRecordSetWriter',
  summary: 'Writes records as CSV.',
  differences: [
    'A character that the Character Set lacks fails the FlowFile. NiFi writes a question mark.',
    'A first value that starts with the Comment Marker is quoted, so that its row is not read back as a comment.',
    'FastCSV quotes the same values as Apache Commons CSV does.',
    'Dates in a field of mixed types follow the formats. NiFi writes them as milliseconds.',
  ],
  provides: [RecordSetWriterFactory],
  properties: {
    ...schemaWriteProperties(),
    ...timeFormatProperties,
    ...csvProperties,
    library: property.oneOf(
      'CSV Writer',
      { 'commons-csv': 'Apache Commons CSV', 'fast-csv': 'FastCSV' },
      {
        description: 'One writer serves for both. FastCSV allows no Escape Character but the quotation mark.',
        formerly: 'csv-writer',
        default: 'commons-csv',
      },
    ),
    ...csvWriteProperties,
  },
  migrate: migrateSchemaProperties,
  create(values) {
    const { charset, header, quoteMode, trailingSeparator } = values;

    const encodingFor = perDialect(values, { quoteMode, trailingSeparator }, (dialect): FormatEncoding => {
      const writer = new CsvWriter({ dialect, charset, header, formats: timeFormats(values) });
      const isRefused = values.library === 'fast-csv' && (dialect.escape ?? '"') !== '"';
      return {
        mimeType: 'text/csv',
        writesRaw: true,
        open(schema, out, options) {
          if (isRefused) throw new Error('With FastCSV the Escape Character must be empty or a quotation mark.');
          return writer.open(schema, out, options);
        },
      };
    });
    return writerFactory(values, encodingFor);
  },
});
