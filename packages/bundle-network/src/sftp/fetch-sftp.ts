import { defineProcessor } from '@headrace/sdk';
import { FETCH, fetchAttributes, fetchProperties, fetchStep } from '../remote/fetch.ts';
import { HOST_KEY_DIFFERENCE, migrateSftp, sftpProperties, validateSftp } from './properties.ts';
import { sftp } from './protocol.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.FetchSFTP',
  summary:
    'Replaces the content with that of a file on an SFTP server, which it can delete or move once it has been delivered.',
  ...FETCH,
  differences: [...FETCH.differences, HOST_KEY_DIFFERENCE],
  properties: { ...sftpProperties, ...fetchProperties },
  writes: fetchAttributes('sftp'),
  migrate: migrateSftp,
  validate: validateSftp,
  create: (values, context) => fetchStep(sftp(values, context), values, context),
});
