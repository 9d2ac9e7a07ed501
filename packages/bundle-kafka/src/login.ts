import { property, Secret, TlsContext, type Property, type Validation, type Values } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import type { ClientSettings } from './client/settings.ts';
import type { clientProperties } from './client-properties.ts';

const NO_KERBEROS = 'Kerberos (GSSAPI) is not supported. Use SCRAM, PLAIN, OAUTHBEARER or a client certificate.';
const withPassword = { mechanism: ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'] };
const withKerberos = { mechanism: ['GSSAPI'] };

const kerberos = (name: string, formerly: string): Property<undefined> =>
  property.unsupported(name, NO_KERBEROS, { formerly, when: withKerberos });

export const loginProperties = {
  protocol: property.oneOf('security.protocol', ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL'], {
    default: 'PLAINTEXT',
    formerly: 'Security Protocol',
    description: 'Whether to use TLS, and whether to sign in with SASL.',
  }),
  tls: property.service('SSL Context Service', TlsContext, {
    formerly: 'ssl.context.service',
    when: { protocol: ['SSL', 'SASL_SSL'] },
    description: "Whom to trust, and a client certificate. If unset, Node's authorities are trusted.",
  }),
  mechanism: property.oneOf('sasl.mechanism', ['GSSAPI', 'PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512', 'OAUTHBEARER'], {
    default: 'GSSAPI',
    formerly: 'SASL Mechanism',
    when: { protocol: ['SASL_PLAINTEXT', 'SASL_SSL'] },
    unsupported: { AWS_MSK_IAM: 'use SCRAM or a client certificate' },
    description: 'How to sign in. GSSAPI is not supported.',
  }),
  username: property.text('sasl.username', {
    required: true,
    formerly: ['SASL Username', 'Username'],
    expressions: 'environment',
    when: withPassword,
    description: 'The user.',
  }),
  password: property.secret('sasl.password', {
    required: true,
    formerly: ['SASL Password', 'Password'],
    expressions: 'environment',
    when: withPassword,
    description: "The user's password.",
  }),
  tokens: property.service('oauth2-access-token-provider-service', AccessTokenProvider, {
    required: true,
    formerly: 'OAuth2 Access Token Provider Service',
    when: { mechanism: ['OAUTHBEARER'] },
    description: 'Where tokens come from.',
  }),
  delegationToken: property.unsupported('sasl.token.auth', 'delegation tokens are not supported', {
    default: 'false',
    formerly: 'Token Authentication',
    when: { mechanism: ['SCRAM-SHA-256', 'SCRAM-SHA-512'] },
  }),
  awsProfile: property.tuning('aws.profile.name', {
    formerly: 'AWS Profile Name',
    description: 'It applied only to AWS_MSK_IAM.',
  }),
  kerberosUser: kerberos('kerberos-user-service', 'Kerberos User Service'),
  kerberosCredentials: kerberos('kerberos-credentials-service', 'Kerberos Credentials Service'),
  kerberosService: kerberos('sasl.kerberos.service.name', 'Kerberos Service Name'),
  kerberosPrincipal: kerberos('sasl.kerberos.principal', 'Kerberos Principal'),
  kerberosKeytab: kerberos('sasl.kerberos.keytab', 'Kerberos Keytab'),
};

type Login = Omit<Values<typeof loginProperties & typeof clientProperties>, 'dynamic'>;

/** `sasl_extension_logicalCluster`, as Confluent Cloud wants with a token. */
export const SASL_EXTENSION = 'sasl_extension_';

function jaasOption(jaas: Secret, name: string): string | undefined {
  const found = new RegExp(`\\s${name}\\s*=\\s*(?:(["'])((?:\\\\.|(?!\\1)[^\\\\])*)\\1|([^\\s;]+))`).exec(
    jaas.reveal(),
  );
  return found?.[2]?.replace(/\\(.)/g, '$1') ?? found?.[3];
}

function credentials({ jaas, username, password }: Login): { username?: string; password?: string } {
  if (!jaas) return { username, password: password?.reveal() };
  const given = jaasOption(jaas, 'password');
  return { username: jaasOption(jaas, 'username'), password: given && new Secret(given).reveal() };
}

export function validateLogin(login: Login, validation: Validation): void {
  if (!login.protocol.startsWith('SASL')) return;
  if (login.mechanism === 'GSSAPI') validation.error(NO_KERBEROS, 'unsupported-value');
  else if (login.jaas && ['username', 'password'].some((name) => !jaasOption(login.jaas!, name)))
    validation.error(
      '"sasl.jaas.config" can hold only a login module with a username and a password.',
      'unsupported-value',
    );
}

export function loginSettings(
  login: Login,
  others: ReadonlyMap<string, string>,
): Pick<ClientSettings, 'sasl' | 'principal'> & { tls: ClientSettings['tls'] } {
  const { protocol, mechanism, tokens } = login;
  const anyHost = login.hostnameCheck === '' && { checkServerIdentity: () => undefined };
  const tls = protocol.endsWith('SSL') ? { ...login.tls?.options, ...anyHost } : undefined;
  if (!protocol.startsWith('SASL')) return { tls, principal: `certificate ${String(tls?.cert)}` };
  if (!tokens)
    return { tls, sasl: { mechanism, ...credentials(login) }, principal: `user ${credentials(login).username}` };
  const extensions = [...others].filter(([name]) => name.startsWith(SASL_EXTENSION));
  const oauthBearerExtensions = Object.fromEntries(
    extensions.map(([name, value]) => [name.slice(SASL_EXTENSION.length), value]),
  );
  const token = async (): Promise<string> => (await tokens.token()).value.reveal();
  return { tls, sasl: { mechanism, token, oauthBearerExtensions }, principal: tokens };
}
