import { isBlank } from '@headrace/java-compat';
import { defineProcessor, property, type Property } from '@headrace/sdk';
import { lineBatches, withoutEnding } from './decoding.ts';

const choice = (name: string, formerly: string, description: string): Property<boolean> =>
  property.boolean(name, { formerly, description, default: 'false' });

interface Measure {
  readonly attribute: string;
  readonly counter: string;
  readonly of: (line: string) => number;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.CountText',
  summary: 'Counts the lines, words and characters of the content.',
  properties: {
    lines: property.boolean('Count Lines', {
      formerly: 'text-line-count',
      description: 'Counts all lines.',
      default: 'true',
    }),
    filledLines: choice(
      'Count Non-Empty Lines',
      'text-line-nonempty-count',
      'Counts the lines that hold more than white space.',
    ),
    words: choice('Count Words', 'text-word-count', 'Counts the runs of characters between white space.'),
    characters: choice(
      'Count Characters',
      'text-character-count',
      'Counts UTF-16 code units, apart from line endings.',
    ),
    splitOnSymbols: choice(
      'Split Words on Symbols',
      'split-words-on-symbols',
      'A hyphen, a full stop or an underscore also ends a word.',
    ),
    charset: property.charset('Character Encoding', {
      formerly: 'character-encoding',
      description: 'The encoding of the content.',
      default: 'UTF-8',
    }),
    immediate: property.tuning('Call Immediate Adjustment', {
      formerly: 'ajust-immediately',
      description: 'Counters are always adjusted at once.',
    }),
  },
  relationships: ['success', 'failure'],
  writes: {
    'text.line.count': 'The number of lines.',
    'text.line.nonempty.count': 'The number of lines that are not blank.',
    'text.word.count': 'The number of words.',
    'text.character.count': 'The number of characters.',
  },

  create({ lines, filledLines, words, characters, splitOnSymbols, charset }, context) {
    const word = splitOnSymbols ? /[^ \t-\r._-]+/g : /[^ \t-\r]+/g;
    const countWords = (line: string): number => line.match(word)?.filter((found) => !isBlank(found)).length ?? 0;
    const measures: Measure[] = [];
    const add = (attribute: string, counter: string, of: Measure['of']): number =>
      measures.push({ attribute, counter, of });
    if (lines) add('text.line.count', 'Lines Counted', () => 1);
    if (filledLines) add('text.line.nonempty.count', 'Lines (non-empty) Counted', (line) => Number(!isBlank(line)));
    if (words) add('text.word.count', 'Words Counted', countWords);
    if (characters) add('text.character.count', 'Characters Counted', (line) => withoutEnding(line).length);
    const names = measures.map(({ attribute }) => attribute);

    return function* (flowFile, to) {
      let totals = measures.map(() => 0);
      for (const batch of lineBatches(flowFile.content, charset.looseDecoder())) {
        totals = measures.map(({ of }, index) => batch.lines.reduce((total, line) => total + of(line), totals[index]!));
        yield;
      }
      measures.forEach(({ counter }, index) => context.count(counter, totals[index]));
      to.success(flowFile.withValues(names, totals));
    };
  },
});
