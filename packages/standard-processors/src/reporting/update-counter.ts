import { defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.UpdateCounter',
  summary: "Adds to a named counter, which shows in the flow's status.",
  properties: {
    counter: property.text('Counter Name', {
      description: 'The counter to change.',
      formerly: 'counter-name',
      required: true,
      expressions: 'flowfile',
    }),
    delta: property.integer('Delta', {
      description: 'What to add. It may be negative.',
      formerly: 'delta',
      default: '1',
      expressions: 'flowfile',
    }),
  },
  relationships: ['success'],
  create:
    ({ counter, delta }, context) =>
    (flowFile, to) => {
      context.count(counter(flowFile), delta(flowFile));
      to.success(flowFile);
    },
});
