import { defineProcessor } from '@headrace/sdk';
import { batchSource } from './batch-source.ts';
import { lineBatches } from './lines.ts';

export default defineProcessor({
  type: 'headrace.pipeline.ReadStandardInput',
  summary: 'Brings in each line of standard input. It is the `stdin` source.',
  input: 'forbidden',
  effect: 'reads',
  source: { replays: false },
  properties: {},
  relationships: ['success'],
  create: (values, context) => ({
    ...batchSource(lineBatches(process.stdin), context),
    close: () => void process.stdin.destroy(),
  }),
});
