import {
  field,
  LookupService,
  RecordLookupService,
  RecordReaderFactory,
  RecordValue,
  Schema,
  valueText,
  type Coordinates,
} from '@headrace/records';
import { compileRecordPath, type RecordPath } from '@headrace/records/path';
import { Content, defineService, property, type FlowFile } from '@headrace/sdk';
import { AccessTokenProvider } from '@headrace/sdk/oauth2';
import { createClient } from '../client/client.ts';
import { describeStatus, isSuccess, parseUrl } from '../client/exchange.ts';
import { clientTlsProperty, proxyProperty } from '../client/properties.ts';
import { checkHeader, isFramingHeader } from '../headers.ts';

export default defineService({
  type: 'org.apache.nifi.lookup.RestLookupService',
  summary: 'Looks a record up with an HTTP request.',
  details:
    'The URL sees the coordinates of the lookup as attributes. The coordinates `request.method`, `request.body` and `mime.type` shape the request.',
  provides: [RecordLookupService, LookupService],
  effect: 'calls',
  properties: {
    url: property.parsed('URL', parseUrl, {
      required: true,
      expressions: 'flowfile',
      formerly: 'rest-lookup-url',
      description: 'Where to ask. Pass coordinates in it through urlEncode().',
    }),
    reader: property.service('Record Reader', RecordReaderFactory, {
      required: true,
      formerly: 'rest-lookup-record-reader',
      description: 'Reads the response, whose first record is the answer.',
    }),
    path: property.parsed('Record Path', (text) => (text.trim() ? compileRecordPath(text) : undefined), {
      expressions: 'environment',
      formerly: 'rest-lookup-record-path',
      description: 'Picks the answer out of that record.',
    }),
    handling: property.oneOf(
      'Response Handling Strategy',
      { RETURNED: 'Returned', EVALUATED: 'Evaluated' },
      {
        default: 'RETURNED',
        formerly: 'rest-lookup-response-handling-strategy',
        description: 'Whether a response outside 2xx is read like any other, or is a failure.',
      },
    ),
    tls: clientTlsProperty,
    proxy: proxyProperty,
    authentication: property.oneOf(
      'Authentication Strategy',
      { NONE: 'None', BASIC: 'Basic', OAUTH2: 'OAuth2' },
      { default: 'NONE', formerly: 'rest-lookup-authentication-strategy', description: 'How to authenticate.' },
    ),
    tokens: property.service('OAuth2 Access Token Provider', AccessTokenProvider, {
      required: true,
      formerly: 'rest-lookup-oauth2-access-token-provider',
      when: { authentication: ['OAUTH2'] },
      description: 'Supplies a bearer token.',
    }),
    username: property.text('Basic Authentication Username', {
      expressions: 'environment',
      formerly: 'rest-lookup-basic-auth-username',
      when: { authentication: ['BASIC'] },
      description: 'For Basic or Digest authentication.',
    }),
    password: property.secret('Basic Authentication Password', {
      expressions: 'environment',
      formerly: 'rest-lookup-basic-auth-password',
      when: { authentication: ['BASIC'] },
      description: 'Goes with the username.',
    }),
    usesDigest: property.boolean('Use Digest Authentication', {
      default: 'false',
      formerly: 'rest-lookup-digest-auth',
      description: 'Answers a Digest challenge in place of sending the password.',
    }),
    connectTimeout: property.duration('Connection Timeout', {
      default: '5 secs',
      formerly: 'rest-lookup-connection-timeout',
      description: 'How long connecting may take.',
    }),
    readTimeout: property.duration('Read Timeout', {
      default: '15 secs',
      formerly: 'rest-lookup-read-timeout',
      description: 'How long the server may stay silent.',
    }),
  },
  dynamic: property.text('A header', { expressions: 'flowfile', description: 'Its value.' }),
  migrate({ properties }) {
    // Earlier releases had no strategy, and used the credentials that were set.
    if ((properties.get('Authentication Strategy') ?? 'NONE') !== 'NONE') return;
    if (properties.get('Basic Authentication Username')) properties.set('Authentication Strategy', 'BASIC');
    else if (properties.get('OAuth2 Access Token Provider')) properties.set('Authentication Strategy', 'OAUTH2');
  },
  async create(values) {
    const { reader, path, handling, dynamic } = values;
    const client = await createClient({ ...values, followsRedirects: true });
    return {
      requiredKeys: [],
      close: client.close,
      async lookup(coordinates, { flowFile, transaction }) {
        const given = textsOf(coordinates);
        const { method, body, headers } = requestFor(given);
        for (const [name, value] of dynamic) if (!isFramingHeader(name)) headers.push(name, value(flowFile));
        for (let index = 0; index < headers.length; index += 2) checkHeader(headers[index]!, headers[index + 1]!);
        const url = values.url(beneath(flowFile, given));
        const response = await client.send({ method, url, headers, body, transaction });
        if (handling === 'EVALUATED' && !isSuccess(response)) throw new Error(`${describeStatus(response)}.`);
        if (response.content.size === 0 && response.status < 500) return undefined;
        if (response.content.size === 0) throw new Error(`${describeStatus(response)}.`);
        const records = await reader.open(flowFile.withContent(response.content), {
          newContent: () => transaction.newContent(),
        });
        const record = records.read()?.slice(0, 1).records()[0];
        return record && path ? picked(record, path) : record;
      },
    };
  },
});

const textsOf = (coordinates: Coordinates): Map<string, string> =>
  new Map(Object.entries(coordinates).flatMap(([name, value]) => (value === null ? [] : [[name, valueText(value)]])));

/** As in NiFi, an attribute wins over a coordinate of the same name. */
function beneath(flowFile: FlowFile, coordinates: ReadonlyMap<string, string>): FlowFile {
  const names = [...coordinates.keys()];
  return flowFile.withValues(
    names,
    names.map((name) => flowFile.attribute(name) ?? coordinates.get(name)),
  );
}

function requestFor(coordinates: ReadonlyMap<string, string>): { method: string; body?: Content; headers: string[] } {
  const method = (coordinates.get('request.method') ?? 'GET').trim().toUpperCase();
  const [body, type] = [coordinates.get('request.body'), coordinates.get('mime.type')];
  if (!['GET', 'POST', 'PUT', 'DELETE'].includes(method)) throw new Error(`A lookup cannot use the method ${method}.`);
  if (method === 'GET' || (method === 'DELETE' && !body)) return { method, headers: [] };
  if (!body || !type) throw new Error(`A lookup with ${method} needs the coordinates request.body and mime.type.`);
  return { method, body: Content.from(body), headers: ['Content-Type', type] };
}

/** A value that is no record becomes one, with that one field. */
function picked(record: RecordValue, path: RecordPath): RecordValue | undefined {
  const [first] = path.select(record);
  if (!first) return undefined;
  const { value, name, type } = first;
  return value instanceof RecordValue ? value : new RecordValue(new Schema([field(name, type)]), [value]);
}
