import { defineProcessor, property, type Content } from '@headrace/sdk';
import { FRAGMENT_ATTRIBUTES, Fragments } from '@headrace/sdk/splitting';
import { LineSplitter, type SplitRules } from './line-splitter.ts';

const SPLIT_NAMES = ['text.line.count', 'fragment.size', 'fragment.index'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SplitText',
  summary: 'Splits text at line endings, by a number of lines or by size.',
  details: 'A line ends with LF, CR or CR LF. The content is never decoded, and may be of any size.',
  differences: [
    'Trimming removes only line endings. With mixed endings NiFi can cut off the last character of a split.',
    'Content with no line that starts with the header marker is split as if there were no marker. NiFi cuts it in the wrong places and loses its end.',
  ],
  properties: {
    linesPerSplit: property.integer('Line Split Count', {
      description: 'The most lines in a split, apart from the header. With 0, only size counts.',
      required: true,
      min: 0,
    }),
    maxSize: property.dataSize('Maximum Fragment Size', {
      description: 'The largest split, with its header. A line that is larger makes a split of its own.',
    }),
    headerLines: property.integer('Header Line Count', {
      description: 'How many of the first lines are repeated at the top of each split.',
      default: '0',
      min: 0,
    }),
    headerMarker: property.text('Header Line Marker Characters', {
      description: 'If Header Line Count is 0, the first lines that start with this are the header.',
    }),
    trimNewlines: property.boolean('Remove Trailing Newlines', {
      description: 'Removes the line endings at the end of each split, and skips a split that has nothing else.',
      default: 'true',
    }),
  },
  relationships: ['splits', 'original', 'failure'],
  writes: {
    ...FRAGMENT_ATTRIBUTES,
    'fragment.size': 'The size of the split in bytes.',
    'text.line.count': 'The number of lines in the split that are not empty, apart from the header.',
  },

  validate({ linesPerSplit, maxSize }, validation) {
    if (linesPerSplit === 0 && maxSize === undefined)
      validation.error('With a "Line Split Count" of 0, set "Maximum Fragment Size".');
  },

  create({ maxSize = Infinity, headerMarker, ...settings }) {
    const rules: SplitRules = {
      ...settings,
      maxSize,
      headerMarker: headerMarker ? Buffer.from(headerMarker) : undefined,
    };
    return function* (flowFile, to) {
      let splitter: LineSplitter;
      try {
        splitter = new LineSplitter(flowFile.content, rules);
      } catch (error) {
        return to.failure(flowFile, error);
      }
      const fragments = new Fragments(flowFile, () => countSplits(flowFile.content, rules));
      let count = 0;
      for (let split = splitter.next(); split; split = splitter.next()) {
        to.splits(fragments.parent.child(split, SPLIT_NAMES, [splitter.lineCount, split.size, ++count]));
        yield;
      }
      const header = count === 0 && splitter.headerAlone();
      if (header) {
        const split = fragments.parent.child(header, SPLIT_NAMES, [0, header.size, ++count]);
        // NiFi gives this one no count of its own.
        to.splits(split.withAttributes({ 'fragment.count': flowFile.attribute('fragment.count') }));
      }
      to.original(fragments.finish(count));
    };
  },
});

function countSplits(content: Content, rules: SplitRules): number {
  const splitter = new LineSplitter(content, rules);
  let count = 0;
  while (splitter.next()) count++;
  return count;
}
