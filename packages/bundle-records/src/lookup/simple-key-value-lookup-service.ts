import { LookupService, StringLookupService } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { tableService } from './keys.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.SimpleKeyValueLookupService',
  summary: 'Looks keys up among its own properties.',
  provides: [StringLookupService, LookupService],
  properties: {},
  dynamic: property.text('Key', { description: 'The value for this key.', expressions: 'environment' }),
  create: ({ dynamic }) => tableService(() => dynamic),
});
