import { defineService, didYouMean, property } from '@headrace/sdk';
import { ConnectionPool } from '@headrace/sdk/pool';

export default defineService({
  type: 'org.apache.nifi.dbcp.DBCPConnectionPoolLookup',
  summary: 'Picks one of several pools by the attribute `database.name`.',
  provides: [ConnectionPool],
  properties: {},
  dynamic: property.service('Database name', ConnectionPool, {
    description: 'The pool for FlowFiles whose `database.name` is this name.',
  }),
  validate({ dynamic }, validation) {
    if (dynamic.size === 0) validation.error('Add a property for each database, with its pool as the value.');
  },
  create: ({ dynamic: pools }): ConnectionPool => ({
    database(flowFile) {
      const name = flowFile?.attribute('database.name');
      if (name === undefined) throw new Error('The attribute database.name is missing. Set it to pick a database.');
      const pool = pools.get(name);
      if (pool) return pool.database(flowFile);
      throw new Error(`No pool is named "${name}", as database.name asks.${didYouMean(name, [...pools.keys()])}`);
    },
  }),
});
