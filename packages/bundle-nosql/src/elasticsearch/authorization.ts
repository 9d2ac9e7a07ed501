import { property, Secret, type Validation, type Values } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';

const scheme = (name: string): { scheme: string[] } => ({ scheme: [name] });

export const authorizationProperties = {
  scheme: property.oneOf(
    'Authorization Scheme',
    { NONE: 'None', PKI: 'PKI', BASIC: 'Basic', API_KEY: 'API Key', JWT: 'JWT' },
    { description: 'How to log in. Basic without a user is None.', formerly: 'authorization-scheme', default: 'BASIC' },
  ),
  username: property.text('Username', {
    description: 'The user.',
    formerly: 'el-cs-username',
    expressions: 'environment',
    when: scheme('BASIC'),
  }),
  password: property.secret('Password', {
    description: "The user's password.",
    formerly: 'el-cs-password',
    expressions: 'environment',
    when: scheme('BASIC'),
  }),
  keyId: property.text('API Key ID', {
    description: 'The id of the key.',
    formerly: 'api-key-id',
    required: true,
    when: scheme('API_KEY'),
  }),
  key: property.secret('API Key', {
    description: 'The key.',
    formerly: 'api-key',
    required: true,
    when: scheme('API_KEY'),
  }),
  sharedSecret: property.secret('JWT Shared Secret', {
    description: 'Proves this client to the JWT realm.',
    formerly: 'jwt-shared-secret',
    required: true,
    when: scheme('JWT'),
  }),
  tokens: property.service('OAuth2 Access Token Provider', AccessTokenProvider, {
    description: 'Gives the token.',
    formerly: 'el-cs-oauth2-token-provider',
    required: true,
    when: scheme('JWT'),
  }),
  runAs: property.text('Run As User', {
    description: 'Another user, on whose behalf to act.',
    formerly: 'el-cs-run-as-user',
    expressions: 'environment',
  }),
};

type Login = Omit<Values<typeof authorizationProperties>, 'dynamic'>;

/** The encoded form is as secret as the password. */
const encoded = (name: string, secret: Secret | undefined): string =>
  new Secret(Buffer.from(`${name}:${secret?.reveal() ?? ''}`).toString('base64')).reveal();

export const basicLogin = (name: string, password: Secret | undefined): string => `Basic ${encoded(name, password)}`;

export function validateLogin({ username, password }: Login, { error }: Validation): void {
  if (username && !password) error('"Username" needs a "Password".', 'missing-secret');
}

export const loginHeaders = ({
  username,
  password,
  keyId,
  key,
  sharedSecret,
  runAs,
}: Login): Record<string, string> => ({
  ...(username && { authorization: basicLogin(username, password) }),
  ...(keyId && { authorization: `ApiKey ${encoded(keyId, key)}` }),
  ...(sharedSecret && { 'es-client-authentication': `sharedsecret ${sharedSecret.reveal()}` }),
  ...(runAs && { 'es-security-runas-user': runAs }),
});
