import type { S3 } from '@aws-sdk/client-s3';
import { property, takeSetting, TlsContext, type FlowFile, type Settings, type Values } from '@headrace/sdk';
import { ProxyConfiguration } from '@headrace/sdk/proxy';
import { parseEndpoint, requestHandler } from '../client-options.ts';
import { AwsCredentials } from '../credentials/aws-credentials.ts';
import { dropSigner, moveProxy } from '../former-settings.ts';

const CUSTOM_REGION = 'use-custom-region';
const CREDENTIALS_SERVICE =
  'org.apache.nifi.processors.aws.credentials.provider.service.AWSCredentialsProviderControllerService';

/** It becomes part of a host name. */
function parseRegion(text: string): string {
  if (!/^[\w-]+$/.test(text.trim())) throw new Error('expected a region, such as "eu-west-1"');
  return text.trim();
}

export const connectionProperties = {
  credentials: property.service('AWS Credentials Provider Service', AwsCredentials, {
    formerly: 'AWS Credentials Provider service',
    description: 'Without one, the default chain.',
  }),
  region: property.parsed('Region', parseRegion, {
    default: 'us-west-2',
    formerly: 'aws-region',
    description: `Such as \`eu-west-1\`, or \`${CUSTOM_REGION}\`.`,
  }),
  customRegion: property.parsed('Custom Region', parseRegion, {
    required: true,
    expressions: 'flowfile',
    when: { region: [CUSTOM_REGION] },
  }),
  endpoint: property.parsed('Endpoint Override URL', parseEndpoint, {
    expressions: 'environment',
    description: 'For a store other than AWS. Buckets are then addressed by path.',
  }),
  pathStyle: property.boolean('Use Path Style Access', { default: 'false', formerly: 'use-path-style-access' }),
  timeout: property.duration('Communications Timeout', {
    default: '30 secs',
    description: 'How long connecting may take, and how long the store may be silent.',
  }),
  tls: property.service('SSL Context Service', TlsContext),
  proxy: property.service('Proxy Configuration Service', ProxyConfiguration, {
    formerly: 'proxy-configuration-service',
  }),
};

export const requesterPaysProperty = property.boolean('Requester Pays', {
  default: 'false',
  formerly: 'requester-pays',
  description: 'Agrees to be charged for reading a bucket that asks for it.',
});

export function migrateConnection(settings: Settings): void {
  const { properties } = settings;
  const { credentials, region, customRegion, proxy } = connectionProperties;
  dropSigner(settings, 'Signer Override');
  moveProxy(settings, proxy.name, ['Proxy Host', 'Proxy Host Port', 'proxy-user-name', 'proxy-user-password']);
  if (properties.get(region.name) === 'attribute-defined-region')
    properties.set(region.name, CUSTOM_REGION).set(customRegion.name, '${s3.region}');

  const keys = {
    'Access Key ID': takeSetting(settings, 'Access Key', 'Access Key ID'),
    'Secret Access Key': takeSetting(settings, 'Secret Key', 'Secret Access Key'),
  };
  const file = takeSetting(settings, 'Credentials File');
  const hasKeys = Object.values(keys).some(Boolean);
  // Without any credentials, NiFi 1 sent requests unsigned.
  if (properties.get(credentials.name) || !(hasKeys || file || settings.version?.startsWith('1.'))) return;
  const chosen = hasKeys ? keys : file ? { 'Credentials File': file } : { 'Use Anonymous Credentials': 'true' };
  properties.set(credentials.name, settings.addService(CREDENTIALS_SERVICE, chosen));
}

export interface Connection {
  regionFor(flowFile?: FlowFile): string;
  clientIn(region: string): S3;
  close(): void;
}

export async function openConnection(
  settings: Omit<Values<typeof connectionProperties>, 'dynamic'>,
): Promise<Connection> {
  const { S3 } = await import('@aws-sdk/client-s3');
  const { credentials, region, customRegion, endpoint, pathStyle } = settings;
  const handler = requestHandler(settings);
  const clients = new Map<string, S3>();
  const create = (inRegion: string): S3 =>
    new S3({
      ...credentials?.options,
      region: inRegion,
      endpoint,
      forcePathStyle: pathStyle || endpoint !== undefined,
      followRegionRedirects: true,
      // Many other stores lack the newer checksums. Uploads carry an MD5, which all of them check.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      requestHandler: handler,
    });
  return {
    regionFor: (flowFile) => customRegion?.(flowFile) ?? region,
    clientIn: (name) => clients.get(name) ?? clients.set(name, create(name)).get(name)!,
    close: () => clients.forEach((client) => client.destroy()),
  };
}
