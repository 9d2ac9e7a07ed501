import { defineService, property } from '@headrace/sdk';
import { ConnectionPool } from '@headrace/sdk/pool';
import { connectionOption, createPool, POOL_DIFFERENCES, poolProperties, validatePool } from './pool-service.ts';

const NO_KERBEROS = 'Kerberos is not supported. Log in with a password.';
const NO_PROVIDER = 'Password providers are not supported. Give the Password, which may be a parameter.';

export default defineService({
  type: 'org.apache.nifi.dbcp.DBCPConnectionPool',
  summary: 'Connects to a PostgreSQL, MySQL, MariaDB, SQLite or SQL Server database.',
  differences: POOL_DIFFERENCES,
  provides: [ConnectionPool],
  properties: {
    ...poolProperties,
    passwordSource: property.oneOf(
      'Password Source',
      { PASSWORD: 'Password' },
      {
        default: 'PASSWORD',
        unsupported: { PASSWORD_PROVIDER: NO_PROVIDER },
        description: 'Where the password comes from.',
      },
    ),
    passwordProvider: property.unsupported('Database Password Provider', NO_PROVIDER),
    kerberosCredentials: property.unsupported('kerberos-credentials-service', NO_KERBEROS),
    kerberosPrincipal: property.unsupported('kerberos-principal', NO_KERBEROS),
    kerberosPassword: property.unsupported('kerberos-password', NO_KERBEROS, { sensitive: true }),
    maxIdle: property.tuning('Maximum Idle Connections', { formerly: ['dbcp-max-idle-conns', 'Max Idle Connections'] }),
    lifetime: property.tuning('Maximum Connection Lifetime', {
      formerly: ['dbcp-max-conn-lifetime', 'Max Connection Lifetime'],
    }),
    evictionPeriod: property.tuning('Time Between Eviction Runs', { formerly: 'dbcp-time-between-eviction-runs' }),
    idleTime: property.tuning('Minimum Evictable Idle Time', { formerly: 'dbcp-min-evictable-idle-time' }),
    softIdleTime: property.tuning('Soft Minimum Evictable Idle Time', {
      formerly: 'dbcp-soft-min-evictable-idle-time',
    }),
  },
  dynamic: connectionOption,
  validate: validatePool,
  create: createPool,
});
