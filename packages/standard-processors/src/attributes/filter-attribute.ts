import { defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.FilterAttribute',
  summary: 'Keeps only the chosen attributes, or removes them. `uuid` always stays.',
  properties: {
    mode: property.oneOf('Filter Mode', ['Retain', 'Remove'], {
      description: 'What happens to the chosen attributes.',
      default: 'Retain',
    }),
    strategy: property.oneOf('Attribute Matching Strategy', ['Enumerate attributes', 'Use regular expression'], {
      description: 'How the attributes are chosen.',
      default: 'Enumerate attributes',
    }),
    listed: property.list('Filtered Attributes', {
      description: 'Their names, separated by commas.',
      required: true,
      expressions: 'flowfile',
      when: { strategy: ['Enumerate attributes'] },
    }),
    pattern: property.regex('Filtered Attributes Pattern', {
      description: 'Chooses each attribute whose whole name matches.',
      required: true,
      expressions: 'flowfile',
      when: { strategy: ['Use regular expression'] },
    }),
  },
  relationships: ['success'],
  create:
    ({ mode, listed, pattern }) =>
    (flowFile, to) => {
      const [names, matcher] = [listed?.(flowFile), pattern?.(flowFile)];
      const isChosen = (name: string): boolean => names?.includes(name) ?? matcher!.matches(name);
      const unwanted = flowFile.attributeNames().filter((name) => isChosen(name) === (mode === 'Remove'));
      to.success(flowFile.withoutAttributes(unwanted));
    },
});
