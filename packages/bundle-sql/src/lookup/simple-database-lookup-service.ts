import { LookupService, StringLookupService, valueText } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { resultField, valueOf } from '../results/result-fields.ts';
import { lookupProperties, tableLookup } from './table-lookup.ts';

const AS_TEXT = { logicalTypes: false, precision: 0, scale: 0 };

export default defineService({
  type: 'org.apache.nifi.lookup.db.SimpleDatabaseLookupService',
  summary: 'Looks a key up in a table, and gives one column of the row as text.',
  provides: [StringLookupService, LookupService],
  effect: 'reads',
  properties: {
    ...lookupProperties,
    column: property.text('Lookup Value Column', {
      required: true,
      formerly: 'lookup-value-column',
      expressions: 'environment',
      description: 'The column to give. A null there counts as not found.',
    }),
  },
  create: (values): LookupService =>
    tableLookup(values, {
      columns: () => values.column,
      answer([column], rows) {
        const field = resultField(column!, AS_TEXT);
        const value = valueOf(field, rows.values(0)[0]!);
        return value === null ? undefined : valueText(value, field.type);
      },
    }),
});
