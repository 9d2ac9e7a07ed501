import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, ftruncateSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { defineProcessor, makeDirectory, property, syncDirectory, syncFile, type Content } from '@headrace/sdk';
import { scriptProperty } from '../elements/index.ts';
import { delimitedSink } from './delimited-sink.ts';

export default defineProcessor({
  type: 'headrace.pipeline.WriteFileLines',
  summary: 'Appends the elements of a run to one new file. It is the `file` sink.',
  effect: 'writes',
  properties: {
    directory: property.text('Directory', { required: true, description: 'It is created if it is missing.' }),
    delimiter: property.text('Delimiter', { default: '\n', description: 'Written after each element.' }),
    encoder: scriptProperty('Encoder', { description: 'Turns an element into text or bytes.' }),
  },
  relationships: ['success', 'failure'],
  async create({ directory, delimiter, encoder }, context) {
    const path = join(directory, `${new Date().toISOString().replace(/[-:.]/g, '')}-${randomUUID().slice(0, 8)}.txt`);
    await makeDirectory(directory);

    async function deliver(content: Content): Promise<void> {
      const descriptor = openSync(path, 'a');
      const { size } = fstatSync(descriptor);
      try {
        content.writeTo(descriptor);
        await syncFile(descriptor);
        if (size === 0) await syncDirectory(directory);
      } catch (error) {
        // The batch will come again, and must not follow half an element.
        ftruncateSync(descriptor, size);
        throw error;
      } finally {
        closeSync(descriptor);
      }
    }

    return delimitedSink({ delimiter, encode: encoder?.(), deliver }, context);
  },
});
