import { ambient } from '@headrace/expression';
import { lazy, type FlowFile } from '@headrace/sdk';

export const fragmentAttributes = {
  'fragment.identifier': 'The same for all pieces of one FlowFile.',
  'fragment.index': "The piece's position, from 0.",
  'fragment.count': 'The number of pieces.',
  'segment.original.filename': "The original's filename.",
};

/** The FlowFile with the attributes that say how it was split, and with those that all its pieces share. */
export function fragmented(flowFile: FlowFile, count: number): { original: FlowFile; parent: FlowFile } {
  const original = flowFile.withAttributes({
    'fragment.identifier': lazy(() => ambient.uuid()),
    'fragment.count': count,
  });
  return {
    original,
    parent: original.withAttributes({ 'segment.original.filename': () => flowFile.attribute('filename') ?? '' }),
  };
}
