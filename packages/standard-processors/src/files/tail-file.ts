import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compileRegex } from '@headrace/java-compat';
import { defineProcessor, property } from '@headrace/sdk';
import { parseDirectory, pathOf, walkFiles } from './file-selection.ts';
import { tail, type Mark } from './tailing.ts';

/** State holds this key once there has been a poll. The other keys are paths. */
const STARTED = '';
const multiple = { mode: ['Multiple files'] };

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.TailFile',
  summary: 'Reads the lines that are added to a file, across restarts and rollovers.',
  details:
    'A poll makes one FlowFile of all the new whole lines. A file is recognised by the bytes at its start and before the last position, so both renaming and copy-and-truncate rollovers are followed.',
  differences: [
    'A file that was renamed within its directory is read to its end even without a Rolling Filename Pattern.',
    'Initial Start Position applies to the first poll only, so a file that appears later is read from its beginning. With Current Time, NiFi skips what such a file already holds.',
    'A file that passes the Maximum Age keeps its position. NiFi forgets it, and reads it all again when it grows.',
  ],
  input: 'forbidden',
  effect: 'reads',
  properties: {
    mode: property.oneOf('Tailing Mode', ['Single file', 'Multiple files'], {
      default: 'Single file',
      formerly: ['tail-mode', 'Tailing mode'],
      description: 'Whether Files to Tail is a path or a regular expression.',
    }),
    files: property.text('Files to Tail', {
      required: true,
      formerly: ['File to Tail', 'File(s) to Tail'],
      expressions: 'environment',
      description: 'A path, or a regular expression for paths below the Base Directory.',
    }),
    rollingPattern: property.text('Rolling Filename Pattern', {
      description: 'A glob for the names that the file rolls over to. `${filename}` is its name without the extension.',
    }),
    postRollover: property.duration('Post-Rollover Tail Period', {
      default: '0 sec',
      description: 'Stays with a rolled file until it has been still for this long.',
    }),
    base: property.parsed('Base Directory', parseDirectory, {
      required: true,
      when: multiple,
      formerly: ['tail-base-directory', 'Base directory'],
      expressions: 'environment',
      description: 'Where to look for files.',
    }),
    start: property.oneOf('Initial Start Position', ['Beginning of Time', 'Beginning of File', 'Current Time'], {
      default: 'Beginning of File',
      description: 'Beginning of Time also reads the files that have already rolled over.',
    }),
    recurse: property.boolean('Recursive Lookup', {
      default: 'false',
      formerly: ['tailfile-recursive-lookup', 'Recursive lookup'],
      description: 'Also looks below the Base Directory.',
    }),
    lookupPeriod: property.duration('Lookup Frequency', {
      default: '10 minutes',
      formerly: ['tailfile-lookup-frequency', 'Lookup frequency'],
      description: 'Time between searches for new files.',
    }),
    maxAge: property.duration('Maximum Age', {
      default: '24 hours',
      formerly: ['tailfile-maximum-age', 'Maximum age'],
      description: 'A search passes over files that last changed longer ago.',
    }),
    stopsAtNul: property.boolean('Reread on NUL Encountered', {
      default: 'false',
      formerly: ['reread-on-nul', 'Reread when NUL encountered'],
      description: 'Waits at a line with a NUL byte, which a network file system shows for data still on its way.',
    }),
    lineStart: property.regex('Line Start Pattern', {
      when: { mode: ['Single file'] },
      description: 'Matches the first line of a message. The last message is held back until the next begins.',
    }),
    maxHeld: property.dataSize('Max Buffer Size', {
      default: '64 KB',
      when: { lineStart: [] },
      description: 'A message is no longer held back once it is this large.',
    }),
    stateLocation: property.tuning('State Location', { formerly: 'File Location' }),
    stateFile: property.tuning('State File', { description: 'Positions are kept in the working directory.' }),
    rollingStrategy: property.tuning('Rolling Strategy', {
      formerly: 'tailfile-rolling-strategy',
      description: 'Files that keep their name and files that change it are both followed.',
    }),
    bufferSize: property.tuning('Preallocated Buffer Size', {
      formerly: ['pre-allocated-buffer-size', 'Pre-Allocated Buffer Size'],
    }),
  },
  relationships: ['success'],
  writes: {
    filename: "The file's name with the byte range, as `app.0-120.log`; for a rolled file, its name.",
    'mime.type': '`text/plain`.',
    'tailfile.original.path': 'The path of the file that is tailed.',
  },
  validate({ base, files }, validation) {
    try {
      if (base !== undefined) compileRegex(files);
    } catch (error) {
      validation.error(`Files to Tail is no regular expression: ${(error as Error).message}`);
    }
  },
  async create(settings, context) {
    const { files, base, recurse, lookupPeriod, maxAge } = settings;
    const state = await context.state(base ?? resolve(files));
    const pattern = base === undefined ? undefined : compileRegex(files);
    let found = [files];
    let lookedAt = -Infinity;

    function paths(): Iterable<string> {
      if (pattern === undefined) return found;
      const matches = (path: string): boolean => pattern.matches(path.slice(join(base!, '/').length));
      const isRecent = (path: string): boolean =>
        Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < maxAge;
      if (performance.now() - lookedAt >= lookupPeriod) {
        found = walkFiles(base!, recurse, context.log).map(pathOf).filter(matches).filter(isRecent);
        lookedAt = performance.now();
      }
      const followed = Array.from(state.entries(), ([path]) => path).filter((path) => path !== STARTED);
      return new Set([...followed.filter(matches), ...found]);
    }

    return {
      *poll(to) {
        const isFirst = state.get(STARTED) === undefined;
        if (isFirst) state.set(STARTED, 'started');
        for (const path of paths()) {
          const key = resolve(path);
          const stored = state.get(key);
          const from = stored ? (JSON.parse(stored) as Mark) : isFirst ? settings.start : 'Beginning of File';
          const mark = yield* tail(path, from, settings, context, to.success);
          // A single file may yet come back with rolled files beside it; one of many that is gone is forgotten.
          if (mark.inode === undefined && pattern !== undefined) state.delete(key);
          else if (JSON.stringify(mark) !== stored) state.set(key, JSON.stringify(mark));
        }
      },
    };
  },
});
