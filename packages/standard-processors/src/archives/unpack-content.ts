import { ambient } from '@headrace/expression';
import { defineProcessor, lazy, property, type FlowFile } from '@headrace/sdk';
import { EXPANSION_LIMIT } from './expansion-limit.ts';
import { readFlowFileStream } from '@headrace/sdk/archives';
import { checkByReading, type CheckedArchive, type Unpacker } from './unpacked.ts';

const BY_MEDIA_TYPE = 'use mime.type attribute';

const UNPACKERS = {
  tar: lazy(async () => (await import('./unpack-tar.ts')).unpackTar),
  zip: lazy(async () => (await import('./unpack-zip.ts')).unpackZip),
  'flowfile-stream-v3': (): Unpacker => (content) => checkByReading(() => readFlowFileStream(content, 3)),
  'flowfile-stream-v2': (): Unpacker => (content) => checkByReading(() => readFlowFileStream(content, 2)),
  'flowfile-tar-v1': lazy(async (): Promise<Unpacker> => {
    const { readFlowFileTar } = await import('./flow-file-tar.ts');
    return (content, { allowsMissingEnd }) => checkByReading(() => readFlowFileTar(content, allowsMissingEnd));
  }),
};

type Format = keyof typeof UNPACKERS;

const FORMATS = new Map<string, Format>([
  ['application/zip', 'zip'],
  ['application/flowfile-v3', 'flowfile-stream-v3'],
  ['application/flowfile-v2', 'flowfile-stream-v2'],
  ['application/flowfile-v1', 'flowfile-tar-v1'],
]);

function formatByMediaType(flowFile: FlowFile): Format | undefined {
  const mediaType = flowFile.attribute('mime.type')?.toLowerCase();
  if (mediaType === undefined) throw new Error('There is no mime.type attribute. Set it, or the Packaging Format.');
  return FORMATS.get(mediaType) ?? (mediaType.includes('tar') ? 'tar' : undefined);
}

const forZip = { format: [BY_MEDIA_TYPE, 'zip'] };

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.UnpackContent',
  summary: 'Makes a FlowFile of each entry in a tar or ZIP archive, or in a FlowFile package.',
  details:
    'The whole archive is checked before its first entry leaves. A ZIP archive may have a million entries. A FlowFile stream has no end mark, so one that is cut exactly between two FlowFiles passes as whole.',
  differences: [
    EXPANSION_LIMIT,
    'An archive fails if an entry that passes the filter has `..` in its name, and a leading `/` is left out of `path`. NiFi passes both on.',
    'A ZIP archive is read by its directory, with its checksums verified, so one that is truncated, damaged or followed by part of another fails, and `file.size` and `file.permissions` are the true ones.',
    'A tar archive without an end block fails, since it may have been cut between two entries, unless Allow Tar Without End Block is true. NiFi unpacks the entries that are there.',
    "A hard link in a tar archive has its target's content, where NiFi gives none, and fails if the target is missing. Sparse tar entries and the ZIP methods Deflate64, Shrink and Implode fail.",
  ],
  properties: {
    format: property.oneOf('Packaging Format', [BY_MEDIA_TYPE, ...(Object.keys(UNPACKERS) as Format[])] as const, {
      default: BY_MEDIA_TYPE,
      description: 'By `mime.type`, a type that is no archive passes through to `success`.',
    }),
    charset: property.charset('Filename Character Set', {
      default: 'UTF-8',
      when: forZip,
      description: 'For names in a ZIP archive that are not marked as UTF-8.',
    }),
    filter: property.regex('File Filter', {
      default: '.*',
      description: 'Only tar and ZIP entries with a match in their path are unpacked.',
    }),
    password: property.secret('Password', { when: forZip, description: 'For an encrypted ZIP archive.' }),
    allowsStoredWithDescriptor: property.boolean('Allow Stored Entries With Data Descriptor', {
      default: 'false',
      formerly: 'allow-stored-entries-wdd',
      when: forZip,
      description: 'Accepts uncompressed ZIP entries whose size follows their data.',
    }),
    allowsMissingEnd: property.boolean('Allow Tar Without End Block', {
      default: 'false',
      when: { format: [BY_MEDIA_TYPE, 'tar', 'flowfile-tar-v1'] },
      description:
        'For a writer that leaves the end blocks out. An archive that is cut between two entries then passes too. Not in NiFi.',
    }),
  },
  relationships: ['success', 'original', 'failure'],
  writes: {
    filename: "The entry's name. A FlowFile package restores all its attributes instead of those below.",
    path: 'Its directory in the archive, or `/`.',
    'mime.type': '`application/octet-stream`.',
    'fragment.identifier': 'The same for all entries, and on the original.',
    'fragment.index': 'From 1.',
    'fragment.count': 'The number of entries, also on the original.',
    'segment.original.filename': "The archive's name, without `.tar`, `.zip` or `.pkg`.",
    'file.size': 'With `file.lastModifiedTime`, `file.permissions` and what else the archive records.',
  },
  create(settings, context) {
    const options = { ...settings, newContent: () => context.newContent() };
    return async function* (flowFile, to) {
      let format: Format | undefined;
      let archive: CheckedArchive;
      try {
        format = settings.format === BY_MEDIA_TYPE ? formatByMediaType(flowFile) : settings.format;
        if (format === undefined) return to.success(flowFile);
        archive = yield* (await UNPACKERS[format]())(flowFile.content, options);
        if (archive.count === 0) throw new Error('It has no entries, or none that pass the File Filter.');
      } catch (cause) {
        return to.failure(flowFile, new Error('Cannot unpack the archive.', { cause }));
      }
      const isSplit = format === 'tar' || format === 'zip';
      const whole = { 'fragment.identifier': ambient.uuid(), 'fragment.count': archive.count };
      const stem = flowFile.attribute('filename')?.replace(/\.(tar|zip|pkg)$/, '');
      const parent = flowFile.withAttributes({
        'mime.type': 'application/octet-stream',
        ...(isSplit && { ...whole, 'segment.original.filename': stem }),
      });
      let index = 0;
      let first: FlowFile | undefined;
      for (const { attributes, content } of archive.entries) {
        // V8 is slow to add a property after a spread.
        const entry = parent
          .child(content)
          .withAttributes(isSplit ? Object.assign({}, attributes, { 'fragment.index': ++index }) : attributes);
        first ??= entry;
        yield to.success(entry);
      }
      const identifier = first!.attribute('fragment.identifier') || flowFile.attribute('fragment.identifier');
      to.original(flowFile.withAttributes({ ...whole, 'fragment.identifier': identifier }));
    };
  },
});
