import { defineProcessor, property } from '@headrace/sdk';
import { eachFile } from '../remote/each-file.ts';
import { absolute, remoteName, remotePath, within } from '../remote/paths.ts';
import { Removals } from '../remote/removals.ts';
import { Servers } from '../remote/servers.ts';
import { HOST_KEY_DIFFERENCE, migrateSftp, sftpProperties, validateSftp } from './properties.ts';
import { sftp } from './protocol.ts';

const RELATIONSHIPS = ['success', 'not found', 'failure'] as const;

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.DeleteSFTP',
  summary: 'Deletes a file or an empty directory on an SFTP server, once the rest of the transaction has committed.',
  differences: [
    'It deletes last of all, and not a file that has changed meanwhile. NiFi deletes at once, so a rollback loses the file. If the server refuses, the transaction fails.',
    'A FlowFile fails if an attribute puts `..` into Directory Path. NiFi follows it.',
    HOST_KEY_DIFFERENCE,
  ],
  effect: 'writes',
  properties: {
    strategy: property.oneOf(
      'Removal Strategy',
      { FILE: 'File', DIRECTORY: 'Directory' },
      {
        default: 'FILE',
        description: 'Whether to delete a file in Directory Path, or that directory.',
      },
    ),
    directory: property.text('Directory Path', {
      default: '${path}',
      expressions: 'flowfile',
      description: 'The directory.',
    }),
    name: property.text('Filename', {
      default: '${filename}',
      expressions: 'flowfile',
      when: { strategy: ['FILE'] },
      description: 'The name of the file.',
    }),
    ...sftpProperties,
    batchSize: property.tuning('Batch Size'),
  },
  relationships: RELATIONSHIPS,
  migrate: migrateSftp,
  validate: validateSftp,
  create(values, context) {
    const directoryFor = remotePath('Directory Path', values.directory);
    const isForFiles = values.strategy === 'FILE';
    return eachFile<(typeof RELATIONSHIPS)[number]>(
      new Servers(sftp(values, context)),
      (flowFile, server) => ({
        // A directory is empty only once those within it have been dealt with.
        keys: isForFiles ? [] : [server.url],
        async run() {
          const removals = Removals.of(context.transaction);
          const directory = directoryFor(flowFile);
          const given = isForFiles ? within(directory, remoteName(values.name(flowFile))) : directory;
          const session = await server.session();
          const path = absolute(session, given);
          const stats = await session.stat(path);
          if (!stats) return (to) => to['not found'](flowFile);
          if ((stats.kind === 'directory') === isForFiles)
            throw new Error(`${path} is ${isForFiles ? 'a' : 'no'} directory.`);
          const entries = isForFiles ? [] : await session.list(path);
          if (entries.some(({ name }) => !removals.has(server, within(path, name))))
            throw new Error(`${path} is not empty.`);
          removals.add({ server, path, context, stats });
          return (to) => to.success(flowFile);
        },
      }),
      (flowFile, error, to) => to.failure.penalized(flowFile, error),
    );
  },
});
