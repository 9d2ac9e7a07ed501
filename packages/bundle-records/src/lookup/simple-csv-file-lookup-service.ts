import { LookupService, StringLookupService } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { columnIndex, csvTable, csvTableProperties, migrateCsvFormat } from './csv-table.ts';
import { RELOADING } from './watched-file.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.SimpleCsvFileLookupService',
  summary: 'Looks a key up in one column of a CSV file, and gives the text in another.',
  details: RELOADING,
  provides: [StringLookupService, LookupService],
  properties: {
    ...csvTableProperties,
    valueColumn: property.text('Lookup Value Column', {
      description: 'The name of the column with the values.',
      formerly: 'lookup-value-column',
      required: true,
      expressions: 'environment',
    }),
  },
  migrate: migrateCsvFormat,
  create: (settings, { log }) =>
    csvTable(settings, log, (schema) => {
      const index = columnIndex(schema, settings.valueColumn);
      return (cells) => cells[index]!;
    }),
});
