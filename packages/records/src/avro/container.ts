import { createHash } from 'node:crypto';
import { Content, type ContentWriter } from '@headrace/sdk';
import { MalformedRecordError } from '../errors.ts';
import { failedAt } from '../values/coerce.ts';
import { LARGEST_BLOCK, type AvroCodec } from './codecs.ts';
import { AvroInput, EndOfInput } from './input.ts';
import { AvroOutput } from './output.ts';

const MAGIC = Buffer.from('Obj\x01');
const MARKER_SIZE = 16;
/** Room for the two numbers before a block. */
const BLOCK_HEAD = 20;
const MOST_EMPTY_RECORDS = 1 << 24;

export type AvroMetadata = ReadonlyMap<string, Buffer>;

export interface AvroBlock {
  readonly count: number;
  /** Still compressed. */
  readonly data: Content;
}

export const isAvroContainer = (content: Content): boolean => content.slice(0, MAGIC.length).bytes().equals(MAGIC);

/** The keys that the format itself uses. */
export const isReservedKey = (key: string): boolean => key.startsWith('avro.');

/** An Avro data file: a header with the schema, and then blocks of records. */
export class AvroContainer {
  readonly metadata: AvroMetadata;
  private readonly content: Content;
  private readonly marker: Buffer;
  private readonly headerSize: number;

  constructor(content: Content) {
    if (!isAvroContainer(content)) {
      throw new MalformedRecordError('The content is not an Avro data file with an embedded schema.');
    }
    this.content = content;
    for (let wanted = 4096; ; wanted *= 8) {
      const input = new AvroInput(content.slice(0, wanted));
      try {
        this.metadata = readMetadata(input);
        this.marker = input.slice(MARKER_SIZE);
        this.headerSize = input.at;
        return;
      } catch (cause) {
        const isAll = wanted >= Math.min(content.size, LARGEST_BLOCK);
        if (isAll || !(cause instanceof EndOfInput)) throw failedAt('The header of the Avro file', cause);
      }
    }
  }

  get schemaText(): string {
    return this.metadata.get('avro.schema')?.toString() ?? '';
  }

  get codecName(): string {
    return this.metadata.get('avro.codec')?.toString() ?? 'null';
  }

  *blocks(): Generator<AvroBlock, void> {
    const { content } = this;
    for (let position = this.headerSize, { size } = content; position < size;) {
      const head = new AvroInput(content.slice(position, position + BLOCK_HEAD));
      const [count, length] = [Number(head.long()), Number(head.long())];
      const end = position + head.at + length;
      const isPlausible = count >= 0 && length >= 0 && count <= MOST_EMPTY_RECORDS + length * 4096;
      if (!isPlausible || !this.marker.equals(content.slice(end, end + MARKER_SIZE).bytes())) {
        throw new MalformedRecordError(`The Avro block at byte ${position} is cut off or damaged.`);
      }
      yield { count, data: content.slice(position + head.at, end) };
      position = end + MARKER_SIZE;
    }
  }
}

function readMetadata(input: AvroInput): AvroMetadata {
  const metadata = new Map<string, Buffer>();
  input.skip(MAGIC.length);
  for (let count; (count = input.count()) > 0;)
    while (count-- > 0) metadata.set(input.string(), input.slice(input.int()));
  return metadata;
}

export function unpack({ data }: AvroBlock, codec: AvroCodec): AvroInput {
  try {
    const plain = codec.name === 'null' ? data : Content.from(codec.decompress(data.bytes()));
    if (plain.size > LARGEST_BLOCK) throw new Error('It is larger than 120 MB.');
    return new AvroInput(plain);
  } catch (cause) {
    throw failedAt(`An Avro block with the codec "${codec.name}" cannot be read`, cause);
  }
}

/** The start of a data file, which any number of files may share. */
export class AvroHeader {
  readonly bytes: Buffer;
  private readonly marker: Buffer;
  private readonly scratch = new AvroOutput();

  constructor(metadata: AvroMetadata) {
    const out = new AvroOutput();
    out.fixed(MAGIC);
    out.long(metadata.size);
    for (const [key, value] of metadata) {
      out.string(key);
      out.sized(value);
    }
    out.byte(0);
    // Not random, so that a replay writes the same file.
    this.marker = createHash('sha256').update(out.bytes.subarray(0, out.at)).digest().subarray(0, MARKER_SIZE);
    out.fixed(this.marker);
    this.bytes = out.take();
  }

  writeBlock(out: ContentWriter, count: number, compressed: Content | Uint8Array): void {
    this.scratch.long(count);
    this.scratch.long(compressed instanceof Content ? compressed.size : compressed.length);
    out.writeBytes(this.scratch.take());
    out.write(compressed);
    out.writeBytes(this.marker);
  }
}
