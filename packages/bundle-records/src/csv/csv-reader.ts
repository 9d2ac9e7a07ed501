import {
  andThen,
  declaredSchema,
  INFER_SCHEMA,
  migrateSchemaProperties,
  RecordReaderFactory,
  schemaAccessProperties,
  timeFormatProperties,
  timeFormats,
} from '@headrace/records';
import { csvProperties, CsvReader, perDialect, whenCustom } from '@headrace/records/csv';
import { defineService, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.csv.CSVReader',
  summary: 'Reads CSV as records, with a schema that is given or inferred.',
  details:
    'A record may be up to 120 MB. An empty value is null. Inference looks at every row and, as in NiFi, leaves dates as text: give a schema to read them as dates.',
  differences: [
    'A row with more values than there are columns fails, unless the surplus is empty. NiFi drops the surplus.',
    'A header that repeats a name fails, as does one with none of the fields of a given schema. NiFi mixes up or drops the columns.',
    'A header that plainly has another separator fails, with a message that names it. NiFi reads one column.',
    "Excel's line `sep=;` in place of the header fails. NiFi takes it for the header.",
    'An inferred column with a value such as `00501` is text. NiFi makes a number of it, without its zeros.',
    'An inferred column is a double or a decimal where a float would round one of its values.',
    'In the custom format a backslash before a letter is part of the value, so `C:\\temp` stays as it is. NiFi reads a tab there.',
    'Quotation marks within a quoted value are kept, unless Trim Double Quote is set to true. NiFi removes an outer pair by default.',
    'Blank lines are skipped in every format, except as the nulls of a file with one column.',
    'Bytes that are not of the Character Set, and dates that do not exist, fail. NiFi replaces them.',
  ],
  provides: [RecordReaderFactory],
  properties: {
    ...schemaAccessProperties(
      { 'csv-header-derived': 'Use String Fields From Header', ...INFER_SCHEMA },
      'infer-schema',
    ),
    parser: property.oneOf(
      'CSV Parser',
      { 'commons-csv': 'Apache Commons CSV', 'jackson-csv': 'Jackson CSV', 'fast-csv': 'FastCSV' },
      {
        description: 'One parser serves for all. With FastCSV there is no Escape Character.',
        formerly: 'csv-reader-csv-parser',
        default: 'commons-csv',
      },
    ),
    ...timeFormatProperties,
    ...csvProperties,
    hasHeader: property.boolean('Treat First Line as Header', {
      description: 'Whether the first line names the columns. It always does if the schema comes from the data.',
      formerly: 'Skip Header Line',
      default: 'false',
    }),
    ignoresHeader: property.boolean('Ignore CSV Header Column Names', {
      description: "Whether the columns are taken in the order of a given schema's fields, whatever the header says.",
      formerly: 'ignore-csv-header',
      default: 'false',
    }),
    allowsDuplicates: property.boolean('Allow Duplicate Header Names', {
      description: 'A repeated name always fails. If this is true, that counts as averted data loss.',
      formerly: 'csvutils-allow-duplicate-header-names',
      default: 'true',
      when: whenCustom,
    }),
    trimsQuotes: property.boolean('Trim Double Quote', {
      description: 'Whether a pair of quotation marks that is left around a value is removed.',
      formerly: 'Trim double quote',
      when: { format: ['rfc-4180'] },
    }),
  },
  migrate: migrateSchemaProperties,
  create(values) {
    const { charset, trimsQuotes, hasHeader, ignoresHeader } = values;
    const header = hasHeader ? (ignoresHeader ? 'ignored' : 'names') : 'none';
    const settings = {
      charset,
      header,
      trimsQuotes,
      formats: timeFormats(values),
      refusesDuplicateNames: !values.allowsDuplicates,
    } as const;
    const readerFor = perDialect(
      values,
      values.parser === 'fast-csv' ? { escape: undefined } : {},
      (dialect) => new CsvReader({ ...settings, dialect }),
    );
    const fromData = values.schemaAccess === 'csv-header-derived' ? 'strings' : 'infer';
    return {
      open: (flowFile, options) =>
        andThen(declaredSchema(values, flowFile), ({ schema, content }) =>
          readerFor(flowFile).open(content, schema ?? fromData, options),
        ),
    };
  },
});
