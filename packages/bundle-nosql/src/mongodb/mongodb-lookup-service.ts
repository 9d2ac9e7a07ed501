import {
  coerce,
  LookupService,
  migrateSchemaProperties,
  namedSchema,
  schemaAccessProperties,
  types,
  type Coordinates,
} from '@headrace/records';
import { defineService, property } from '@headrace/sdk';
import type { Document } from 'mongodb';
import { collectionFor, collectionProperties, OUTAGE } from './connection.ts';
import { throwIfOutage } from './driver.ts';
import { EXACT_VALUES, toRecord, toValue } from './from-bson.ts';
import { parseObject } from './queries.ts';
import { documentFromJson, documentOf, fieldOf, fromValue } from './to-bson.ts';

const { connection, database, collection } = collectionProperties;

/** Undefined if a key is null, which would match every document that lacks the field. */
function filterFor(coordinates: Coordinates): Document | undefined {
  const keys = Object.entries(coordinates);
  if (keys.length === 0) throw new Error('The lookup has no key. Add a property for each field to match.');
  if (keys.some(([, value]) => value === null)) return undefined;
  return documentOf(keys.map(([name, value]) => [name, { $eq: fromValue(value, types.any) }]));
}

export default defineService({
  type: 'org.apache.nifi.mongodb.MongoDBLookupService',
  summary: 'Finds the first document whose fields equal the keys, and gives it as a record, or one of its fields.',
  details: 'The name of each key is that of a field, or a path with dots.',
  differences: [
    'A key is compared as a value. NiFi runs one that is a map as query operators.',
    'A schema that cannot be found is an error. NiFi goes on without one.',
    OUTAGE,
  ],
  provides: [LookupService],
  effect: 'reads',
  properties: {
    connection: { ...connection, formerly: 'mongo-lookup-client-service' },
    database: { ...database, formerly: 'mongo-db-name' },
    collection: { ...collection, formerly: 'mongo-collection-name' },
    field: property.text('Lookup Value Field', {
      description: 'The field to give. Unset, the whole document.',
      formerly: 'mongo-lookup-value-field',
    }),
    projection: property.parsed('Projection', parseObject, {
      description: 'Which fields to read.',
      formerly: 'mongo-lookup-projection',
    }),
    ...schemaAccessProperties({ infer: 'Infer from Result' }, 'infer'),
  },
  migrate: migrateSchemaProperties,
  validate({ schemaAccess }, validation) {
    if (schemaAccess === 'schema-reference-reader')
      validation.error('A document holds no schema reference. Choose another Schema Access Strategy.');
  },
  create(values): LookupService {
    const collectionOf = collectionFor(values);
    const projection = values.projection ? documentFromJson(values.projection) : undefined;
    return {
      requiredKeys: [],
      async lookup(coordinates, { flowFile, transaction }) {
        const filter = filterFor(coordinates);
        if (!filter) return undefined;
        const found = await collectionOf(flowFile)
          .findOne(filter, { ...EXACT_VALUES, projection })
          .catch((error: unknown) => {
            // The caller routes any error to `failure`, so an outage has to stop the commit.
            transaction.enlist({ phase: 'deliver', commit: () => throwIfOutage(error) });
            throw error;
          });
        if (!found) return undefined;
        if (values.field) return toValue(fieldOf(found, values.field)) ?? undefined;
        const schema = await namedSchema(values, flowFile);
        return schema ? coerce(toRecord(found), types.record(schema)) : toRecord(found);
      },
    };
  },
});
