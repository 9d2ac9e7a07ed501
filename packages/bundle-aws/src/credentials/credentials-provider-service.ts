import { defineService, property, TlsContext, type Values } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { ProxyConfiguration } from '@headrace/sdk/proxy';
import { readCredentialsFile } from '@headrace/sdk/secret-stores';
import { parseEndpoint, requestHandler } from '../client-options.ts';
import { dropSigner, moveProxy } from '../former-settings.ts';
import { AwsCredentials } from './aws-credentials.ts';

const when = { role: [] } as const;

const properties = {
  useDefault: property.boolean('Use Default Credentials', {
    default: 'false',
    formerly: 'default-credentials',
    description:
      'The environment, `~/.aws`, then the role of the container or instance. Also used when nothing else is set.',
  }),
  accessKey: property.secret('Access Key ID', { formerly: 'Access Key', expressions: 'environment' }),
  secretKey: property.secret('Secret Access Key', { formerly: 'Secret Key', expressions: 'environment' }),
  file: property.resource(
    'Credentials File',
    {},
    { description: 'A properties file with `accessKey` and `secretKey`.' },
  ),
  profile: property.text('Profile Name', {
    formerly: 'profile-name',
    expressions: 'environment',
    description: 'A profile in `~/.aws`.',
  }),
  anonymous: property.boolean('Use Anonymous Credentials', {
    default: 'false',
    formerly: 'anonymous-credentials',
    description: 'Sends requests unsigned.',
  }),
  role: property.text('Assume Role ARN', { description: 'A role to assume with the credentials above.' }),
  session: property.text('Assume Role Session Name', { required: true, when }),
  seconds: property.integer('Assume Role Session Time', {
    default: '3600',
    formerly: 'Session Time',
    min: 900,
    when,
    description: 'In seconds. A session is renewed before it ends.',
  }),
  externalId: property.text('Assume Role External ID', { formerly: 'assume-role-external-id', when }),
  tls: property.service('Assume Role SSL Context Service', TlsContext, {
    formerly: 'assume-role-ssl-context-service',
    when,
  }),
  proxy: property.service('Assume Role Proxy Configuration Service', ProxyConfiguration, {
    formerly: 'assume-role-proxy-configuration-service',
    when,
  }),
  region: property.text('Assume Role STS Region', { default: 'us-west-2', formerly: 'assume-role-sts-region', when }),
  endpoint: property.parsed('Assume Role STS Endpoint Override', parseEndpoint, {
    formerly: 'assume-role-sts-endpoint',
    when,
  }),
  tokens: property.service('OAuth2 Access Token Provider', AccessTokenProvider, {
    when,
    description: 'Assumes the role with this web identity, in place of credentials.',
  }),
};

type Settings = Values<typeof properties>;
type Credentials = AwsCredentials['options']['credentials'];

/** The SDK has no anonymous mode: it wants credentials, even for a signer that does nothing. */
const ANONYMOUS: AwsCredentials['options'] = {
  credentials: { accessKeyId: '', secretAccessKey: '' },
  signer: { sign: (request) => Promise.resolve(request) },
};

async function ownCredentials({ accessKey, secretKey, file, profile }: Settings): Promise<Credentials> {
  if (accessKey && secretKey) return { accessKeyId: accessKey.reveal(), secretAccessKey: secretKey.reveal() };
  if (profile) return (await import('@aws-sdk/credential-providers')).fromIni({ profile });
  if (!file) return undefined;
  const { location } = file.asResource();
  const entries = readCredentialsFile(location);
  const [accessKeyId, secretAccessKey] = [entries.get('accessKey'), entries.get('secretKey')];
  if (!accessKeyId || !secretAccessKey) throw new Error(`${location} must set accessKey and secretKey.`);
  return { accessKeyId, secretAccessKey };
}

async function roleCredentials(settings: Settings): Promise<Credentials> {
  const { role, session, seconds, externalId, region, endpoint, tokens } = settings;
  const { fromTemporaryCredentials, fromWebToken } = await import('@aws-sdk/credential-providers');
  const clientConfig = { region, endpoint, requestHandler: requestHandler(settings) };
  if (tokens) {
    const request = { roleArn: role!, roleSessionName: session, durationSeconds: seconds, clientConfig };
    return async () => fromWebToken({ ...request, webIdentityToken: (await tokens.token()).value.reveal() })();
  }
  return fromTemporaryCredentials({
    masterCredentials: await ownCredentials(settings),
    params: { RoleArn: role, RoleSessionName: session, DurationSeconds: seconds, ExternalId: externalId || undefined },
    clientConfig,
  });
}

export default defineService({
  type: 'org.apache.nifi.processors.aws.credentials.provider.service.AWSCredentialsProviderControllerService',
  summary: 'Gives AWS processors their credentials: keys, a file, a profile or the default chain, and a role on top.',
  provides: [AwsCredentials],
  properties,

  migrate(settings) {
    dropSigner(settings, 'assume-role-sts-signer-override', 'Assume Role STS Signer Override');
    moveProxy(settings, properties.proxy.name, ['assume-role-proxy-host', 'assume-role-proxy-port']);
  },

  validate({ useDefault, accessKey, secretKey, file, profile, anonymous, role }, validation) {
    if (!accessKey !== !secretKey)
      validation.error('"Access Key ID" and "Secret Access Key" must be set together.', 'missing-secret');
    if ([useDefault, accessKey ?? secretKey, file, profile, anonymous].filter(Boolean).length > 1)
      validation.error('Choose only one of default credentials, keys, a credentials file, a profile and anonymous.');
    if (anonymous && role) validation.error('A role cannot be assumed with anonymous credentials.');
  },

  async create(settings) {
    if (settings.anonymous) return { options: ANONYMOUS };
    return { options: { credentials: await (settings.role ? roleCredentials(settings) : ownCredentials(settings)) } };
  },
});
