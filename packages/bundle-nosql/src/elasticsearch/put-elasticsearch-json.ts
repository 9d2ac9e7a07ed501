import { defineProcessor, property } from '@headrace/sdk';
import { migratePut } from './former-types.ts';
import { jsonProperties, JsonStep } from './json-step.ts';
import { putDifferences, putDynamic, putProperties, putRelationships } from './put.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.elasticsearch.PutElasticsearchJson',
  formerly: ['org.apache.nifi.processors.elasticsearch.PutElasticsearchHttp'],
  summary: 'Indexes, updates or deletes JSON documents in Elasticsearch.',
  details:
    'A FlowFile that was sent goes to `original`, and its documents to `successful` or `errors`. One that cannot be read goes to `failure`.',
  differences: [
    ...putDifferences,
    'Each FlowFile is sent with its own URL parameters and headers. NiFi takes those of the first in a batch.',
    'As Single JSON, content with more than one document fails. NiFi indexes the first and drops the rest.',
  ],
  effect: 'writes',
  properties: {
    ...putProperties,
    ...jsonProperties,
    outputsErrorDocuments: property.tuning('Output Error Documents', {
      description: 'Rejected documents always go to `errors`.',
      formerly: 'put-es-json-error-documents',
    }),
  },
  dynamic: putDynamic,
  migrate: migratePut,
  relationships: (settings) => [
    ...putRelationships(settings),
    ...(settings.outputsRequests ? (['bulk_request'] as const) : []),
  ],
  writes: {
    'elasticsearch.put.error': 'Why a FlowFile went to `failure` or `retry`.',
    'elasticsearch.bulk.error': "The server's answer for a rejected document, or an array of them.",
  },
  create: (settings, context) => new JsonStep(settings, context),
});
