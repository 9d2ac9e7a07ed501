import { parseAvroSchema, Schema, SchemaNotFoundError, SchemaRegistry, type SchemaIdentifier } from '@headrace/records';
import { defineService, property, Secret, TlsContext } from '@headrace/sdk';

const HEADER_PREFIX = 'request.header.';
/** A topic full of one unknown id must not become as many requests. */
const MISSING_FOR = 1000;

function parseUrls(text: string): string[] {
  const urls = text.split(',').map((url) => url.trim().replace(/\/+$/, ''));
  if (!urls.every((url) => /^https?:\/\//.test(url) && URL.canParse(url)))
    throw new Error('expected http or https URLs, separated by commas');
  return urls;
}

const withBasic = { authentication: ['BASIC'] };

export default defineService({
  type: 'org.apache.nifi.confluent.schemaregistry.ConfluentSchemaRegistry',
  summary: 'Looks up Avro schemas in a Confluent Schema Registry, by subject or by id.',
  differences: ['An Avro schema may refer to types in other subjects.', 'Protobuf and JSON schemas are refused.'],
  provides: [SchemaRegistry],
  effect: 'reads',
  properties: {
    urls: property.parsed('Schema Registry URLs', parseUrls, {
      default: 'http://localhost:8081',
      formerly: 'url',
      expressions: 'environment',
      description: 'Tried in order.',
    }),
    tls: property.service('SSL Context Service', TlsContext, {
      formerly: 'ssl-context',
      description: 'Whom to trust, and a client certificate.',
    }),
    timeout: property.duration('Communications Timeout', {
      default: '30 secs',
      formerly: 'timeout',
      description: 'For each request.',
    }),
    cacheSize: property.integer('Cache Size', {
      default: '1000',
      min: 0,
      formerly: 'cache-size',
      description: 'How many schemas are remembered.',
    }),
    cacheTime: property.duration('Cache Expiration', {
      default: '1 hour',
      formerly: 'cache-expiration',
      description: 'For how long, and so when a new version is seen.',
    }),
    authentication: property.oneOf('Authentication Type', ['NONE', 'BASIC'], {
      default: 'NONE',
      formerly: 'authentication-type',
      unsupported: { DIGEST: 'use BASIC' },
      description: 'How to sign in.',
    }),
    username: property.text('Username', {
      required: true,
      formerly: 'username',
      when: withBasic,
      description: 'The user, or an API key.',
    }),
    password: property.secret('Password', {
      required: true,
      formerly: 'password',
      when: withBasic,
      description: 'The password, or an API secret.',
    }),
  },
  dynamic: property.text(`${HEADER_PREFIX}NAME`, { description: 'A header for each request.' }),
  validate({ dynamic, urls, tls }, validation) {
    for (const name of dynamic.keys())
      if (!name.startsWith(HEADER_PREFIX))
        validation.error(`There is no property "${name}". Headers start with "${HEADER_PREFIX}".`, 'unknown-property');
    if (tls && urls.some((url) => !url.startsWith('https')))
      validation.error('With an SSL Context Service, every URL must be https.');
  },
  async create(values) {
    const { dynamic, username, password, cacheSize, cacheTime } = values;
    const [{ RegistryApi }, { LRUCache }] = await Promise.all([import('./registry-api.ts'), import('lru-cache')]);
    const headers = Object.fromEntries(
      Array.from(dynamic, ([name, value]) => [name.slice(HEADER_PREFIX.length), value]),
    );
    if (password)
      headers.authorization = `Basic ${new Secret(Buffer.from(`${username}:${password.reveal()}`).toString('base64')).reveal()}`;
    const api = new RegistryApi({ ...values, headers });
    const cache = new LRUCache<string, Schema | SchemaNotFoundError>({
      max: Math.max(cacheSize, 1),
      ttl: Math.max(Math.ceil(cacheTime), 1),
    });

    async function load(key: string, wanted: SchemaIdentifier): Promise<Schema> {
      try {
        const { text, identifier } = await api.find(wanted);
        const { fields, origin } = parseAvroSchema(text);
        const schema = new Schema(fields, { ...origin, identifier });
        if (cacheSize > 0) cache.set(key, schema);
        return schema;
      } catch (error) {
        if (error instanceof SchemaNotFoundError) cache.set(key, error, { ttl: MISSING_FOR });
        throw error;
      }
    }

    return {
      retrieve(identifier) {
        const key = identifier.id === undefined ? `${identifier.version} ${identifier.name}` : String(identifier.id);
        const known = cache.get(key);
        if (known instanceof Error) throw known;
        return known ?? load(key, identifier);
      },
      close: () => api.close(),
    };
  },
});
