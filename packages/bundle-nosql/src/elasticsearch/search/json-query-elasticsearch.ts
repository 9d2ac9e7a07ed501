import { defineProcessor } from '@headrace/sdk';
import { requestDynamic } from '../target.ts';
import { PARTIAL_ANSWERS, searchAttributes, searchProperties } from './properties.ts';
import { Results, searchFor } from './results.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.JsonQueryElasticsearch',
  summary: 'Runs a search in Elasticsearch, and gives the first page of its hits and its aggregations.',
  differences: [PARTIAL_ANSWERS],
  input: 'allowed',
  effect: 'reads',
  properties: searchProperties,
  dynamic: requestDynamic,
  relationships: ['hits', 'aggregations', 'original', 'failure'],
  writes: searchAttributes,
  create: (settings, context) => ({
    poll: (to) => new Results(settings).routeAll(context, to),
    transform: (input, to) => searchFor(input, settings, context, to),
  }),
});
