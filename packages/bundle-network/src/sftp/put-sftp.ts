import { defineProcessor, property } from '@headrace/sdk';
import { PUT, putProperties, unlessBlank, validatePut } from '../remote/put-properties.ts';
import { putStep } from '../remote/put.ts';
import { HOST_KEY_DIFFERENCE, migrateSftp, sftpProperties, validateSftp } from './properties.ts';
import { sftp } from './protocol.ts';

const parseId = unlessBlank(
  (text) => (/^\d+$/.test(text) ? Number(text) : undefined),
  'a number, as SFTP knows no names',
);

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.PutSFTP',
  summary: 'Uploads the content to an SFTP server, as the file named by the attribute `filename`.',
  ...PUT,
  differences: [
    'Where the server can sync, as OpenSSH can, files and their names are on its disk before the source is acknowledged.',
    ...PUT.differences,
    HOST_KEY_DIFFERENCE,
  ],
  properties: {
    ...sftpProperties,
    ...putProperties,
    owner: property.parsed('Remote Owner', parseId, { expressions: 'flowfile', description: "The owner's number." }),
    group: property.parsed('Remote Group', parseId, { expressions: 'flowfile', description: "The group's number." }),
  },
  migrate: migrateSftp,
  validate(values, validation) {
    validateSftp(values, validation);
    validatePut(values, validation);
  },
  create: (values, context) =>
    putStep(sftp(values, context), values, context, (flowFile) => ({
      metadata: { owner: values.owner?.(flowFile), group: values.group?.(flowFile) },
    })),
});
