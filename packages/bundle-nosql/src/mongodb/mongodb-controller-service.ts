import { defineService, property, Secret, TlsContext } from '@headrace/sdk';
import type { MongoClientOptions, W } from 'mongodb';
import { MongoConnection } from './connection.ts';
import { loadDriver } from './driver.ts';

/** Undefined leaves it to the URI, and then to the server. */
const ACKNOWLEDGERS = {
  ACKNOWLEDGED: undefined,
  UNACKNOWLEDGED: undefined,
  FSYNCED: undefined,
  JOURNALED: undefined,
  REPLICA_ACKNOWLEDGED: 2,
  MAJORITY: 'majority',
  W1: 1,
  W2: 2,
  W3: 3,
} satisfies Record<string, W | undefined>;

/** Options of the Java driver that this one would refuse. They tune the client and change no result. */
const JAVA_ONLY = /(?<=[?&])(waitQueueMultiple|maxLifeTimeMS|streamType|uuidRepresentation|safe)=[^&]*&?/gi;

function parseUri(text: string): string {
  const password = /^[^/]*\/\/[^:/]*:(.+)@/.exec(text)?.[1];
  if (password) void new Secret(password);
  if (!/^mongodb(\+srv)?:\/\/./.test(text.trim())) throw new Error('expected mongodb://… or mongodb+srv://…');
  return text.trim().replace(JAVA_ONLY, '').replace(/[?&]$/, '');
}

export default defineService({
  type: 'org.apache.nifi.mongodb.MongoDBControllerService',
  summary: 'Connects to MongoDB.',
  differences: [
    "Every write is acknowledged, and waits for the server's journal, so that no source is acknowledged for data that a crash would lose.",
  ],
  provides: [MongoConnection],
  properties: {
    uri: property.parsed('Mongo URI', parseUri, {
      description: 'The connection string.',
      formerly: 'mongo-uri',
      required: true,
      expressions: 'environment',
    }),
    user: property.text('Database User', { description: 'In place of one in the URI.', expressions: 'environment' }),
    password: property.secret('Password', { description: 'For that user.', expressions: 'environment' }),
    tls: property.service('SSL Context Service', TlsContext, {
      description: 'Connects with TLS.',
      formerly: 'ssl-context-service',
    }),
    clientAuth: property.tuning('Client Auth', { formerly: 'ssl-client-auth' }),
    concern: property.oneOf('Write Concern', Object.keys(ACKNOWLEDGERS) as (keyof typeof ACKNOWLEDGERS)[], {
      description: 'How many servers must have a write.',
      formerly: 'mongo-write-concern',
      default: 'ACKNOWLEDGED',
    }),
  },
  migrate({ properties }) {
    // Until NiFi 1.7 it had these for a lookup service. Processors have always named their own.
    for (const name of ['mongo-db-name', 'mongo-collection-name']) properties.delete(name);
  },
  async create({ uri, user, password, tls, concern }) {
    const { MongoClient } = await loadDriver();
    const options: MongoClientOptions = { forceServerObjectId: true };
    if (user) options.auth = { username: user, password: password?.reveal() };
    if (tls)
      Object.assign(options, { tls: true, secureContext: (await import('node:tls')).createSecureContext(tls.options) });
    const client = new MongoClient(uri, options);
    const inUri = client.writeConcern;
    const writeConcern = {
      wtimeoutMS: inUri?.wtimeoutMS,
      w: ACKNOWLEDGERS[concern] ?? (inUri?.w || undefined),
      journal: inUri?.journal ?? true,
    };
    return {
      collection: (database, name) => client.db(database).collection(name, { writeConcern }),
      close: () => client.close(),
    };
  },
});
