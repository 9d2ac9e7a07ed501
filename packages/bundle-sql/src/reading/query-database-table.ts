import { defineProcessor } from '@headrace/sdk';
import { AVRO_DIFFERENCES, avroResultProperties, avroResults } from '../results/avro-results.ts';
import {
  QUERY_TABLE_ATTRIBUTES,
  QUERY_TABLE_DIFFERENCES,
  queryTableProperties,
  queryTableStep,
  validateQueryTable,
} from './query-table.ts';
import { initialValueProperty } from './watermarks.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.QueryDatabaseTable',
  summary: 'Reads the rows of a table that are new since the last run, and writes them as Avro.',
  differences: [...QUERY_TABLE_DIFFERENCES, ...AVRO_DIFFERENCES],
  input: 'forbidden',
  effect: 'reads',
  properties: { ...queryTableProperties, ...avroResultProperties },
  dynamic: initialValueProperty,
  relationships: ['success'],
  writes: QUERY_TABLE_ATTRIBUTES,
  // It chose a dialect, which the connection now gives.
  migrate: ({ properties }) => void properties.delete('SQL Pre-processing Strategy'),
  validate: validateQueryTable,
  create: async (values, context) => queryTableStep(values, context, await avroResults(values)),
});
