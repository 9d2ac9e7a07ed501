import { defineService, property } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { createClient } from '../client/client.ts';
import { parseUrl } from '../client/exchange.ts';
import { clientTlsProperty, protocolsProperty, proxyProperty } from '../client/properties.ts';
import { basicCredentials } from '../headers.ts';
import { TokenSource } from './token-source.ts';

const FORM_FIELD = 'FORM.';
const TIMEOUT = 10_000;
const HTTP2 = { HTTP_1_1: 'disabled', H2_HTTP_1_1: 'allowed', H2: 'required' } as const;

export default defineService({
  type: 'org.apache.nifi.oauth2.StandardOauth2AccessTokenProvider',
  summary: 'Gets OAuth 2 access tokens from an authorization server, and renews them when they expire.',
  provides: [AccessTokenProvider],
  properties: {
    url: property.parsed('Authorization Server URL', parseUrl, {
      required: true,
      expressions: 'environment',
      formerly: 'authorization-server-url',
      description: 'The token endpoint.',
    }),
    strategy: property.oneOf('Client Authentication Strategy', ['REQUEST_BODY', 'BASIC_AUTHENTICATION'], {
      default: 'REQUEST_BODY',
      formerly: 'client-authentication-strategy',
      description: "Where the client's identifier and secret go.",
    }),
    grant: property.oneOf(
      'Grant Type',
      { password: 'User Password', client_credentials: 'Client Credentials', refresh_token: 'Refresh Token' },
      { default: 'password', formerly: 'grant-type', description: 'What is given in return for a token.' },
    ),
    username: property.text('Username', {
      required: true,
      expressions: 'environment',
      formerly: 'service-user-name',
      when: { grant: ['password'] },
      description: 'The user to act for.',
    }),
    password: property.secret('Password', {
      required: true,
      formerly: 'service-password',
      when: { grant: ['password'] },
      description: "That user's password.",
    }),
    refreshToken: property.secret('Refresh Token', {
      required: true,
      expressions: 'environment',
      formerly: 'refresh-token',
      when: { grant: ['refresh_token'] },
      description: 'The token to start from.',
    }),
    clientId: property.text('Client ID', {
      expressions: 'environment',
      formerly: 'client-id',
      description: 'Identifies this application.',
    }),
    clientSecret: property.secret('Client Secret', {
      required: true,
      formerly: ['client-secret', 'Client secret'],
      when: { clientId: [] },
      description: 'Proves it.',
    }),
    scope: property.text('Scope', {
      formerly: 'scope',
      description: 'The scopes to ask for, with spaces between them.',
    }),
    resource: property.text('Resource', { formerly: 'resource', description: 'The resource that the token is for.' }),
    audience: property.text('Audience', { formerly: 'audience', description: 'The audience that the token is for.' }),
    window: property.duration('Refresh Window', {
      default: '0 s',
      formerly: 'refresh-window',
      description: 'A token is renewed this long before it expires.',
    }),
    lifetime: property.duration('Default Expiration Time', {
      default: '1 hour',
      description: 'For a token that comes without `expires_in`.',
    }),
    tls: clientTlsProperty,
    protocols: protocolsProperty('H2_HTTP_1_1'),
    proxy: proxyProperty,
  },
  dynamic: property.text(`${FORM_FIELD}NAME, for another field of the request`, {
    expressions: 'environment',
    description: 'Its value.',
  }),
  validate({ grant, clientId, dynamic }, validation) {
    if (grant === 'client_credentials' && !clientId)
      validation.error('This grant type needs "Client ID".', 'missing-property');
    for (const name of [...dynamic.keys()].filter((name) => !name.startsWith(FORM_FIELD))) {
      validation.error(
        `There is no property "${name}". For a field of the request, write "${FORM_FIELD}${name}".`,
        'unknown-property',
      );
    }
  },
  async create(values) {
    const { grant, username, password, clientId, clientSecret, scope, resource, audience, tls, proxy } = values;
    const isInBody = values.strategy === 'REQUEST_BODY';
    const client = await createClient({
      tls,
      proxy,
      http2: HTTP2[values.protocols],
      connectTimeout: TIMEOUT,
      readTimeout: TIMEOUT,
      requestTimeout: 3 * TIMEOUT,
    });
    return new TokenSource(client, {
      ...values,
      grant: grant === 'refresh_token' ? undefined : { grant_type: grant, username, password },
      fields: {
        ...(isInBody && { client_id: clientId, client_secret: clientSecret }),
        scope,
        resource,
        audience,
        ...Object.fromEntries([...values.dynamic].map(([name, value]) => [name.slice(FORM_FIELD.length), value])),
      },
      headers: clientId && !isInBody ? ['Authorization', basicCredentials(clientId, clientSecret)] : [],
    });
  },
});
