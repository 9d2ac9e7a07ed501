import { parseAvroLayout, runTask, settled, type Task } from '@headrace/records';
import {
  AVRO_BLOCK_SIZE,
  avroCodec,
  AvroContainer,
  AvroHeader,
  AvroOutput,
  containerDatums,
  decoderOf,
  isReservedKey,
  type AvroCodec,
  type AvroInput,
} from '@headrace/records/avro';
import { Content, defineProcessor, property, type ContentWriter, type FlowFile, type Routes } from '@headrace/sdk';
import { FRAGMENT_ATTRIBUTES, Fragments, INDEX_NAME } from '@headrace/sdk/splitting';
import { collecting } from './datums.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.avro.SplitAvro',
  summary: 'Splits an Avro data file into smaller files, or into bare datums.',
  properties: {
    strategy: property.oneOf('Split Strategy', ['Record'], {
      description: 'Splits are whole records.',
      default: 'Record',
    }),
    size: property.integer('Output Size', { description: 'How many records a split has.', default: '1', min: 1 }),
    output: property.oneOf('Output Strategy', ['Datafile', 'Bare Record'], {
      description: 'Whether a split is a data file, or datums alone.',
      default: 'Datafile',
    }),
    keepsMetadata: property.boolean('Transfer Metadata', {
      description: "Whether the file's metadata goes into each data file, or into the attributes of bare datums.",
      default: 'true',
    }),
  },
  relationships: ['split', 'original', 'failure'],
  writes: { ...FRAGMENT_ATTRIBUTES, 'fragment.index': "The piece's position, from 0." },
  create({ size, output, keepsMetadata }, context) {
    function* split(flowFile: FlowFile, to: Routes<'split' | 'original' | 'failure'>): Task {
      let file: AvroContainer, codec: AvroCodec, read: (input: AvroInput) => Content;
      let total = 0;
      try {
        file = new AvroContainer(flowFile.content);
        codec = yield* settled(avroCodec(file.codecName));
        const decode = decoderOf(parseAvroLayout(file.schemaText).root);
        read = (input) => {
          const start = input.at;
          decode(input);
          return Content.fromBytes(input.bytes, start, input.at);
        };
        // No split may leave before the whole file is known to be sound.
        for (const { length } of containerDatums(file, codec, collecting(decode))) {
          total += length;
          yield;
        }
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const count = Math.ceil(total / size);
      const fragments = new Fragments(flowFile, () => count);
      const metadata = [...file.metadata].filter(([key]) => keepsMetadata || isReservedKey(key));
      const header = output === 'Datafile' ? new AvroHeader(new Map(metadata)) : undefined;
      const attributes = header || !keepsMetadata ? [] : metadata.map(([key, value]) => [key, value.toString()]);
      const parent = fragments.parent.withAttributes(Object.fromEntries(attributes));
      const piece = new Piece(header, codec, () => context.newContent());
      let done = 0;
      for (const datums of containerDatums(file, codec, collecting(read))) {
        for (const datum of datums) {
          piece.add(datum);
          if (++done % size === 0 || done === total) {
            to.split(parent.child(piece.finish(), INDEX_NAME, [Math.ceil(done / size) - 1]));
          }
        }
        yield;
      }
      to.original(fragments.finish(count));
    }

    return (flowFile, to) => runTask(split(flowFile, to));
  },
});

/** Builds one split after another. */
class Piece {
  private readonly header: AvroHeader | undefined;
  private readonly codec: AvroCodec;
  private readonly newContent: () => ContentWriter;
  private readonly block = new AvroOutput();
  private count = 0;
  private out: ContentWriter | undefined = undefined;

  constructor(header: AvroHeader | undefined, codec: AvroCodec, newContent: () => ContentWriter) {
    this.header = header;
    this.codec = codec;
    this.newContent = newContent;
  }

  add(datum: Content): void {
    const { block } = this;
    if (block.at >= AVRO_BLOCK_SIZE) this.flush();
    block.reserve(datum.size);
    block.at += datum.copyTo(block.bytes, block.at);
    this.count++;
  }

  finish(): Content {
    const content = this.flush().finish();
    this.out = undefined;
    return content;
  }

  private flush(): ContentWriter {
    const { header } = this;
    const out = (this.out ??= this.newContent());
    if (header && out.size === 0) out.writeBytes(header.bytes);
    if (header) header.writeBlock(out, this.count, this.codec.compress(this.block.take()));
    else out.writeBytes(this.block.take());
    this.count = 0;
    return out;
  }
}
