import { defineProcessor } from '@headrace/sdk';
import { GET, getAttributes, getProperties, getStep } from '../remote/get.ts';
import { ftpProperties, migrateFtp } from './properties.ts';
import { ftp } from './protocol.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.GetFTP',
  summary: 'Reads the files of a directory on an FTP server, and deletes each once it has been delivered.',
  ...GET,
  properties: { ...ftpProperties, ...getProperties },
  writes: getAttributes('ftp'),
  migrate: migrateFtp,
  create: (values, context) => getStep(ftp(values, context), values, context),
});
