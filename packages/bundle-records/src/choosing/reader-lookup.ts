import { RecordReaderFactory } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { choose, serviceToUse, validateChoice } from './choice.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.ReaderLookup',
  summary: 'Picks one of several record readers for each FlowFile.',
  provides: [RecordReaderFactory],
  properties: { name: serviceToUse('recordreader.name') },
  dynamic: property.service('Name', RecordReaderFactory, { description: 'The reader that this name stands for.' }),
  validate: validateChoice,
  create: (choice) => ({ open: (flowFile, options) => choose(choice, flowFile).open(flowFile, options) }),
});
