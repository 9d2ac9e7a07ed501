import { RecordSetWriterFactory } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { choose, serviceToUse, validateChoice } from './choice.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.RecordSetWriterLookup',
  summary: 'Picks one of several record writers for each FlowFile.',
  provides: [RecordSetWriterFactory],
  properties: { name: serviceToUse('recordsetwriter.name') },
  dynamic: property.service('Name', RecordSetWriterFactory, { description: 'The writer that this name stands for.' }),
  validate: validateChoice,
  create: (choice) => ({ prepare: (flowFile) => choose(choice, flowFile).prepare(flowFile) }),
});
