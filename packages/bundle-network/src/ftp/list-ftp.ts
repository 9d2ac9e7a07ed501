import { defineProcessor } from '@headrace/sdk';
import { LIST, listAttributes, listProperties, listStep } from '../remote/list.ts';
import { ftpProperties, migrateFtp } from './properties.ts';
import { ftp } from './protocol.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.ListFTP',
  summary: 'Makes an empty FlowFile for each new or changed file on an FTP server, for FetchFTP to fill.',
  ...LIST,
  properties: { ...ftpProperties, ...listProperties },
  writes: listAttributes('ftp'),
  migrate: migrateFtp,
  create: (values, context) => listStep(ftp(values, context), values, context),
});
