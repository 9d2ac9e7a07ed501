import { ambient } from '@headrace/expression';
import { defineProcessor, property } from '@headrace/sdk';
import { cacheProperty, getAll, keyFor, prepareEach, putAll, UNREACHABLE } from './shared.ts';

const DESCRIPTION = ['original.flowfile.description'];
/** An entry is its time, in epoch milliseconds, and then the description. NiFi reads and writes the same. */
const TIME_SIZE = 8;

function entryOf(time: number, description: string): Buffer {
  const entry = Buffer.allocUnsafe(TIME_SIZE + Buffer.byteLength(description));
  entry.writeUInt16BE(0);
  entry.writeUIntBE(time, 2, 6);
  entry.write(description, TIME_SIZE);
  return entry;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.DetectDuplicate',
  summary: 'Separates the FlowFiles whose key a cache has seen before from the others.',
  differences: [
    'A key is remembered when the transaction commits. In NiFi, data that is rolled back and read again is a duplicate.',
    UNREACHABLE,
  ],
  properties: {
    key: property.text('Cache Entry Identifier', {
      description: 'What duplicates have in common.',
      default: '${hash.value}',
      expressions: 'flowfile',
    }),
    description: property.text('FlowFile Description', {
      description: 'Kept with the key, and given to later duplicates.',
      default: '',
      expressions: 'flowfile',
    }),
    maxAge: property.duration('Age Off Duration', { description: 'A key that is this old counts as new again.' }),
    cache: cacheProperty,
    remembers: property.boolean('Cache The Entry Identifier', {
      description: 'Whether new keys are put into the cache. Otherwise a later step must do that.',
      default: 'true',
    }),
  },
  relationships: ['duplicate', 'non-duplicate', 'failure'],
  writes: { 'original.flowfile.description': 'On a duplicate, the description of the first FlowFile with its key.' },
  create: ({ key: keyOf, description, maxAge = Infinity, cache, remembers }, context) => ({
    async batch(flowFiles, to) {
      const { transaction } = context;
      const now = ambient.now();
      const common = description.isConstant ? entryOf(now, description()) : undefined;
      const inputs = prepareEach(
        flowFiles,
        (flowFile) => ({
          flowFile,
          key: keyFor(keyOf, flowFile),
          entry: common ?? entryOf(now, description(flowFile)),
        }),
        to.failure.penalized,
      );
      const cached = await getAll(
        cache,
        transaction,
        inputs.map(({ key }) => key),
      );
      const fresh = new Map<string, Buffer>();
      let duplicates = 0;
      inputs.forEach(({ flowFile, key, entry }, index) => {
        const first = fresh.get(key) ?? cached[index];
        // Another processor may have put a shorter value there, which has no time and so never ages off.
        const isAged = first && first.length >= TIME_SIZE && now >= first.readUIntBE(2, 6) + maxAge;
        if (first?.length && !isAged) {
          duplicates++;
          return to.duplicate(flowFile.withValues(DESCRIPTION, [first.toString('utf8', TIME_SIZE)]));
        }
        if (remembers) fresh.set(key, entry);
        to['non-duplicate'](flowFile);
      });
      await putAll(cache, transaction, fresh);
      if (duplicates > 0) context.count('Duplicates Detected', duplicates);
      if (duplicates < inputs.length) context.count('Non-Duplicate Files Processed', inputs.length - duplicates);
    },
  }),
});
