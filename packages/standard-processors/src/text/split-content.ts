import { Content, defineProcessor, property } from '@headrace/sdk';
import { FRAGMENT_ATTRIBUTES, Fragments, INDEX_NAME } from '@headrace/sdk/splitting';

interface Separator {
  readonly bytes: Buffer;
  /** How many of its bytes go to the split before it, and to the one after. */
  readonly keptBefore: number;
  readonly keptAfter: number;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SplitContent',
  summary: 'Splits the content at a sequence of bytes.',
  properties: {
    format: property.oneOf('Byte Sequence Format', ['Hexadecimal', 'Text'], {
      description: 'How the sequence is written. Text is UTF-8.',
      default: 'Hexadecimal',
    }),
    sequence: property.parsed('Byte Sequence', parseSequence, {
      description: 'The bytes between two splits.',
      required: true,
    }),
    keep: property.boolean('Keep Byte Sequence', {
      description: 'Keeps the sequence in the splits.',
      default: 'false',
    }),
    location: property.oneOf('Byte Sequence Location', ['Trailing', 'Leading'], {
      description: 'Whether a kept sequence ends one split or starts the next.',
      default: 'Trailing',
    }),
  },
  relationships: ['splits', 'original'],
  writes: FRAGMENT_ATTRIBUTES,

  create({ sequence, keep, location }) {
    const keptAt = (side: typeof location): number => (keep && location === side ? sequence.length : 0);
    const separator = { bytes: sequence, keptBefore: keptAt('Trailing'), keptAfter: keptAt('Leading') };
    return function* (flowFile, to) {
      const fragments = new Fragments(flowFile, () => {
        let total = 0;
        for (const _ of splits(flowFile.content, separator)) total++;
        return total;
      });
      let count = 0;
      for (const split of splits(flowFile.content, separator)) {
        to.splits(fragments.parent.child(split, INDEX_NAME, [++count]));
        yield;
      }
      to.original(fragments.finish(count));
    };
  },
});

function parseSequence(text: string, { format }: Readonly<Record<string, unknown>>): Buffer {
  if (text === '') throw new Error('expected at least one byte');
  if (format === 'Text') return Buffer.from(text);
  if (!/^(?:[\da-f]{2})+$/i.test(text))
    throw new Error('expected pairs of hexadecimal digits. For text, set "Byte Sequence Format" to Text');
  return Buffer.from(text, 'hex');
}

function* splits(content: Content, { bytes, keptBefore, keptAfter }: Separator): Generator<Content, void> {
  let window: Buffer = Buffer.alloc(0);
  let windowStart = 0;
  let searchFrom = 0;
  let start = 0;
  for (const chunk of content.chunks()) {
    // The end of the last chunk may hold the start of a separator.
    const dropped = Math.max(window.length - bytes.length + 1, 0);
    window = dropped === window.length ? chunk : Buffer.concat([window.subarray(dropped), chunk]);
    windowStart += dropped;
    for (
      let index;
      (index = window.indexOf(bytes, Math.max(searchFrom - windowStart, 0))) >= 0;
      start = searchFrom - keptAfter
    ) {
      const end = windowStart + index + keptBefore;
      if (end > start)
        yield start < windowStart
          ? content.slice(start, end)
          : Content.fromBytes(window, start - windowStart, end - windowStart);
      searchFrom = windowStart + index + bytes.length;
    }
  }
  if (start < content.size || content.size === 0) yield content.slice(start);
}
