import { RecordSinkService } from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import { chosen, requireServices } from './choice.ts';

const ATTRIBUTE = 'record.sink.name';

export default defineService({
  type: 'org.apache.nifi.record.sink.lookup.RecordSinkServiceLookup',
  summary: 'Picks one of several record sinks for each FlowFile, by the attribute `record.sink.name`.',
  provides: [RecordSinkService],
  properties: {},
  dynamic: property.service('Name', RecordSinkService, { description: 'The sink that this name stands for.' }),
  validate: requireServices,
  create: ({ dynamic }) => ({
    send: (records, scope) =>
      chosen(dynamic, scope.flowFile.attribute(ATTRIBUTE) ?? '', `The attribute ${ATTRIBUTE}`).send(records, scope),
  }),
});
