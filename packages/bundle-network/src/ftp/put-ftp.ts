import { defineProcessor, property, type FlowFile } from '@headrace/sdk';
import { PUT, putProperties, validatePut } from '../remote/put-properties.ts';
import { putStep } from '../remote/put.ts';
import { ftpProperties, migrateFtp } from './properties.ts';
import { ftp } from './protocol.ts';

const COMMAND_NAME = /^(pre|post)\.cmd\.(\d+)$/;

function oneLine(command: string): string {
  if (/[\r\n]/.test(command)) throw new Error('an FTP command cannot hold a line break');
  return command;
}

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutFTP',
  summary: 'Uploads the content to an FTP server, as the file named by the attribute `filename`.',
  ...PUT,
  properties: { ...ftpProperties, ...putProperties },
  dynamic: property.parsed('pre.cmd.N or post.cmd.N', oneLine, {
    expressions: 'flowfile',
    description: 'A command to send before or after each upload, in the order of the numbers.',
  }),
  migrate: migrateFtp,
  validate(values, validation) {
    validatePut(values, validation);
    for (const name of values.dynamic.keys()) {
      if (!COMMAND_NAME.test(name)) validation.error(`"${name}" is not named like pre.cmd.1 or post.cmd.1.`);
    }
  },
  create(values, context) {
    const ordered = [...values.dynamic].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    const commands = (prefix: string, flowFile: FlowFile): string[] =>
      ordered.flatMap(([name, command]) => (name.startsWith(prefix) && command(flowFile)) || []);
    return putStep(ftp(values, context), values, context, (flowFile) => ({
      commandsBefore: commands('pre', flowFile),
      commandsAfter: commands('post', flowFile),
    }));
  },
});
