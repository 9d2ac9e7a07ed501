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

/** NiFi spells one name differently here than in ModifyCompression. */
const CHOICES = Object.fromEntries(
  [BY_MEDIA_TYPE, ...FORMAT_NAMES].map((name) => [name, name.replace('snappy-framed', 'snappy framed')]),
) as Record<typeof BY_MEDIA_TYPE | keyof typeof FORMATS, string>;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.CompressContent',
  summary: 'Compresses or decompresses the content.',
  details: FORMAT_NOTES,
  differences: [EXPANSION_LIMIT, ...FORMAT_DIFFERENCES],
  properties: {
    mode: property.oneOf('Mode', ['compress', 'decompress'], { default: 'compress', description: 'Which way.' }),
    formatName: property.oneOf('Compression Format', CHOICES, {
      default: BY_MEDIA_TYPE,
      description: 'By `mime.type`, a type that is no compression passes through unchanged.',
    }),
    level: property.integer('Compression Level', {
      default: '1',
      min: 0,
      max: 9,
      description: 'For gzip, deflate, xz-lzma2, lzma, zstd and brotli: from 0, the fastest, to 9, the smallest.',
    }),
    renames: property.boolean('Update Filename', {
      default: 'false',
      description: "Adds or removes the format's extension.",
    }),
  },
  relationships: ['success', 'failure'],
  writes: { 'mime.type': "The format's type. Decompressing removes it." },
  create: ({ mode, formatName, level, renames }, context) =>
    recodingStep(context, `Cannot ${mode} the content.`, async function* (flowFile, transaction) {
      const format = formatName === BY_MEDIA_TYPE ? formatByMediaType(flowFile) : FORMATS[formatName];
      if (format === undefined) return flowFile;
      const [from, into] = mode === 'compress' ? [undefined, format] : [format, undefined];
      const content = yield* recode(flowFile.content, from, into, level, transaction);
      const name = renames ? flowFile.attribute('filename') : undefined;
      const renamed = name && { filename: into ? name + into.extension : withoutExtension(name, format.extension) };
      return flowFile.withContent(content).withAttributes({ 'mime.type': into?.mediaTypes[0], ...renamed });
    }),
});
