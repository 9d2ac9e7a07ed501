import { defineProcessor, property, type Property } from '@headrace/sdk';
import { piecesOf } from './decoding.ts';
import { characterTally, lineTally, runTallies, type Tally } from './tallies.ts';

const SPACES = ' \t\n\v\f\r';

const choice = (name: string, formerly: string, description: string): Property<boolean> =>
  property.boolean(name, { formerly, description, default: 'false' });

interface Measure {
  readonly attribute: string;
  readonly counter: string;
  readonly newTally: () => Tally;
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
    const measures: Measure[] = [];
    const add = (attribute: string, counter: string, newTally: () => Tally): number =>
      measures.push({ attribute, counter, newTally });
    if (lines) add('text.line.count', 'Lines Counted', lineTally);
    if (filledLines) add('text.line.nonempty.count', 'Lines (non-empty) Counted', runTallies('\r\n'));
    if (words) add('text.word.count', 'Words Counted', runTallies(splitOnSymbols ? `${SPACES}._-` : SPACES));
    if (characters) add('text.character.count', 'Characters Counted', characterTally);
    const names = measures.map(({ attribute }) => attribute);

    return function* (flowFile, to) {
      const decoder = charset.looseDecoder();
      const tallies = measures.map(({ newTally }) => newTally());
      const totals = measures.map(() => 0);
      const count = (text: string): void => tallies.forEach((tally, index) => (totals[index]! += tally(text)));
      for (const piece of piecesOf(flowFile.content)) yield count(decoder.write(piece));
      count(decoder.end());
      measures.forEach(({ counter }, index) => context.count(counter, totals[index]));
      to.success(flowFile.withValues(names, totals));
    };
  },
});
