import { LookupService, RecordLookupService, type Schema } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { batchOf, resultField } from '../results/result-fields.ts';
import { decimalProperties, recordSchemaOf, typingOf } from '../results/result-format.ts';
import { namesFrom } from '../sql/names.ts';
import { lookupProperties, tableLookup } from './table-lookup.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.db.DatabaseRecordLookupService',
  summary: 'Looks a key up in a table, and gives the row as a record.',
  provides: [RecordLookupService, LookupService],
  effect: 'reads',
  properties: {
    ...lookupProperties,
    columns: property.list('Lookup Value Columns', {
      formerly: 'dbrecord-lookup-value-columns',
      expressions: 'flowfile',
      description: 'The columns of the record. By default, all.',
    }),
    ...decimalProperties,
  },
  create(values): LookupService {
    let schema: Schema | undefined;
    return tableLookup(values, {
      columns: (flowFile, dialect) => [...new Set(namesFrom(values.columns, flowFile, dialect))].join(', ') || '*',
      answer(columns, rows, flowFile) {
        const typing = typingOf({ ...values, logicalTypes: true }, flowFile);
        const fields = columns.map((column) => resultField(column, typing));
        // What later steps have compiled for a schema goes by its identity.
        const own = recordSchemaOf(fields);
        if (!schema?.equals(own)) schema = own;
        return batchOf({ length: rows.length, values: (column) => rows.values(column) }, fields, schema).records()[0];
      },
    });
  },
});
