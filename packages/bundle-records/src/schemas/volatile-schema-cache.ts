import { defineService, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.schema.inference.VolatileSchemaCache',
  summary: 'Is accepted for flows that name it, and holds nothing: readers infer a schema while they read.',
  differences: ['No schema is cached, and writers add no `schema.cache.identifier`.'],
  provides: [],
  properties: { size: property.tuning('Maximum Cache Size', { formerly: 'max-cache-size' }) },
  create: () => ({}),
});
