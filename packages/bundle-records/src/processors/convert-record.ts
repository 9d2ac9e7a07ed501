import { mapRecords, recordAttributes, recordProperties } from '@headrace/records';
import { defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ConvertRecord',
  summary: 'Reads records in one format and writes them in another.',
  properties: {
    ...recordProperties,
    includeEmpty: property.boolean('Include Zero Record FlowFiles', {
      description: 'Whether a FlowFile without records is sent on, or dropped.',
      formerly: 'include-zero-record-flowfiles',
      default: 'true',
    }),
  },
  relationships: ['success', 'failure'],
  writes: recordAttributes,
  create: ({ reader, writer, includeEmpty }, context) =>
    mapRecords(context, { reader, writer, includeEmpty, begin: () => (batch) => batch }),
});
