// The properties that several components of this bundle share.
import { property } from '@headrace/sdk';
import { ConnectionPool } from '@headrace/sdk/pool';

export const poolProperty = property.service('Database Connection Pooling Service', ConnectionPool, {
  required: true,
  description: 'The database.',
});

export const timeoutProperty = property.duration('Max Wait Time', {
  default: '0 seconds',
  expressions: 'flowfile',
  description: 'How long a statement may run. With 0 there is no limit.',
});

export const dialectProperties = {
  databaseType: property.tuning('Database Type', {
    formerly: ['db-type', 'db-fetch-db-type'],
    description: "The pool's URL decides how statements are spelled.",
  }),
  dialectService: property.unsupported(
    'Database Dialect Service',
    "The pool's URL decides how statements are spelled. Remove the service.",
  ),
};

export const writeProperties = {
  autoCommit: property.boolean('Database Session AutoCommit', {
    default: 'false',
    formerly: 'database-session-autocommit',
    description: 'Commits before the FlowFiles go on, so that a later failure in the flow does not undo the writes.',
  }),
  rollsBack: property.boolean('Rollback On Failure', {
    default: 'false',
    formerly: 'rollback-on-failure',
    description: 'Rolls the whole transaction back, in place of routing to `failure` or `retry`.',
  }),
};
