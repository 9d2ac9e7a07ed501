import { defineProcessor } from '@headrace/sdk';
import { queryPart, queryProperties } from '../query.ts';
import { byQueryAttributes, byQueryDeclaration, byQueryStep } from './by-query.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.UpdateByQueryElasticsearch',
  summary: 'Runs a script on the documents that a query finds in Elasticsearch.',
  details: 'A rollback does not undo it, and a replay runs it again.',
  ...byQueryDeclaration,
  properties: { ...queryProperties, script: queryPart('Script', 'el-rest-script', 'script') },
  writes: byQueryAttributes('update'),
  create: (settings, context) => byQueryStep('update', settings, context),
});
