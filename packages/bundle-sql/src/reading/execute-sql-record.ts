import { defineProcessor } from '@headrace/sdk';
import { recordResultProperties, recordResults } from '../results/result-format.ts';
import { argumentProperty, EXECUTE_ATTRIBUTES, executeProperties, executeStep } from './execute.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExecuteSQLRecord',
  summary: 'Runs SQL, and writes the rows with a record writer.',
  input: 'allowed',
  effect: 'reads',
  properties: { ...executeProperties, ...recordResultProperties },
  dynamic: argumentProperty,
  relationships: ['success', 'failure'],
  writes: { ...EXECUTE_ATTRIBUTES, 'record.count': 'The number of rows.' },
  create: (values, context) => executeStep(values, context, recordResults(values)),
});
