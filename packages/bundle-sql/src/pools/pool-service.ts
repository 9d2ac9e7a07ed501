import { property, reveal, type Closeable, type Secret, type Validation } from '@headrace/sdk';
import type { ConnectionPool } from '@headrace/sdk/pool';
import { parseJdbcUrl, type JdbcUrl } from '../drivers/jdbc-url.ts';
import { optionFaults } from '../drivers/options.ts';
import { PooledDatabase } from './pooled-database.ts';

export const poolProperties = {
  url: property.parsed('Database Connection URL', parseJdbcUrl, {
    required: true,
    formerly: 'hikaricp-connection-url',
    expressions: 'environment',
    description: 'A JDBC URL for PostgreSQL, MySQL, MariaDB, SQLite or SQL Server. It decides the driver.',
  }),
  driverClass: property.text('Database Driver Class Name', {
    formerly: 'hikaricp-driver-classname',
    expressions: 'environment',
    description: 'Used only by scripts that run on a JVM.',
  }),
  driverLocations: property.list('Database Driver Locations', {
    formerly: [
      'database-driver-locations',
      'Database Driver Location(s)',
      'hikaricp-driver-locations',
      'Database Driver Jar Url',
    ],
    expressions: 'environment',
    description: 'Used only by scripts that run on a JVM. The files need not exist otherwise.',
  }),
  user: property.text('Database User', {
    formerly: 'hikaricp-username',
    expressions: 'environment',
    description: 'The user to log in as, unless the URL names one.',
  }),
  password: property.secret('Password', {
    formerly: 'hikaricp-password',
    expressions: 'environment',
    description: "The user's password.",
  }),
  maxConnections: property.integer('Max Total Connections', {
    default: '8',
    formerly: 'hikaricp-max-total-conns',
    expressions: 'environment',
    description: 'How many transactions can use the database at once. A negative number sets no limit.',
  }),
  validationQuery: property.text('Validation Query', {
    formerly: ['Validation-query', 'Validation query', 'hikaricp-validation-query'],
    expressions: 'environment',
    description: 'Runs each time a transaction takes a connection. A dropped connection is replaced without it too.',
  }),
  kerberos: property.unsupported('Kerberos User Service', 'Kerberos is not supported. Log in with a password.', {
    formerly: ['kerberos-user-service', 'hikaricp-kerberos-user-service'],
  }),
  maxWait: property.tuning('Max Wait Time', { formerly: 'hikaricp-max-wait-time' }),
  minIdle: property.tuning('Minimum Idle Connections', {
    formerly: ['dbcp-min-idle-conns', 'hikaricp-min-idle-conns'],
  }),
};

export const connectionOption = property.text('Connection option', {
  expressions: 'environment',
  description: 'An option of the JDBC driver, as it could also stand in the URL.',
});

export const POOL_DIFFERENCES = [
  'A database that is out of reach rolls the transaction back. No FlowFile goes to `failure` for it, where it might be dropped.',
  'The drivers are built in, and the URL picks one. A URL or a connection option that they cannot honour is refused.',
  "A transaction of the flow keeps one connection from first use until it commits, so that a later failure undoes its writes. When all connections are taken it waits, up to the flow's timeout.",
];

interface PoolValues {
  readonly url: JdbcUrl;
  readonly driverClass: string | undefined;
  readonly driverLocations: readonly string[] | undefined;
  readonly user: string | undefined;
  readonly password: Secret | undefined;
  readonly maxConnections: number;
  readonly validationQuery: string | undefined;
  readonly dynamic: ReadonlyMap<string, string>;
}

const DRIVER_CLASSES: Record<string, string> = {
  postgresql: 'org.postgresql.Driver',
  mysql: 'com.mysql.cj.jdbc.Driver',
  mariadb: 'org.mariadb.jdbc.Driver',
  sqlite: 'org.sqlite.JDBC',
  sqlserver: 'com.microsoft.sqlserver.jdbc.SQLServerDriver',
};

const driverProperties = ({ dynamic }: PoolValues): Map<string, string> =>
  new Map([...dynamic].map(([name, value]) => [name.replace(/^SENSITIVE\./, ''), value]));

function allOptions(values: PoolValues): Map<string, string> {
  const { url, user, password } = values;
  const given = [...driverProperties(values), ['user', user], ['password', password && reveal(password)]] as const;
  const named = given.flatMap(([name, value]) => (value ? [[name.toLowerCase(), value] as const] : []));
  return new Map([...named, ...url.options]);
}

export async function validatePool(values: PoolValues, validation: Validation): Promise<void> {
  for (const fault of optionFaults(values.url.dialect, allOptions(values)))
    validation.error(fault, 'unsupported-value');
  if (values.url.dialect !== 'sqlserver') return;
  await import('../drivers/sqlserver.ts').catch(() => {
    validation.error('SQL Server needs the package tedious. Install it beside Headrace.', 'missing-dependency');
  });
}

export function createPool(values: PoolValues): ConnectionPool & Closeable {
  const { url, driverClass, driverLocations = [], user, password, maxConnections, validationQuery } = values;
  const database = PooledDatabase.open({
    url: { ...url, options: allOptions(values) },
    jdbc: {
      url: url.text,
      driverClass: driverClass || DRIVER_CLASSES[url.subprotocol]!,
      driverLocations,
      user,
      password,
      properties: driverProperties(values),
    },
    maxConnections: maxConnections > 0 ? maxConnections : Infinity,
    validationQuery,
  });
  return { database: () => database, close: () => database.close() };
}
