import { defineProcessor } from '@headrace/sdk';
import { GET, getAttributes, getProperties, getStep } from '../remote/get.ts';
import { HOST_KEY_DIFFERENCE, migrateSftp, sftpProperties, validateSftp } from './properties.ts';
import { sftp } from './protocol.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.GetSFTP',
  summary: 'Reads the files of a directory on an SFTP server, and deletes each once it has been delivered.',
  ...GET,
  differences: [...GET.differences, HOST_KEY_DIFFERENCE],
  properties: { ...sftpProperties, ...getProperties },
  writes: getAttributes('sftp'),
  migrate: migrateSftp,
  validate: validateSftp,
  create: (values, context) => getStep(sftp(values, context), values, context),
});
