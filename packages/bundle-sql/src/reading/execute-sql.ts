import { defineProcessor, property } from '@headrace/sdk';
import { AVRO_DIFFERENCES, avroResultProperties, avroResults, compressionProperty } from '../results/avro-results.ts';
import { argumentProperty, EXECUTE_ATTRIBUTES, executeProperties, executeStep } from './execute.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExecuteSQL',
  summary: 'Runs SQL, and writes the rows as Avro.',
  differences: AVRO_DIFFERENCES,
  input: 'allowed',
  effect: 'reads',
  properties: {
    ...executeProperties,
    ...avroResultProperties,
    compression: compressionProperty,
    withoutResult: property.oneOf(
      'Content Output Strategy',
      { EMPTY: 'Empty', ORIGINAL: 'Original' },
      { default: 'EMPTY', description: 'The content after a statement that gives no result, such as an UPDATE.' },
    ),
  },
  dynamic: argumentProperty,
  relationships: ['success', 'failure'],
  writes: EXECUTE_ATTRIBUTES,
  create: async (values, context) =>
    executeStep(values, context, await avroResults(values, values.compression), values.withoutResult === 'ORIGINAL'),
});
