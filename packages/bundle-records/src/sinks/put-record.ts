import { recordProperties, RecordSinkService } from '@headrace/records';
import { defineProcessor, errorCode, property, type ContentWriter } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutRecord',
  summary: 'Sends the records of a FlowFile to a record sink.',
  differences: ['A FlowFile whose schema cannot be found goes to `failure`. NiFi rolls back.'],
  effect: 'writes',
  properties: {
    reader: { ...recordProperties.reader, formerly: 'put-record-reader' },
    sink: property.service('Record Destination Service', RecordSinkService, {
      description: 'Where the records go.',
      formerly: 'put-record-sink',
      required: true,
    }),
    includeEmpty: property.boolean('Include Zero Record Results', {
      description: 'Whether a FlowFile without records is sent too.',
      formerly: 'put-record-include-zero-record-results',
      default: 'false',
    }),
  },
  relationships: ['success', 'retry', 'failure'],
  create({ reader, sink, includeEmpty }, context) {
    const newContent = (): ContentWriter => context.newContent();
    return async (flowFile, to) => {
      try {
        const records = await reader.open(flowFile, { newContent });
        await sink.send(records, { flowFile, transaction: context.transaction, newContent, includeEmpty });
      } catch (error) {
        return (errorCode(error) === 'retryable' ? to.retry : to.failure)(flowFile, error);
      }
      to.success(flowFile);
    };
  },
});
