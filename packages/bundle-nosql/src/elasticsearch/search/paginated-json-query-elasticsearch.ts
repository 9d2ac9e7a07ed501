import { defineProcessor } from '@headrace/sdk';
import { requestDynamic } from '../target.ts';
import { pagedProperties, PARTIAL_ANSWERS, searchAttributes } from './properties.ts';
import { searchFor } from './results.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.PaginatedJsonQueryElasticsearch',
  summary: 'Runs a search in Elasticsearch for each FlowFile, and gives all pages of its hits.',
  differences: [
    PARTIAL_ANSWERS,
    'A server that is not available rolls the transaction back, so nothing goes to `retry`.',
  ],
  effect: 'reads',
  properties: pagedProperties,
  dynamic: requestDynamic,
  relationships: ['hits', 'aggregations', 'original', 'failure', 'retry'],
  optionalRelationships: ['retry'],
  writes: { ...searchAttributes, 'page.number': 'The page, from 1.' },
  create: (settings, context) => (input, to) => searchFor(input, settings, context, to),
});
