import { LookupService, StringLookupService, valueText } from '@headrace/records';
import { defineService, MapCache, property } from '@headrace/sdk';

export default defineService({
  type: 'org.apache.nifi.lookup.DistributedMapCacheLookupService',
  summary: 'Looks keys up in a map cache, and gives the text there.',
  differences: [
    'A cache that cannot be reached fails the lookup. NiFi takes that for no match.',
    'Keys are UTF-8, as the processors that fill a cache write them. NiFi encodes them in the Character Encoding.',
  ],
  provides: [StringLookupService, LookupService],
  properties: {
    cache: property.service('Distributed Cache Service', MapCache, {
      description: 'The cache to read.',
      formerly: 'distributed-map-cache-service',
      required: true,
    }),
    charset: property.charset('Character Encoding', {
      description: 'The encoding of the values.',
      formerly: 'character-encoding',
      default: 'UTF-8',
    }),
  },
  create: ({ cache, charset }) => ({
    requiredKeys: ['key'],
    async lookup({ key = null }, { transaction }) {
      const bytes = key === null ? undefined : await cache.get(transaction, valueText(key));
      return bytes?.length ? charset.decode(bytes) : undefined;
    },
  }),
});
