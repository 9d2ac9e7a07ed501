import { ambient } from '@headrace/expression';
import { Content, defineProcessor, FlowFile, property, type ContentWriter } from '@headrace/sdk';

const PRINTABLE = Buffer.from(Array.from({ length: 95 }, (_, index) => 0x20 + index));
const ANY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, index) => index));
const PIECE_SIZE = 64 * 1024;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.GenerateFlowFile',
  summary: 'Makes FlowFiles with given text or random content. Its expressions are evaluated once for each batch.',
  input: 'forbidden',
  properties: {
    size: property.dataSize('File Size', {
      description: 'The size of the random content.',
      default: '0B',
      expressions: 'environment',
    }),
    batchSize: property.integer('Batch Size', { description: 'FlowFiles to make each time.', default: '1', min: 1 }),
    format: property.oneOf('Data Format', ['Binary', 'Text'], {
      description: 'Whether random content is any bytes, or printable ASCII.',
      default: 'Text',
    }),
    unique: property.boolean('Unique FlowFiles', {
      description: 'Makes new random content for each FlowFile.',
      default: 'false',
    }),
    text: property.text('Custom Text', {
      description: 'The content, in place of random data.',
      formerly: 'generate-ff-custom-text',
      expressions: 'flowfile',
    }),
    charset: property.charset('Character Set', {
      description: 'The encoding of the custom text.',
      formerly: 'character-set',
      default: 'UTF-8',
    }),
    mimeType: property.text('Mime Type', { description: 'The value of `mime.type`.', formerly: 'mime-type' }),
  },
  dynamic: property.text('An attribute to set', { expressions: 'flowfile' }),
  relationships: ['success'],
  writes: { 'mime.type': 'The MIME type, if one is set.' },

  validate({ text, unique, format }, validation) {
    if (text && (unique || format !== 'Text')) {
      validation.error('With "Custom Text", set "Data Format" to Text and "Unique FlowFiles" to false.');
    }
  },

  create({ size, batchSize, format, unique, text, charset, mimeType, dynamic }, context) {
    const names = [...dynamic.keys(), ...(mimeType ? ['mime.type'] : [])];
    const random = (): Content => randomContent(context.newContent(), size, format === 'Text' ? PRINTABLE : ANY_BYTE);
    let kept: Buffer | undefined;

    /** Content lasts only as long as its transaction, so what must repeat is kept as bytes. */
    function sharedContent(): Content | undefined {
      if (text) return Content.fromText(text(), charset);
      return unique ? undefined : Content.from((kept ??= Buffer.from(random().bytes())));
    }

    return {
      *poll(to) {
        const shared = sharedContent();
        const values = [...Array.from(dynamic.values(), (value) => value()), ...(mimeType ? [mimeType] : [])];
        for (let made = 0; made < batchSize; made++) {
          to.success(FlowFile.create(shared ?? random()).withValues(names, values));
          yield;
        }
      },
    };
  },
});

function randomContent(writer: ContentWriter, size: number, alphabet: Buffer): Content {
  while (writer.size < size) {
    const piece = Buffer.allocUnsafe(Math.min(PIECE_SIZE, size - writer.size));
    for (let index = 0; index < piece.length; index++)
      piece[index] = alphabet[(ambient.random() * alphabet.length) | 0]!;
    writer.writeBytes(piece);
  }
  return writer.finish();
}
