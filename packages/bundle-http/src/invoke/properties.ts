import { property, type Values } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { parseUrl } from '../client/exchange.ts';
import { clientTlsProperty, proxyProperty } from '../client/properties.ts';

function parseMethod(text: string): string {
  if (!/^[\w-]+$/.test(text.trim())) throw new TypeError('expected a method such as GET or POST');
  return text.trim().toUpperCase();
}

const connection = {
  http2Disabled: property.boolean('HTTP/2 Disabled', {
    default: 'false',
    formerly: ['disable-http2', 'Disable HTTP/2'],
    description: 'Offers only HTTP/1.1 over TLS.',
  }),
  http2Required: property.boolean('HTTP/2 Required', {
    default: 'false',
    description: 'Speaks only HTTP/2, with or without TLS. Not in NiFi.',
  }),
  tls: clientTlsProperty,
  proxy: proxyProperty,
  connectTimeout: property.duration('Connection Timeout', {
    default: '5 secs',
    formerly: 'Socket Connect Timeout',
    description: 'How long connecting may take.',
  }),
  readTimeout: property.duration('Socket Read Timeout', {
    default: '15 secs',
    formerly: 'Read Timeout',
    description: 'How long the server may stay silent.',
  }),
  writeTimeout: property.duration('Socket Write Timeout', {
    default: '15 secs',
    description: 'How long a large upload may stall, if that is longer than the read timeout.',
  }),
  requestTimeout: property.duration('Request Timeout', {
    description: 'How long one request may take from start to end. Not in NiFi.',
  }),
  idleTimeout: property.duration('Socket Idle Timeout', {
    default: '5 mins',
    formerly: ['idle-timeout', 'Idle Timeout'],
    description: 'How long an unused connection is kept.',
  }),
  idleConnections: property.tuning('Socket Idle Connections', {
    formerly: ['max-idle-connections', 'Max Idle Connections'],
  }),
  keepAlive: property.boolean('Socket Keep Alive', { default: 'true', description: 'SO_KEEPALIVE. Not in NiFi.' }),
  noDelay: property.boolean('Socket No Delay', { default: 'true', description: 'TCP_NODELAY. Not in NiFi.' }),
  concurrency: property.integer('Concurrent Requests', {
    min: 1,
    max: 1000,
    description:
      'How many requests may be under way at once, in any order. Unset, only those overlap whose order cannot matter. Not in NiFi.',
  }),
  trustedHostname: property.unsupported(
    'Trusted Hostname',
    'a certificate must name the host in the URL. Use a name that the certificate has, and remove this property',
  ),
};

const credentials = {
  tokens: property.service('Request OAuth2 Access Token Provider', AccessTokenProvider, {
    formerly: 'oauth2-access-token-provider',
    description: 'Supplies a bearer token for each request.',
  }),
  tokenRefresh: property.oneOf(
    'OAuth2 Access Token Refresh Strategy',
    ['ON_TOKEN_EXPIRATION', 'ON_UNAUTHORIZED_RESPONSE'],
    { default: 'ON_TOKEN_EXPIRATION', description: 'Whether status 401 also leads to a new token.' },
  ),
  username: property.text('Request Username', {
    formerly: 'Basic Authentication Username',
    description: 'For Basic or Digest authentication.',
  }),
  password: property.secret('Request Password', {
    formerly: 'Basic Authentication Password',
    description: 'Goes with the username.',
  }),
  usesDigest: property.boolean('Request Digest Authentication Enabled', {
    default: 'false',
    formerly: ['Digest Authentication', 'Use Digest Authentication'],
    description: 'Answers a Digest challenge in place of sending the password.',
  }),
};

const request = {
  sendsBody: property.boolean('Request Body Enabled', {
    default: 'true',
    formerly: ['send-message-body', 'Send Message Body'],
    description: 'Sends the content with POST, PUT and PATCH.',
  }),
  formName: property.text('Request Multipart Form-Data Name', {
    expressions: 'flowfile',
    formerly: ['form-body-form-name', 'FlowFile Form Data Name'],
    description: 'Sends the content as the form field of this name.',
  }),
  formFilename: property.boolean('Request Multipart Form-Data Filename Enabled', {
    default: 'true',
    formerly: ['set-form-filename', 'Set FlowFile Form Data File Name'],
    description: 'Gives that field the filename.',
  }),
  chunked: property.boolean('Request Chunked Transfer-Encoding Enabled', {
    default: 'false',
    formerly: 'Use Chunked Encoding',
    description: 'Sends the body in chunks, without its length.',
  }),
  encoding: property.oneOf('Request Content-Encoding', ['DISABLED', 'GZIP'], {
    default: 'DISABLED',
    formerly: 'Content-Encoding',
    description: 'Compresses the body.',
  }),
  contentType: property.text('Request Content-Type', {
    default: '${mime.type}',
    expressions: 'flowfile',
    formerly: 'Content-Type',
    description: 'The type of the body. Empty means application/octet-stream.',
  }),
  sendsDate: property.boolean('Request Date Header Enabled', {
    default: 'true',
    formerly: 'Include Date Header',
    description: 'Sends a Date header.',
  }),
  headerAttributes: property.regex('Request Header Attributes Pattern', {
    formerly: 'Attributes to Send',
    description: 'Attributes with matching names are sent as headers.',
  }),
  userAgent: property.text('Request User-Agent', {
    expressions: 'flowfile',
    formerly: 'Useragent',
    description: 'The User-Agent header.',
  }),
  penalizesNoRetry: property.boolean('Request Failure Penalization Enabled', {
    default: 'false',
    formerly: 'Penalize on "No Retry"',
    description: 'Penalizes what goes to No Retry.',
  }),
};

const response = {
  bodyAttribute: property.text('Response Body Attribute Name', {
    expressions: 'flowfile',
    formerly: 'Put Response Body In Attribute',
    description: 'Puts the response into this attribute of the request, in place of a FlowFile of its own.',
  }),
  bodyAttributeSize: property.integer('Response Body Attribute Size', {
    default: '256',
    min: 1,
    formerly: 'Max Length To Put In Attribute',
    when: { bodyAttribute: [] },
    description: 'The attribute takes this many bytes at most.',
  }),
  ignoresBody: property.boolean('Response Body Ignored', {
    default: 'false',
    formerly: ['ignore-response-content', "Ignore response's content"],
    description: 'Leaves the response empty.',
  }),
  maxResponseSize: property.dataSize('Response Maximum Size', {
    description: 'A larger response is a failure. Not in NiFi.',
  }),
  caches: property.boolean('Response Cache Enabled', {
    default: 'false',
    formerly: ['use-etag', 'Use HTTP ETag'],
    description: 'Keeps responses, and downloads one again only if the server says that it has changed.',
  }),
  cacheSize: property.dataSize('Response Cache Size', {
    default: '10MB',
    formerly: ['etag-max-cache-size', 'Maximum ETag Cache Size'],
    when: { caches: ['true'] },
    description: 'How much the cache holds, in memory.',
  }),
  cookies: property.oneOf('Response Cookie Strategy', ['DISABLED', 'ACCEPT_ALL'], {
    default: 'DISABLED',
    formerly: 'cookie-strategy',
    description: 'Whether cookies are kept and sent back.',
  }),
  alwaysResponds: property.boolean('Response Generation Required', {
    default: 'false',
    formerly: 'Always Output Response',
    description: 'Sends a FlowFile to Response whatever the status.',
  }),
  naming: property.oneOf('Response FlowFile Naming Strategy', ['RANDOM', 'URL_PATH'], {
    default: 'RANDOM',
    formerly: 'flow-file-naming-strategy',
    description: 'URL_PATH names the response to a GET after the end of its path.',
  }),
  copiesHeaders: property.boolean('Response Header Request Attributes Enabled', {
    default: 'false',
    formerly: 'Add Response Headers to Request',
    description: 'Gives the request the response headers as attributes too.',
  }),
  headerPrefix: property.text('Response Header Request Attributes Prefix', {
    expressions: 'flowfile',
    description: 'Goes in front of the names of those attributes.',
  }),
  followsRedirects: property.boolean('Response Redirects Enabled', {
    default: 'true',
    formerly: 'Follow Redirects',
    description: 'Follows up to 20 redirects.',
  }),
};

/** What the retired GetHTTP and PostHTTP could do and NiFi's InvokeHTTP cannot. */
const inherited = {
  onlyChanges: property.boolean('Request Only Changes', {
    default: 'false',
    description:
      'As a source, remembers the ETag and Last-Modified of the last response, and brings in nothing while they hold. Not in NiFi.',
  }),
  packages: property.boolean('Request Packaged As FlowFile', {
    default: 'false',
    description: 'Sends attributes and content together, as application/flowfile-v3. Not in NiFi.',
  }),
  filename: property.text('Response Filename', {
    expressions: 'flowfile',
    description: 'The filename of the response. Not in NiFi.',
  }),
  hostAttribute: property.text('Response Host Attribute Name', {
    description: 'An attribute of the response that gets the host in the URL. Not in NiFi.',
  }),
  failsOnStatus: property.boolean('Response Status Failure Enabled', {
    default: 'false',
    description: 'Sends to Failure what would go to Retry or No Retry. Not in NiFi.',
  }),
};

export const invokeProperties = {
  method: property.parsed('HTTP Method', parseMethod, {
    default: 'GET',
    expressions: 'flowfile',
    description: 'Any method. POST, PUT and PATCH send the content.',
  }),
  url: property.parsed('HTTP URL', (text) => ({ text: text.trim(), parsed: parseUrl(text) }), {
    required: true,
    expressions: 'flowfile',
    formerly: 'Remote URL',
    description: 'Where to send the request. Pass attributes in it through urlEncode().',
  }),
  ...connection,
  ...credentials,
  ...request,
  ...response,
  ...inherited,
};

export const FORM_FIELD = 'post:form:';

export const headerProperty = property.text(`A header, or ${FORM_FIELD}NAME for a form field`, {
  expressions: 'flowfile',
  description: 'Its value.',
});

export type InvokeValues = Values<typeof invokeProperties, typeof headerProperty>;
