import { defineProcessor, property } from '@headrace/sdk';
import { FRAGMENT_ATTRIBUTES, Fragments, INDEX_NAME } from '@headrace/sdk/splitting';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.SegmentContent',
  summary: 'Cuts the content into segments of one size.',
  properties: {
    segmentSize: property.dataSize('Segment Size', {
      description: 'The size of every segment but the last.',
      required: true,
      expressions: 'flowfile',
    }),
  },
  relationships: ['segments', 'original'],
  writes: FRAGMENT_ATTRIBUTES,

  create: ({ segmentSize }) =>
    function* (flowFile, to) {
      const size = segmentSize(flowFile);
      if (size < 1 && flowFile.size > 0) throw new Error('"Segment Size" must be at least 1 B.');
      const count = Math.ceil(flowFile.size / size) || 1;
      const fragments = new Fragments(flowFile, () => count);
      for (let index = 0; index < count; index++) {
        to.segments(
          fragments.parent.child(flowFile.content.slice(index * size, (index + 1) * size), INDEX_NAME, [index + 1]),
        );
        yield;
      }
      // In NiFi, an original that is its own only segment has all of that segment's attributes.
      to.original(count === 1 ? fragments.parent.withValues(INDEX_NAME, [1]) : fragments.finish(count));
    },
});
