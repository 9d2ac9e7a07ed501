import { createReadStream, openSync } from 'node:fs';
import { defineProcessor, property } from '@headrace/sdk';
import { batchSource } from './batch-source.ts';
import { lineBatches } from './lines.ts';

const BATCH_BYTES = 1024 * 1024;

export default defineProcessor({
  type: 'headrace.pipeline.ReadFileLines',
  summary: 'Brings in each line of a file, once in each run, and leaves the file. It is the `file` source.',
  input: 'forbidden',
  effect: 'reads',
  properties: { path: property.text('Path', { required: true, description: 'The file to read.' }) },
  relationships: ['success'],
  create({ path }, context) {
    const stream = createReadStream(path, { fd: openSync(path, 'r'), highWaterMark: BATCH_BYTES });
    return { ...batchSource(lineBatches(stream), context), close: () => void stream.destroy() };
  },
});
