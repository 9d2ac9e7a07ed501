import { inHashOrder } from '@headrace/expression';
import { LookupService, RecordLookupService, RecordValue } from '@headrace/records';
import { defineService } from '@headrace/sdk';
import { csvTable, csvTableProperties, migrateCsvFormat } from './csv-table.ts';
import { RELOADING } from './watched-file.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.CSVRecordLookupService',
  summary: 'Looks a key up in one column of a CSV file, and gives the other columns as a record of text.',
  details: `${RELOADING} The fields are in NiFi's order, which is not that of the file.`,
  provides: [RecordLookupService, LookupService],
  properties: csvTableProperties,
  migrate: migrateCsvFormat,
  create: (settings, { log }) =>
    csvTable(settings, log, (schema) => {
      const names = schema.fields.map(({ name }) => name).filter((name) => name !== settings.keyColumn);
      const indexes = inHashOrder(names).map((name) => schema.indexOf(name));
      const answers = schema.withFields(indexes.map((index) => schema.fields[index]!));
      return (cells) =>
        new RecordValue(
          answers,
          indexes.map((index) => cells[index]!),
        );
    }),
});
