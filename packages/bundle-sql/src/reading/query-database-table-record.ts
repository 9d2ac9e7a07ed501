import { defineProcessor } from '@headrace/sdk';
import { recordResultProperties, recordResults } from '../results/result-format.ts';
import {
  QUERY_TABLE_ATTRIBUTES,
  QUERY_TABLE_DIFFERENCES,
  queryTableProperties,
  queryTableStep,
  validateQueryTable,
} from './query-table.ts';
import { initialValueProperty } from './watermarks.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.QueryDatabaseTableRecord',
  summary: 'Reads the rows of a table that are new since the last run, and writes them with a record writer.',
  differences: QUERY_TABLE_DIFFERENCES,
  input: 'forbidden',
  effect: 'reads',
  properties: { ...queryTableProperties, ...recordResultProperties },
  dynamic: initialValueProperty,
  relationships: ['success'],
  writes: { ...QUERY_TABLE_ATTRIBUTES, 'record.count': 'The number of rows.' },
  validate: validateQueryTable,
  create: (values, context) => queryTableStep(values, context, recordResults(values)),
});
