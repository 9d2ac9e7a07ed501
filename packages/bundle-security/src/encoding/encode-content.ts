import { defineProcessor, property } from '@headrace/sdk';
import { transcode } from '../transcode.ts';
import { decoder, encoder, ENCODINGS } from './encodings.ts';

const SEPARATORS = { LF: '\n', CRLF: '\r\n' };

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.EncodeContent',
  formerly: ['org.apache.nifi.processors.standard.Base64EncodeContent'],
  summary: 'Encodes the content as Base64, Base32 or hexadecimal, or decodes it.',
  differences: ['Text that goes on after its padding, or ends within a byte, fails. NiFi drops the rest in silence.'],
  properties: {
    mode: property.oneOf('Mode', ['Encode', 'Decode'], { default: 'Encode' }),
    encoding: property.oneOf(
      'Encoding',
      { base64: 'Base64', base32: 'Base32', hex: 'Hexadecimal' },
      { default: 'base64' },
    ),
    lines: property.oneOf(
      'Line Output Mode',
      { SINGLE_LINE: 'Single Line', MULTIPLE_LINES: 'Multiple Lines' },
      {
        default: 'SINGLE_LINE',
        when: { mode: ['Encode'], encoding: ['base64', 'base32'] },
      },
    ),
    lineLength: property.integer('Encoded Line Length', {
      default: '76',
      expressions: 'flowfile',
      when: { lines: ['MULTIPLE_LINES'] },
      description: 'Rounded down to a multiple of 4, or of 8 for Base32.',
    }),
    separator: property.oneOf('Line Separator', ['LF', 'CRLF'], {
      default: 'LF',
      when: { lines: ['MULTIPLE_LINES'] },
      description: 'Base64EncodeContent writes lines of 76 characters that end in CRLF.',
    }),
  },
  relationships: ['success', 'failure'],

  migrate({ type, properties }) {
    if (!type.endsWith('.Base64EncodeContent') || properties.has('Line Output Mode')) return;
    properties.set('Line Output Mode', 'MULTIPLE_LINES').set('Line Separator', 'CRLF');
  },

  create: ({ mode, encoding, lines, lineLength, separator }, context) =>
    function* (flowFile, to) {
      try {
        const width = lines === 'MULTIPLE_LINES' ? lineLength(flowFile) : 0;
        const transcoder =
          mode === 'Encode' ? encoder(ENCODINGS[encoding], width, SEPARATORS[separator]) : decoder(ENCODINGS[encoding]);
        to.success(flowFile.withContent(yield* transcode(flowFile.content, transcoder, context.newContent())));
      } catch (error) {
        to.failure(flowFile, error);
      }
    },
});
