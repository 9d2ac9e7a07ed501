import { defineProcessor, property, type Values } from '@headrace/sdk';
import { attributeStrategyProperty } from '@headrace/sdk/binning';
import { binPacking, packingProperties } from './bin-packing.ts';
import { Bundle } from './bundle.ts';
import { concatenation, delimiterProperties } from './concatenation.ts';
import { defragment } from './defragment.ts';
import type { MergeFormat } from './merge-format.ts';
import type { Merging } from './merging.ts';

const formatProperties = {
  format: property.oneOf(
    'Merge Format',
    ['Binary Concatenation', 'TAR', 'ZIP', 'FlowFile Stream, v3', 'FlowFile Stream, v2', 'FlowFile Tar, v1', 'Avro'],
    { default: 'Binary Concatenation', description: 'How the contents are joined.' },
  ),
  ...delimiterProperties,
  metadata: property.oneOf(
    'Metadata Strategy',
    ['Use First Metadata', 'Keep Only Common Metadata', 'Ignore Metadata', 'Do Not Merge Uncommon Metadata'],
    {
      default: 'Do Not Merge Uncommon Metadata',
      formerly: 'mergecontent-metadata-strategy',
      when: { format: ['Avro'] },
      description: "What happens when an Avro file's own metadata differs from the first's.",
    },
  ),
  level: property.integer('Compression Level', {
    default: '1',
    min: 0,
    max: 9,
    when: { format: ['ZIP'] },
    description: 'From 0, none, to 9, the smallest.',
  }),
  keepPath: property.boolean('Keep Path', {
    default: 'false',
    when: { format: ['TAR', 'ZIP'] },
    description: 'Puts the attribute `path` in front of entry names.',
  }),
  modifiedAt: property.text('Tar Modified Time', {
    default: '${file.lastModifiedTime}',
    expressions: 'flowfile',
    when: { format: ['TAR'] },
    description: "An entry's time, in ISO 8601. Anything else means now.",
  }),
};

async function loadFormat(settings: Values<typeof formatProperties>): Promise<MergeFormat> {
  switch (settings.format) {
    case 'Binary Concatenation':
      return concatenation(settings);
    case 'Avro':
      return (await import('./avro-format.ts')).avroFormat(settings.metadata);
    case 'TAR':
      return (await import('./archive-formats.ts')).tarFormat(settings.keepPath, settings.modifiedAt);
    case 'ZIP':
      return (await import('./archive-formats.ts')).zipFormat(settings.keepPath, settings.level);
    default:
      return (await import('./archive-formats.ts')).packageFormats[settings.format];
  }
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.MergeContent',
  summary: 'Joins FlowFiles into one: by count or size, or by putting the fragments of a split back together.',
  differences: [
    'When no more input will come, a bin below its minimum is merged with the reason `TIMEOUT`, and an incomplete Defragment bin fails. NiFi Stateless waits for ever.',
    'While input keeps coming, up to 1,000 bins beyond the Maximum Number of Bins stay open, so that interleaved groups are not cut into pieces.',
    'Content that is not Avro fails alone. NiFi fails its whole bin.',
    'An archive entry whose name would lead out of the archive (`..`) fails, and a leading `/` is left out.',
    'FlowFile Tar, v1 holds one FlowFile, so any others in the bin fail. NiFi appends them where no reader finds them.',
    'Tar Modified Time also takes an offset without a colon, as GetFile writes it. NiFi ignores such a time.',
  ],
  properties: {
    strategy: property.oneOf('Merge Strategy', ['Bin-Packing Algorithm', 'Defragment'], {
      default: 'Bin-Packing Algorithm',
      description: 'Defragment goes by `fragment.identifier`, `fragment.index` and `fragment.count`.',
    }),
    attributeStrategy: attributeStrategyProperty,
    ...packingProperties,
    maxAge: property.duration('Max Bin Age', { description: 'A bin this old closes, whatever it holds.' }),
    maxBins: property.integer('Maximum Number of Bins', {
      default: '5',
      min: 1,
      formerly: 'Maximum number of Bins',
      description: 'When more bins than this are waiting, the oldest closes.',
    }),
    ...formatProperties,
  },
  relationships: ['merged', 'original', 'failure'],
  writes: {
    filename: "The only FlowFile's name, else `segment.original.filename`, else a number; and the format's extension.",
    'mime.type': "The format's type, or for a concatenation the type that all parts share.",
    'merge.count': 'The number of FlowFiles in the bin.',
    'merge.bin.age': 'How long the bin was open, in milliseconds.',
    'merge.reason': 'Why the bin closed.',
    'merge.uuid': 'On each original, the UUID of the merged FlowFile.',
  },
  validate({ minEntries, maxEntries, minSize, maxSize = Infinity }, validation) {
    if (minEntries > maxEntries) {
      validation.error(`Minimum Number of Entries (${minEntries}) is above the maximum (${maxEntries}). Raise that.`);
    }
    if (minSize > maxSize) {
      validation.error(`Minimum Group Size (${minSize} B) is above the maximum (${maxSize} B). Raise that.`);
    }
  },
  async create(settings, context) {
    const { strategy, attributeStrategy, maxBins, maxAge } = settings;
    const format = await loadFormat(settings);
    const merging: Merging = {
      context,
      maxBins,
      maxAge,
      newBundle: (first) => new Bundle(format, attributeStrategy, context.newContent(), first),
    };
    return strategy === 'Defragment' ? defragment(merging) : binPacking(settings, merging);
  },
});
