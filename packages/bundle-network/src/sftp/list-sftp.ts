import { defineProcessor } from '@headrace/sdk';
import { LIST, listAttributes, listProperties, listStep } from '../remote/list.ts';
import { HOST_KEY_DIFFERENCE, migrateSftp, sftpProperties, validateSftp } from './properties.ts';
import { sftp } from './protocol.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListSFTP',
  summary: 'Makes an empty FlowFile for each new or changed file on an SFTP server, for FetchSFTP to fill.',
  ...LIST,
  differences: [...LIST.differences, HOST_KEY_DIFFERENCE],
  properties: { ...sftpProperties, ...listProperties },
  writes: listAttributes('sftp'),
  migrate: migrateSftp,
  validate: validateSftp,
  create: (values, context) => listStep(sftp(values, context), values, context),
});
