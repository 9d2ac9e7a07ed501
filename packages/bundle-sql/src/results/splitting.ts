import { property } from '@headrace/sdk';

export const splittingProperties = {
  maxRows: property.integer('Max Rows Per FlowFile', {
    default: '0',
    min: 0,
    formerly: ['esql-max-rows', 'qdbt-max-rows', 'Max Rows Per Flow File'],
    expressions: 'flowfile',
    description: 'Divides a result among several FlowFiles. With 0 it is one.',
  }),
  outputBatchSize: property.integer('Output Batch Size', {
    default: '0',
    min: 0,
    formerly: ['esql-output-batch-size', 'qdbt-output-batch-size'],
    expressions: 'flowfile',
    description:
      'Above 0, leaves out `fragment.count` and `maxvalue.*`, as NiFi does. The FlowFiles go on when the query has ended.',
  }),
  fetchSize: property.tuning('Fetch Size', { formerly: 'esql-fetch-size', description: 'Results always stream.' }),
};

export const FRAGMENT_ATTRIBUTES = {
  'fragment.identifier': 'With Max Rows Per FlowFile, the same for all FlowFiles of one query.',
  'fragment.index': 'Its place among them, from 0.',
  'fragment.count': 'How many they are.',
};
