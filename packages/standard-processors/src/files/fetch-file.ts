import { accessSync, constants, existsSync, unlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  defineProcessor,
  describeError,
  errorCode,
  makeDirectory,
  property,
  type FlowFile,
  type Routes,
} from '@headrace/sdk';
import { MOVE_CONFLICTS, moveFile } from './move-file.ts';
import { confinedPath } from '@headrace/sdk/paths';
import { openRegularFile, Removals } from './source-files.ts';

const LEVELS = { TRACE: 'trace', DEBUG: 'debug', INFO: 'info', WARN: 'warn', ERROR: 'error', FATAL: 'error' } as const;
const LEVEL_NAMES = ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL', 'NONE'] as const;
const RELATIONSHIPS = ['success', 'not.found', 'permission.denied', 'failure'] as const;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.FetchFile',
  summary: 'Replaces the content with that of a file, which it can delete or move once it has been delivered.',
  differences: [
    'A file that changed after it was read is neither deleted nor moved.',
    'A FlowFile fails if an attribute puts `..` into File to Fetch or Move Destination Directory. NiFi follows it.',
    'A file that is to be deleted or moved, but is in a read-only directory, goes to `permission.denied`. NiFi delivers it and logs a warning.',
  ],
  effect: 'reads',
  properties: {
    file: property.text('File to Fetch', {
      default: '${absolute.path}/${filename}',
      expressions: 'flowfile',
      description: 'The path of the file.',
    }),
    completion: property.oneOf('Completion Strategy', ['None', 'Move File', 'Delete File'], {
      default: 'None',
      description: 'What becomes of the file when the transaction has committed.',
    }),
    destination: property.text('Move Destination Directory', {
      required: true,
      expressions: 'flowfile',
      when: { completion: ['Move File'] },
      description: 'It is created if it is missing.',
    }),
    conflict: property.oneOf('Move Conflict Strategy', MOVE_CONFLICTS, {
      default: 'Rename',
      description: 'What to do when the name is taken there. Rename adds a UUID; Keep Existing deletes the source.',
    }),
    missingLevel: property.oneOf('File not Found Log Level', LEVEL_NAMES, {
      default: 'ERROR',
      formerly: 'Log level when file not found',
      description: 'How a missing file is logged.',
    }),
    deniedLevel: property.oneOf('Permission Denied Log Level', LEVEL_NAMES, {
      default: 'ERROR',
      formerly: 'Log level when permission denied',
      description: 'How a file that may not be read is logged.',
    }),
  },
  relationships: RELATIONSHIPS,
  create({ file, completion, destination, conflict, missingLevel, deniedLevel }, context) {
    type To = Routes<(typeof RELATIONSHIPS)[number]>;
    const { log } = context;
    const pathFor = confinedPath('File to Fetch', file);
    const destinationFor = destination && confinedPath('Move Destination Directory', destination);

    function turnAway(flowFile: FlowFile, error: unknown, to: To): void {
      const code = errorCode(error);
      const isMissing = code === 'ENOENT';
      if (!isMissing && code !== 'EACCES' && code !== 'EPERM' && code !== 'EROFS') {
        return to.failure.penalized(flowFile, error);
      }
      const level = isMissing ? missingLevel : deniedLevel;
      if (level !== 'NONE') log[LEVELS[level]](`Could not fetch a file: ${describeError(error)}`);
      to[isMissing ? 'not.found' : 'permission.denied'].penalized(flowFile);
    }

    function fetch(flowFile: FlowFile, to: To, remove?: (path: string) => void | Promise<void>): void {
      const { transaction } = context;
      let path, opened;
      try {
        path = pathFor(flowFile);
        if (remove) accessSync(dirname(path), constants.W_OK);
        opened = openRegularFile(path);
      } catch (error) {
        return turnAway(flowFile, error, to);
      }
      const { descriptor, stats } = opened;
      const content = transaction.adoptFile(path, descriptor, stats.size);
      if (remove) Removals.of(transaction).add(path, { stats, log, remove });
      to.success(flowFile.withContent(content));
    }

    if (!destinationFor) return (flowFile, to) => fetch(flowFile, to, completion === 'None' ? undefined : unlinkSync);

    return async (flowFile, to) => {
      let directory: string;
      try {
        const path = pathFor(flowFile);
        if (!existsSync(path)) return fetch(flowFile, to);
        directory = destinationFor(flowFile);
        await makeDirectory(directory);
        accessSync(directory, constants.W_OK);
        const target = join(directory, basename(path));
        if (conflict === 'Fail' && existsSync(target)) {
          throw new Error(`${target} exists. Remove it, or change the Move Conflict Strategy.`);
        }
      } catch (error) {
        return to.failure(flowFile, error);
      }
      fetch(flowFile, to, (path) => moveFile(path, directory, conflict));
    };
  },
});
