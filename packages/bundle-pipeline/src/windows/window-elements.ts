import { defineProcessor, property } from '@headrace/sdk';
import { windowStep } from './window.ts';

export default defineProcessor({
  type: 'headrace.pipeline.WindowElements',
  summary: 'Gathers elements into arrays, by count or by time. It is the two tumbling window operators.',
  properties: {
    count: property.integer('Count', { min: 1, description: 'A window closes with this many elements.' }),
    milliseconds: property.duration('Duration', {
      description: 'Elements are held no longer than this, and go on as they are.',
    }),
  },
  relationships: ['success'],
  validate({ count, milliseconds }, { error }) {
    if (!count && !milliseconds) error('Give a count or a duration above zero.');
  },
  create: windowStep,
});
