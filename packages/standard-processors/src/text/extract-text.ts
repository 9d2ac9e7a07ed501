import { compileRegex } from '@headrace/java-compat';
import { defineProcessor, property, type Property } from '@headrace/sdk';
import { compileCapture } from './captures.ts';
import { characterSet, readExcerpt } from './decoding.ts';

const flag = (name: string, description: string): Property<boolean> =>
  property.boolean(name, { description, default: 'false' });

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ExtractText',
  formerly: ['org.apache.nifi.processors.standard.EvaluateRegularExpression'],
  summary: 'Copies what regular expressions find in the content into attributes.',
  details: 'A FlowFile is `matched` if it gained an attribute. A group that is empty or takes no part gives none.',
  differences: [
    'If a captured value holds bytes that are not valid in the character set, the FlowFile is parked. NiFi puts replacement characters in the attribute.',
    'A size or length limit never cuts a character in two.',
  ],
  properties: {
    charset: characterSet,
    maxBufferSize: property.dataSize('Maximum Buffer Size', {
      description: 'Only this much of the content is searched.',
      default: '1 MB',
    }),
    maxLength: property.integer('Maximum Capture Group Length', {
      description: 'Longer values are cut to this many characters.',
      default: '1024',
      min: 1,
    }),
    canonical: property.unsupported(
      'Enable Canonical Equivalence',
      'Canonical equivalence is not supported. Write both forms of the character in the pattern.',
      { default: 'false' },
    ),
    // These keys are the names of the flags of compileRegex.
    caseInsensitive: flag('Enable Case-insensitive Matching', 'Like `(?i)`: ignores the case of ASCII letters.'),
    comments: flag('Permit Whitespace and Comments in Pattern', 'Like `(?x)`: ignores spaces, and lines from `#` on.'),
    dotAll: flag('Enable DOTALL Mode', 'Like `(?s)`: a dot also matches a line ending.'),
    literal: flag('Enable Literal Parsing of the Pattern', 'Every character stands for itself.'),
    multiline: flag('Enable Multiline Mode', 'Like `(?m)`: `^` and `$` match at each line.'),
    unicodeCase: flag(
      'Enable Unicode-aware Case Folding',
      'Like `(?u)`: where case is ignored, it is for all letters.',
    ),
    unicodeCharacterClass: flag(
      'Enable Unicode Predefined Character Classes',
      'Like `(?U)`: `\\w`, `\\d` and the like go beyond ASCII.',
    ),
    unixLines: flag('Enable Unix Lines Mode', 'Like `(?d)`: only LF ends a line.'),
    includeWhole: property.boolean('Include Capture Group 0', {
      description: 'Also writes the whole match.',
      default: 'true',
    }),
    repeat: property.boolean('Enable Repeating Capture Group', {
      description: 'Takes every match, not only the first, and numbers their groups on.',
      default: 'false',
      formerly: ['extract-text-enable-repeating-capture-group', 'Enable repeating capture group'],
    }),
    named: property.boolean('Enable Named Groups', {
      description: 'Names the attributes after the groups, which must all have a name.',
      default: 'false',
      formerly: ['extract-text-enable-named-groups', 'Enable named group support'],
    }),
  },
  dynamic: property.parsed('The name of an attribute', compileRegex, {
    description: 'The regular expression that finds its value.',
  }),
  relationships: ['matched', 'unmatched'],
  writes: {
    '<name>': 'The first group; with named groups, the whole match.',
    '<name>.<group>': 'Each group, by number or by name.',
  },

  validate({ dynamic, includeWhole, named }, validation) {
    for (const [key, { groupCount, groupNames }] of dynamic) {
      if (!includeWhole && groupCount === 0)
        validation.error(`"${key}" captures nothing. Give it a group, or set "Include Capture Group 0".`);
      if (named && groupNames.size < groupCount)
        validation.error(`"${key}" has a group without a name. Name it, or write it as (?:…).`);
    }
  },

  create({ dynamic, charset, maxBufferSize, ...rules }, context) {
    const captures = [...dynamic].map(([key, regex]) => compileCapture(key, regex, rules));
    return (flowFile, to) => {
      const { text, fault } = readExcerpt(flowFile.content, maxBufferSize, charset);
      let result = flowFile;
      for (const capture of captures) {
        const captured = capture(text);
        if (!captured) continue;
        if (fault && captured.values.some((value) => value.includes('\ufffd'))) return context.park(flowFile, fault);
        result = result.withValues(captured.names, captured.values);
      }
      (result === flowFile ? to.unmatched : to.matched)(result);
    };
  },
});
