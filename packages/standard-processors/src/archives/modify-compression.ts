import { defineProcessor, property } from '@headrace/sdk';
import {
  BY_MEDIA_TYPE,
  FORMAT_DIFFERENCES,
  FORMAT_NAMES,
  FORMAT_NOTES,
  formatByMediaType,
  FORMATS,
  recode,
  withoutExtension,
} from './compression/formats.ts';
import { recodingStep } from './compression/recoding-step.ts';
import { EXPANSION_LIMIT } from './expansion-limit.ts';

const NONE = 'no compression';

export default defineProcessor({
  type: 'org.apache.nifi.processors.compress.ModifyCompression',
  summary: 'Decompresses the content, compresses it, or changes from one format to another.',
  details: FORMAT_NOTES,
  differences: [EXPANSION_LIMIT, ...FORMAT_DIFFERENCES],
  properties: {
    input: property.oneOf('Input Compression Strategy', [NONE, BY_MEDIA_TYPE, ...FORMAT_NAMES] as const, {
      default: NONE,
      description: 'How the content is compressed now.',
    }),
    output: property.oneOf('Output Compression Strategy', [NONE, ...FORMAT_NAMES] as const, {
      default: NONE,
      description: 'How it is to be compressed.',
    }),
    level: property.integer('Output Compression Level', {
      default: '1',
      min: 0,
      max: 9,
      description: 'For gzip, deflate, xz-lzma2, lzma, zstd and brotli: from 0, the fastest, to 9, the smallest.',
    }),
    naming: property.oneOf(
      'Output Filename Strategy',
      { ORIGINAL: 'Original', UPDATED: 'Updated' },
      { default: 'UPDATED', description: "Whether the filename's extension follows the format." },
    ),
    unknownRoute: property.oneOf('Unknown MIME Type Routing', ['success', 'failure'], {
      default: 'failure',
      when: { input: [BY_MEDIA_TYPE] },
      description: 'Where a FlowFile goes, unchanged, if its `mime.type` is no compression.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: { 'mime.type': "The output format's type. Without one it is removed." },
  create({ input, output, level, naming, unknownRoute }, context) {
    const into = output === NONE ? undefined : FORMATS[output];
    return recodingStep(context, 'Cannot change the compression.', async function* (flowFile, transaction) {
      const from = input === BY_MEDIA_TYPE ? formatByMediaType(flowFile) : input === NONE ? undefined : FORMATS[input];
      if (from === undefined && input === BY_MEDIA_TYPE) {
        if (unknownRoute === 'success') return flowFile;
        throw new Error(`The mime.type "${flowFile.attribute('mime.type')}" is no known compression.`);
      }
      const content = yield* recode(flowFile.content, from, into, level, transaction);
      const name = naming === 'UPDATED' ? flowFile.attribute('filename') : undefined;
      const renamed = name && { filename: withoutExtension(name, from?.extension ?? '') + (into?.extension ?? '') };
      return flowFile.withContent(content).withAttributes({ 'mime.type': into?.mediaTypes[0], ...renamed });
    });
  },
});
