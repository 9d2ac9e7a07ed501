import { isDeepStrictEqual } from 'node:util';
import { AVRO_MIME_TYPE, AvroContainer, AvroHeader, isReservedKey, type AvroBlock } from '@headrace/records/avro';
import type { MergeFormat } from './merge-format.ts';

type MetadataStrategy =
  'Use First Metadata' | 'Keep Only Common Metadata' | 'Ignore Metadata' | 'Do Not Merge Uncommon Metadata';

/** Without what has no bearing on the data: layout, the order of keys, and documentation. */
const schemaOf = (container: AvroContainer): unknown =>
  JSON.parse(container.schemaText, (key, value: unknown) => (key === 'doc' || key === 'aliases' ? undefined : value));

function mismatch(first: AvroContainer, next: AvroContainer, strategy: MetadataStrategy): string | undefined {
  if (first.schemaText !== next.schemaText && !isDeepStrictEqual(schemaOf(first), schemaOf(next))) return 'schema';
  if (first.codecName !== next.codecName) return 'codec';
  if (strategy === 'Use First Metadata' || strategy === 'Ignore Metadata') return undefined;
  for (const [key, value] of next.metadata) {
    const agrees = first.metadata.get(key)?.equals(value) ?? strategy === 'Keep Only Common Metadata';
    if (!agrees && !isReservedKey(key)) return `metadata "${key}"`;
  }
  return undefined;
}

/** Copies the blocks of Avro data files as they are, without decoding a record. */
export const avroFormat = (strategy: MetadataStrategy): MergeFormat => ({
  extension: undefined,
  begin(writer, flowFile) {
    const first = new AvroContainer(flowFile.content);
    const metadata = [...first.metadata].filter(([key]) => strategy !== 'Ignore Metadata' || isReservedKey(key));
    const header = new AvroHeader(new Map(metadata));
    writer.writeBytes(header.bytes);
    return {
      add({ content }) {
        let blocks: AvroBlock[];
        try {
          const next = new AvroContainer(content);
          blocks = [...next.blocks()];
          const difference = mismatch(first, next, strategy);
          if (difference) return new Error(`The Avro ${difference} differs from that of the first file in the bin.`);
        } catch (cause) {
          return new Error('Cannot merge.', { cause });
        }
        for (const { count, data } of blocks) header.writeBlock(writer, count, data);
        return undefined;
      },
      end: () => AVRO_MIME_TYPE,
    };
  },
});
