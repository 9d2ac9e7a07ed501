import { avroSchemaText, recordAttributes, recordProperties, runTask, settled, type Task } from '@headrace/records';
import { defineProcessor, describeError, property, type FlowFile, type Routes } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExtractRecordSchema',
  summary: "Puts the schema of a FlowFile's records into the attribute `avro.schema`.",
  properties: {
    reader: recordProperties.reader,
    cacheSize: property.tuning('Schema Cache Size', { formerly: 'cache-size' }),
  },
  relationships: ['success', 'failure'],
  writes: {
    'avro.schema': 'The schema, as Avro writes it.',
    'record.error.message': recordAttributes['record.error.message'],
  },
  create({ reader }, context) {
    function* extract(flowFile: FlowFile, to: Routes<'success' | 'failure'>): Task {
      try {
        const { schema } = yield* settled(reader.open(flowFile, { newContent: () => context.newContent() }));
        to.success(flowFile.withAttributes({ 'avro.schema': avroSchemaText(schema) }));
      } catch (error) {
        to.failure(flowFile.withAttributes({ 'record.error.message': describeError(error) }), error);
      }
    }
    return (flowFile, to) => runTask(extract(flowFile, to));
  },
});
