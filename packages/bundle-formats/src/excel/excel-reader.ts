import {
  andThen,
  declaredSchema,
  INFER_SCHEMA,
  MalformedRecordError,
  migrateSchemaProperties,
  RecordReaderFactory,
  schemaAccessProperties,
  timeFormatProperties,
  timeFormats,
} from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { commaSeparated, fileProperties } from './properties.ts';
import { readSheets } from './sheet-records.ts';
import { Workbook } from './workbook.ts';

const HEADER = 'Use Starting Row';

export default defineService({
  type: 'org.apache.nifi.excel.ExcelReader',
  summary: 'Reads the rows of an XLSX workbook as records.',
  details: 'Cells are matched to fields by position. A formula gives the result that the file holds.',
  differences: [
    'Types are inferred from all rows. NiFi looks at ten, and then cuts a later 2.5 to 2.',
    'A row with a value beyond the last field fails. NiFi drops the value.',
  ],
  provides: [RecordReaderFactory],
  properties: {
    ...schemaAccessProperties({ [HEADER]: HEADER, ...INFER_SCHEMA }, HEADER),
    ...fileProperties,
    startingRow: property.integer('Starting Row', {
      description: 'The first row that is read in each sheet, from 1. It is the header under `Use Starting Row`.',
      default: '1',
      min: 1,
      expressions: 'flowfile',
    }),
    evaluation: property.tuning('Row Evaluation Strategy', { description: 'All rows are always looked at.' }),
    sheets: property.parsed('Required Sheets', commaSeparated, {
      description: 'The names of the sheets to read, with commas between. All, if unset.',
      expressions: 'flowfile',
    }),
    ...timeFormatProperties,
  },
  migrate: migrateSchemaProperties,
  create: (values) => ({
    open: (flowFile) =>
      andThen(declaredSchema(values, flowFile), ({ schema, content }) => {
        const workbook = new Workbook(content);
        const required = (values.sheets?.(flowFile) ?? []).map((name) => {
          const sheet = workbook.sheet(name);
          if (sheet) return sheet;
          throw new MalformedRecordError(
            `There is no sheet "${name}", only ${workbook.sheets.map((each) => `"${each.name}"`).join(', ')}.`,
          );
        });
        return readSheets(workbook, schema, {
          sheets: required.length > 0 ? required : workbook.sheets,
          startingRow: values.startingRow(flowFile),
          hasHeader: values.schemaAccess === HEADER,
          formats: timeFormats(values),
        });
      }),
  }),
});
