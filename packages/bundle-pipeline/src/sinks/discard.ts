import { defineProcessor } from '@headrace/sdk';
import type { PackStep } from '../elements/index.ts';

export default defineProcessor({
  type: 'headrace.pipeline.Discard',
  summary: 'Drops everything. It is the `blackhole` sink.',
  properties: {},
  relationships: [],
  create: (): PackStep<never> => ({ takesPacks: true, batch() {} }),
});
