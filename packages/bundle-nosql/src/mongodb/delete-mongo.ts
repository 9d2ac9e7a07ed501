import { defineProcessor, property } from '@headrace/sdk';
import { collectionFor, collectionProperties, meansMany, migrateConnection, OUTAGE } from './connection.ts';
import { throwIfOutage } from './driver.ts';
import { documentIn } from './queries.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.mongodb.DeleteMongo',
  summary: 'Deletes the documents that the query in the content finds.',
  differences: [OUTAGE],
  effect: 'writes',
  properties: {
    ...collectionProperties,
    mode: property.oneOf(
      'Delete Mode',
      { one: 'Delete One', many: 'Delete Many', attr: "Use 'mongodb.delete.mode' attribute" },
      { description: 'The first match, or all.', formerly: 'delete-mongo-delete-mode', default: 'one' },
    ),
    mustMatch: property.boolean('Fail When Nothing Is Deleted', {
      description: 'With `true`, a replay of a deletion goes to `failure` too.',
      formerly: 'delete-mongo-fail-on-no-delete',
      default: 'true',
    }),
  },
  migrate: migrateConnection,
  relationships: ['success', 'failure'],
  create(settings) {
    const collectionOf = collectionFor(settings);
    return async (flowFile, to) => {
      try {
        const call = meansMany(settings.mode, flowFile, 'mongodb.delete.mode') ? 'deleteMany' : 'deleteOne';
        const { deletedCount } = await collectionOf(flowFile)[call](documentIn(flowFile));
        if (settings.mustMatch && deletedCount === 0) throw new Error('The query found nothing to delete.');
        to.success(flowFile);
      } catch (error) {
        throwIfOutage(error);
        to.failure(flowFile, error);
      }
    };
  },
});
