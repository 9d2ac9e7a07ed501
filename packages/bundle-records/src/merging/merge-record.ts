import { recordProperties } from '@headrace/records';
import { defineProcessor, property } from '@headrace/sdk';
import { attributeStrategyProperty } from '@headrace/sdk/binning';
import { outputAttributes } from '../outputs.ts';
import { defragmentRecords } from './defragment-records.ts';
import { packRecords } from './pack-records.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.MergeRecord',
  summary: 'Joins the records of many FlowFiles into one: by count or size, or by putting a split back together.',
  details:
    'Bin-packing joins only FlowFiles with equal schemas, so give the reader a schema where inferred ones would differ. A FlowFile is never divided, so a bin may exceed its maximum.',
  differences: [
    'When no more input will come, a bin below its minimum is merged, and an incomplete Defragment bin fails. NiFi Stateless waits for ever.',
    'In bin-packing, a malformed FlowFile fails alone. NiFi fails its whole bin.',
    'Defragment writes the fragments in the order of `fragment.index`, with the fields of all. NiFi writes them as they arrive, with the fields of the first.',
  ],
  properties: {
    ...recordProperties,
    strategy: property.oneOf('Merge Strategy', ['Bin-Packing Algorithm', 'Defragment'], {
      description: 'Defragment goes by `fragment.identifier` and `fragment.count`.',
      formerly: 'merge-strategy',
      default: 'Bin-Packing Algorithm',
    }),
    correlation: property.text('Correlation Attribute Name', {
      description: 'FlowFiles share a bin only if this attribute is equal.',
      formerly: 'correlation-attribute-name',
    }),
    attributeStrategy: attributeStrategyProperty,
    minEntries: property.integer('Minimum Number of Records', {
      description: 'A bin with fewer records waits for more.',
      formerly: 'min-records',
      default: '1',
      min: 1,
      expressions: 'environment',
    }),
    maxEntries: property.integer('Maximum Number of Records', {
      description: 'A bin with this many records closes.',
      formerly: 'max-records',
      default: '1000',
      min: 1,
      expressions: 'environment',
    }),
    minSize: property.dataSize('Minimum Bin Size', {
      description: 'A bin with less written waits for more.',
      formerly: 'min-bin-size',
      default: '0 B',
    }),
    maxSize: property.dataSize('Maximum Bin Size', {
      description: 'A bin with this much written closes.',
      formerly: 'max-bin-size',
    }),
    maxAge: property.duration('Max Bin Age', {
      description: 'A bin this old closes, whatever it holds.',
      formerly: 'max-bin-age',
    }),
    maxBins: property.integer('Maximum Number of Bins', {
      description: 'When more bins than this are waiting, the oldest closes.',
      formerly: 'max.bin.count',
      default: '10',
      min: 1,
    }),
  },
  relationships: ['merged', 'original', 'failure'],
  writes: {
    ...outputAttributes,
    'merge.count': 'The number of FlowFiles in the bin.',
    'merge.bin.age': 'How long the bin was open, in milliseconds.',
    'merge.completion.reason': 'Why the bin closed.',
    'merge.uuid': 'On each original, the UUID of the merged FlowFile.',
  },
  validate({ minEntries, maxEntries, minSize, maxSize = Infinity }, validation) {
    if (minEntries > maxEntries)
      validation.error(`Minimum Number of Records (${minEntries}) is above the maximum (${maxEntries}). Raise that.`);
    if (minSize > maxSize)
      validation.error(`Minimum Bin Size (${minSize} B) is above the maximum (${maxSize} B). Raise that.`);
  },
  create(settings, context) {
    const { strategy, correlation, minEntries, maxEntries, minSize, maxSize = Infinity } = settings;
    const merging = { ...settings, context };
    if (strategy === 'Defragment') return defragmentRecords(merging);
    return packRecords(merging, { minEntries, maxEntries, minSize, maxSize }, correlation);
  },
});
