import { defineService, property } from '@headrace/sdk';
import { ConnectionPool } from '@headrace/sdk/pool';
import { connectionOption, createPool, POOL_DIFFERENCES, poolProperties, validatePool } from './pool-service.ts';

export default defineService({
  type: 'org.apache.nifi.dbcp.HikariCPConnectionPool',
  summary: 'Connects to a database, exactly as DBCPConnectionPool does.',
  differences: POOL_DIFFERENCES,
  provides: [ConnectionPool],
  properties: {
    ...poolProperties,
    maxConnections: { ...poolProperties.maxConnections, default: '10' },
    lifetime: property.tuning('Max Connection Lifetime', { formerly: 'hikaricp-max-conn-lifetime' }),
  },
  dynamic: connectionOption,
  validate: validatePool,
  create: createPool,
});
