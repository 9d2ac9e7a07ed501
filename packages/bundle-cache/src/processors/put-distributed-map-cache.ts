import { defineProcessor, formatDataSize, property } from '@headrace/sdk';
import { cacheProperty, getAll, keyFor, prepareEach, putAll, UNREACHABLE } from './shared.ts';

const CACHED = ['cached'];
const [YES, NO] = [['true'], ['false']];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutDistributedMapCache',
  summary: 'Puts the content into a map cache.',
  differences: ['The entry is stored when the transaction commits.', UNREACHABLE],
  properties: {
    key: property.text('Cache Entry Identifier', { description: 'The key.', required: true, expressions: 'flowfile' }),
    cache: cacheProperty,
    strategy: property.oneOf(
      'Cache Update Strategy',
      { replace: 'Replace if present', keeporiginal: 'Keep original' },
      {
        description: 'With Keep original, a FlowFile whose key is taken goes to `failure`.',
        formerly: 'Cache update strategy',
        default: 'replace',
      },
    ),
    maxSize: property.dataSize('Max Cache Size', {
      description: 'Larger content goes to `failure`, as does empty content.',
      formerly: 'Max cache entry size',
      default: '1 MB',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { cached: 'Whether the content was put into the cache.' },
  create: ({ key: keyOf, cache, strategy, maxSize }, context) => ({
    async batch(flowFiles, to) {
      const { transaction } = context;
      const inputs = prepareEach(
        flowFiles,
        (flowFile) => ({ flowFile, key: keyFor(keyOf, flowFile) }),
        to.failure.penalized,
      );
      const keys = inputs.map(({ key }) => key);
      const taken = strategy === 'keeporiginal' ? await getAll(cache, transaction, keys) : undefined;
      const entries = new Map<string, Buffer>();
      inputs.forEach(({ flowFile, key }, index) => {
        const { size } = flowFile;
        if (size === 0) return to.failure(flowFile, new Error('Empty content cannot be cached.'));
        if (size > maxSize) {
          return to.failure(flowFile, new Error(`It is larger than "Max Cache Size" (${formatDataSize(maxSize)}).`));
        }
        if (taken && (taken[index]?.length || entries.has(key))) return to.failure(flowFile.withValues(CACHED, NO));
        // A copy, since content may be a slice of something much larger.
        entries.set(key, Buffer.from(flowFile.content.bytes()));
        to.success(flowFile.withValues(CACHED, YES));
      });
      await putAll(cache, transaction, entries);
    },
  }),
});
