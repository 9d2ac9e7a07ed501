import { isDeepStrictEqual } from 'node:util';
import type { Content, ContentWriter } from '@headrace/sdk';
import { ContentReader } from '../archives/content-reader.ts';
import type { MergeFormat } from './merge-format.ts';

type MetadataStrategy =
  'Use First Metadata' | 'Keep Only Common Metadata' | 'Ignore Metadata' | 'Do Not Merge Uncommon Metadata';

const MAGIC = Buffer.from('Obj\x01');
const MARKER_SIZE = 16;

interface Container {
  readonly metadata: ReadonlyMap<string, Buffer>;
  readonly marker: Buffer;
  /** Each with its record count and size, but without the marker that follows it. */
  readonly blocks: readonly Content[];
}

function readLong(reader: ContentReader): number {
  let zigzag = 0;
  for (let scale = 1; scale < 2 ** 63; scale *= 128) {
    const byte = reader.bytes(1)[0]!;
    zigzag += (byte & 0x7f) * scale;
    if (byte < 0x80) return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }
  throw new Error(`The Avro file has a number that is too long at byte ${reader.position}.`);
}

function writeCount(writer: ContentWriter, count: number): void {
  let zigzag = count * 2;
  for (; zigzag >= 0x80; zigzag = Math.floor(zigzag / 128)) writer.writeByte((zigzag % 128) | 0x80);
  writer.writeByte(zigzag);
}

function readContainer(content: Content): Container {
  const reader = new ContentReader(content, 'Avro file');
  if (!reader.peek(MAGIC.length).equals(MAGIC)) throw new Error('The content is not an Avro data file.');
  reader.skip(MAGIC.length);
  const metadata = new Map<string, Buffer>();
  for (let count = readLong(reader); count !== 0; count = readLong(reader)) {
    if (count < 0) readLong(reader);
    for (let left = Math.abs(count); left > 0; left--) {
      metadata.set(reader.bytes(readLong(reader)).toString(), reader.bytes(readLong(reader)));
    }
  }
  const marker = reader.bytes(MARKER_SIZE);
  const blocks: Content[] = [];
  while (reader.remaining > 0) {
    const start = reader.position;
    readLong(reader);
    reader.skip(readLong(reader));
    blocks.push(content.slice(start, reader.position));
    if (!reader.bytes(MARKER_SIZE).equals(marker)) throw new Error(`The Avro block at byte ${start} is damaged.`);
  }
  return { metadata, marker, blocks };
}

const isReserved = (key: string): boolean => key.startsWith('avro.');
const codecOf = ({ metadata }: Container): string => metadata.get('avro.codec')?.toString() ?? 'null';
const schemaText = ({ metadata }: Container): string => metadata.get('avro.schema')?.toString() ?? '';

/** Without what has no bearing on the data: layout, the order of keys, and documentation. */
const schemaOf = (container: Container): unknown =>
  JSON.parse(schemaText(container), (key, value: unknown) => (key === 'doc' || key === 'aliases' ? undefined : value));

function mismatch(first: Container, next: Container, strategy: MetadataStrategy): string | undefined {
  if (schemaText(first) !== schemaText(next) && !isDeepStrictEqual(schemaOf(first), schemaOf(next))) return 'schema';
  if (codecOf(first) !== codecOf(next)) return 'codec';
  if (strategy === 'Use First Metadata' || strategy === 'Ignore Metadata') return undefined;
  for (const [key, value] of next.metadata) {
    const agrees = first.metadata.get(key)?.equals(value) ?? strategy === 'Keep Only Common Metadata';
    if (!agrees && !isReserved(key)) return `metadata "${key}"`;
  }
  return undefined;
}

/** Copies the blocks of Avro data files as they are, without decoding a record. */
export const avroFormat = (strategy: MetadataStrategy): MergeFormat => ({
  extension: undefined,
  begin(writer, flowFile) {
    const first = readContainer(flowFile.content);
    const metadata = [...first.metadata].filter(([key]) => strategy !== 'Ignore Metadata' || isReserved(key));
    writer.writeBytes(MAGIC);
    writeCount(writer, metadata.length);
    for (const bytes of metadata.flatMap(([key, value]) => [Buffer.from(key), value])) {
      writeCount(writer, bytes.length);
      writer.writeBytes(bytes);
    }
    writeCount(writer, 0);
    writer.writeBytes(first.marker);
    return {
      add({ content }) {
        let next: Container;
        try {
          next = readContainer(content);
          const difference = mismatch(first, next, strategy);
          if (difference) return new Error(`The Avro ${difference} differs from that of the first file in the bin.`);
        } catch (cause) {
          return new Error('Cannot merge.', { cause });
        }
        for (const block of next.blocks) {
          writer.write(block);
          writer.writeBytes(first.marker);
        }
        return undefined;
      },
      end: () => 'application/avro-binary',
    };
  },
});
