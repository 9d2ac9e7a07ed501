import { defineProcessor, property } from '@headrace/sdk';

const NAMES = ['copy.index'];

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.DuplicateFlowFile',
  summary: 'Sends copies of each FlowFile, and then the original.',
  properties: {
    copies: property.integer('Number of Copies', {
      description: 'How many to make besides the original.',
      default: '100',
      expressions: 'flowfile',
    }),
  },
  relationships: ['success'],
  writes: { 'copy.index': 'The number of the copy, from 1. The original has 0.' },
  validate({ copies }, validation) {
    if (copies.isConstant && copies() < 1) validation.error(`"Number of Copies" must be at least 1, not ${copies()}.`);
  },
  create: ({ copies }) =>
    function* (flowFile, to) {
      const count = copies(flowFile);
      for (let index = 1; index <= count; index++) {
        to.success(flowFile.child(flowFile.content, NAMES, [index]));
        yield;
      }
      to.success(flowFile.withValues(NAMES, [0]));
    },
});
