import { defineProcessor } from '@headrace/sdk';
import { FETCH, fetchAttributes, fetchProperties, fetchStep } from '../remote/fetch.ts';
import { ftpProperties, migrateFtp } from './properties.ts';
import { ftp } from './protocol.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.FetchFTP',
  summary:
    'Replaces the content with that of a file on an FTP server, which it can delete or move once it has been delivered.',
  ...FETCH,
  properties: { ...ftpProperties, ...fetchProperties },
  writes: fetchAttributes('ftp'),
  migrate: migrateFtp,
  create: (values, context) => fetchStep(ftp(values, context), values, context),
});
