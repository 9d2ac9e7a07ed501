import { defineProcessor } from '@headrace/sdk';
import { queryProperties } from '../query.ts';
import { byQueryAttributes, byQueryDeclaration, byQueryStep } from './by-query.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.DeleteByQueryElasticsearch',
  summary: 'Deletes the documents that a query finds in Elasticsearch.',
  details: 'A rollback does not bring them back.',
  ...byQueryDeclaration,
  properties: queryProperties,
  writes: byQueryAttributes('delete'),
  create: (settings, context) => byQueryStep('delete', settings, context),
});
