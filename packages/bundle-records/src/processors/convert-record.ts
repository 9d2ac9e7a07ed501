import { includeEmptyProperty, mapRecords, recordAttributes, recordProperties } from '@headrace/records';
import { defineProcessor } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ConvertRecord',
  summary: 'Reads records in one format and writes them in another.',
  properties: {
    ...recordProperties,
    includeEmpty: includeEmptyProperty,
  },
  relationships: ['success', 'failure'],
  writes: recordAttributes,
  create: ({ reader, writer, includeEmpty }, context) =>
    mapRecords(context, { reader, writer, includeEmpty, begin: () => (batch) => batch }),
});
