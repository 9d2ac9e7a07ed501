import { property, serviceType, type FlowFile, type Settings, type Values } from '@headrace/sdk';
import type { Collection } from 'mongodb';
import { takeAll } from '../settings.ts';

export interface MongoConnection {
  /** With the service's write concern. */
  collection(database: string, name: string): Collection;
}

export const MongoConnection = serviceType<MongoConnection>('MongoDBClientService');

export const OUTAGE =
  'A server that cannot be reached, or refuses the login, rolls the transaction back. NiFi routes to `failure`.';

export const collectionProperties = {
  connection: property.service('Client Service', MongoConnection, {
    description: 'The MongoDB to use.',
    formerly: 'mongo-client-service',
    required: true,
  }),
  database: property.text('Mongo Database Name', {
    description: 'The database.',
    required: true,
    expressions: 'flowfile',
  }),
  collection: property.text('Mongo Collection Name', {
    description: 'The collection.',
    required: true,
    expressions: 'flowfile',
  }),
};

export type CollectionFor = (flowFile?: FlowFile) => Collection;

/** It gives the same object for as long as the names stay the same. */
export function collectionFor({
  connection,
  database,
  collection,
}: Values<typeof collectionProperties>): CollectionFor {
  let last: Collection | undefined;
  return (flowFile) => {
    const [databaseName, name] = [database(flowFile), collection(flowFile)];
    if (last?.dbName === databaseName && last.collectionName === name) return last;
    if (!databaseName || !name) throw new Error(`"Mongo ${name ? 'Database' : 'Collection'} Name" is empty.`);
    return (last = connection.collection(databaseName, name));
  };
}

/** In NiFi 1 a processor could hold the settings of the connection itself. */
export function migrateConnection(settings: Settings): void {
  const own = takeAll(settings, {
    'Mongo URI': 'Mongo URI',
    'ssl-context-service': 'SSL Context Service',
    'ssl-client-auth': 'Client Auth',
    'Write Concern': 'Write Concern',
  });
  if (!own['Mongo URI'] || settings.properties.get('Client Service')) return;
  settings.properties.set(
    'Client Service',
    settings.addService('org.apache.nifi.mongodb.MongoDBControllerService', own),
  );
}

export const UPDATE_METHODS = {
  one: 'Update One',
  many: 'Update Many',
  'flowfile-attribute': "Use 'mongodb.update.mode' FlowFile attribute.",
};

/** Whether all matches are meant: as the setting says if it is `one` or `many`, and otherwise as the attribute does. */
export function meansMany(setting: string, flowFile: FlowFile, attribute = 'mongodb.update.mode'): boolean {
  const mode = setting === 'one' || setting === 'many' ? setting : flowFile.attribute(attribute)?.toLowerCase();
  if (mode !== 'one' && mode !== 'many') throw new Error(`The attribute ${attribute} must be "one" or "many".`);
  return mode === 'many';
}
