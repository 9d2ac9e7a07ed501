import { accessSync, constants, readdirSync, rmdirSync, statSync, unlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineProcessor, errorCode, property } from '@headrace/sdk';
import { checkFileName, confinedPath } from '@headrace/sdk/paths';
import { Removals } from './source-files.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.DeleteFile',
  summary: 'Deletes a file, or an empty directory, once the transaction has committed.',
  differences: [
    'The file is deleted last, like a source, and stays if the flow fails or the file changes meanwhile. NiFi deletes it at once.',
    'Of a symbolic link, the link is deleted. NiFi deletes its target.',
  ],
  effect: 'writes',
  properties: {
    directory: property.text('Directory Path', {
      default: '${absolute.path}',
      expressions: 'flowfile',
      description: 'Where the file is.',
    }),
    filename: property.text('Filename', {
      default: '${filename}',
      expressions: 'flowfile',
      description: 'Its name within that directory.',
    }),
  },
  relationships: ['success', 'not found', 'failure'],
  create({ directory, filename }, context) {
    const directoryOf = confinedPath('Directory Path', directory);
    return (flowFile, to) => {
      const removals = Removals.of(context.transaction);
      try {
        const folder = directoryOf(flowFile);
        if (folder === '') throw new Error('Directory Path is empty.');
        const path = resolve(folder, checkFileName(filename(flowFile)));
        if (removals.hasPath(path)) return to['not found'](flowFile);
        const stats = statSync(path);
        accessSync(folder, constants.W_OK);
        if (stats.isDirectory() && readdirSync(path).length > 0) throw new Error(`${path} is not empty.`);
        removals.add(path, { stats, log: context.log, remove: stats.isDirectory() ? rmdirSync : unlinkSync });
      } catch (error) {
        return errorCode(error) === 'ENOENT' ? to['not found'](flowFile) : to.failure.penalized(flowFile, error);
      }
      to.success(flowFile);
    };
  },
});
