import { Content, defineProcessor, property } from '@headrace/sdk';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ModifyBytes',
  summary: 'Drops bytes from the start and the end of the content, or all of it.',
  properties: {
    fromStart: property.dataSize('Start Offset', {
      description: 'How much to drop from the start.',
      default: '0 B',
      expressions: 'flowfile',
    }),
    fromEnd: property.dataSize('End Offset', {
      description: 'How much to drop from the end.',
      default: '0 B',
      expressions: 'flowfile',
    }),
    removeAll: property.boolean('Remove All Content', {
      description: 'Leaves no content, whatever the offsets.',
      default: 'false',
    }),
  },
  relationships: ['success'],

  create:
    ({ fromStart, fromEnd, removeAll }) =>
    (flowFile, to) => {
      const start = fromStart(flowFile);
      const end = removeAll ? 0 : flowFile.size - fromEnd(flowFile);
      to.success(flowFile.withContent(start < end ? flowFile.content.slice(start, end) : Content.empty));
    },
});
