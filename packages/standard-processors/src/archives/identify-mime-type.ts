import { isUtf8 } from 'node:buffer';
import { decodeText, defineProcessor, property, type ResourceReferences } from '@headrace/sdk';
import { Detector, type MediaType } from './media-types/detector.ts';
import { KNOWN_TYPES } from './media-types/known-types.ts';

const HEAD_SIZE = 64 * 1024;
const CUSTOM = 'Custom MIME Configuration';

function charsetOf(head: string): string {
  if (head.startsWith('\xff\xfe')) return 'UTF-16LE';
  if (head.startsWith('\xfe\xff')) return 'UTF-16BE';
  const whole = head.length < HEAD_SIZE ? head : head.slice(0, -4) + head.slice(-4).replace(/[\xc0-\xff][^]*/, '');
  if (/[\x80-\xff]/.test(whole) && isUtf8(Buffer.from(whole, 'latin1'))) return 'UTF-8';
  return /[\r\x80-\x9f]/.test(head) ? 'windows-1252' : 'ISO-8859-1';
}

async function readCustomTypes(configuration: ResourceReferences): Promise<MediaType[]> {
  const { parseCustomTypes } = await import('./media-types/custom-types.ts');
  try {
    return parseCustomTypes(decodeText(await configuration.asResource().read()));
  } catch (cause) {
    throw new Error(`Cannot read the ${CUSTOM}.`, { cause });
  }
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.IdentifyMimeType',
  summary: 'Tells the media type from the first 64 KB of the content and from the filename.',
  differences: [
    'It knows the common archive, document, image, sound, video and text types, not the thousand and more of Apache Tika. Add others with a custom configuration.',
    '`mime.charset` is UTF-8, UTF-16, ISO-8859-1 or windows-1252. NiFi also guesses other legacy character sets.',
  ],
  properties: {
    usesFilename: property.boolean('Use Filename In Detection', {
      default: 'true',
      formerly: 'use-filename-in-detection',
      description: 'Lets the extension narrow down what the content shows, such as text to CSV.',
    }),
    strategy: property.oneOf('Config Strategy', ['Preset', 'Replace', 'Merge'], {
      default: 'Preset',
      formerly: 'config-strategy',
      description: 'Uses the known types, the custom ones, or both.',
    }),
    custom: property.resource(
      CUSTOM,
      { text: true, url: true },
      { required: true, when: { strategy: ['Replace', 'Merge'] }, description: "Types in Tika's `mime-info` XML." },
    ),
  },
  migrate({ properties }) {
    const former = properties.get('config-file') ?? properties.get('config-body');
    properties.delete('config-file');
    properties.delete('config-body');
    if (former === undefined) return;
    properties.set(CUSTOM, former);
    if (!properties.has('Config Strategy')) properties.set('Config Strategy', 'Replace');
  },
  relationships: ['success'],
  writes: {
    'mime.type': 'The type, or `application/octet-stream`.',
    'mime.extension': 'Its usual extension, with the dot.',
    'mime.charset': 'For `text/` types, the likely character set.',
  },
  async create({ usesFilename, strategy, custom }) {
    const customTypes = custom ? await readCustomTypes(custom) : [];
    const detector = new Detector(strategy === 'Replace' ? customTypes : [...customTypes, ...KNOWN_TYPES]);
    return (flowFile, to) => {
      const head = flowFile.content.slice(0, Math.min(flowFile.size, HEAD_SIZE)).bytes().toString('latin1');
      const type = detector.detect(head, usesFilename ? flowFile.attribute('filename') : undefined);
      const charset = type.startsWith('text/') && { 'mime.charset': charsetOf(head) };
      to.success(
        flowFile.withAttributes({ 'mime.type': type, 'mime.extension': detector.extensionOf(type), ...charset }),
      );
    };
  },
});
