import { record, required, secret, text, type Values } from '../fields/index.ts';
import { Expression, literal } from '../literal.ts';
import { defineOperator, type Part } from '../operator.ts';

const location = {
  bucket: required(text),
  prefix: text,
  region: text,
  endpoint: text,
  credentials: record({ accessKey: required(secret), secretKey: required(secret) }),
};

const locationProperties = ({
  bucket,
  region,
  endpoint,
  credentials,
}: Values<typeof location>): Part['properties'] => ({
  Bucket: bucket,
  Region: region ?? 'us-east-1',
  'Endpoint Override URL': endpoint,
  'AWS Credentials Provider Service': {
    type: 'org.apache.nifi.processors.aws.credentials.provider.service.AWSCredentialsProviderControllerService',
    properties: credentials
      ? { 'Access Key ID': credentials.accessKey, 'Secret Access Key': credentials.secretKey }
      : { 'Use Default Credentials': true },
  },
});

export const s3Source = defineOperator('source', 's3', location, (values) => [
  {
    type: 'org.apache.nifi.processors.aws.s3.ListS3',
    properties: { ...locationProperties(values), Prefix: values.prefix },
  },
  { type: 'org.apache.nifi.processors.aws.s3.FetchS3Object', properties: locationProperties(values) },
]);

export const s3Sink = defineOperator('sink', 's3', { ...location, contentType: text }, (values) => ({
  type: 'org.apache.nifi.processors.aws.s3.PutS3Object',
  properties: {
    ...locationProperties(values),
    // Elements that come of one file share its name, and would overwrite each other under it.
    'Object Key': new Expression(`${literal(values.prefix ?? '', true)}\${uuid}`),
    'Content Type': values.contentType,
  },
}));
