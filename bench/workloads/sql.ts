// NiFi needs PostgreSQL's JDBC jar in NIFI_LIB.
import { execFileSync } from 'node:child_process';
import { startPostgres } from '../../test/servers/postgres.ts';
import { lines, ordersCsv } from '../data.ts';
import { getFile, jsonLines, orderSchema, putFile, splitLines, type Fixture, type Workload } from '../workload.ts';

const TABLE =
  'orders (id bigint, customer text, email text, country text, quantity int, price float8, paid boolean, placed text, note text)';

const pool = {
  type: 'DBCPConnectionPool',
  properties: { 'Database Connection URL': '#{url}', 'Database Driver Class Name': 'org.postgresql.Driver' },
};

async function database(rows?: string): Promise<Fixture> {
  const server = await startPostgres();
  const psql = (sql: string, input?: string): string =>
    execFileSync('psql', [server.url, '-qAtc', sql], { encoding: 'utf8', input });
  psql(`CREATE TABLE ${TABLE}`);
  const fixture = {
    parameters: { url: `${server.jdbcUrl}?user=${server.user}&reWriteBatchedInserts=true` },
    stop: () => server.stop(),
  };
  if (rows === undefined) {
    return {
      ...fixture,
      reset: () => void psql('TRUNCATE orders; CHECKPOINT'),
      digest: () => psql("SELECT count(*), md5(string_agg(md5(orders::text), '' ORDER BY id)) FROM orders"),
    };
  }
  psql('COPY orders FROM STDIN (FORMAT csv, HEADER)', rows);
  psql('VACUUM ANALYZE orders');
  return fixture;
}

export const workloads: Record<string, Workload> = {
  'load-database': {
    target: 3,
    count: 500_000,
    input: ordersCsv,
    setUp: () => database(),
    services: {
      pool,
      csv: { type: 'CSVReader', properties: { ...orderSchema, 'Treat First Line as Header': 'true' } },
    },
    steps: [
      getFile,
      {
        type: 'PutDatabaseRecord',
        properties: {
          'Record Reader': 'csv',
          'Database Type': 'PostgreSQL',
          'Statement Type': 'INSERT',
          'Database Connection Pooling Service': 'pool',
          'Table Name': 'orders',
        },
        drop: ['success', 'retry'],
      },
    ],
  },
  'extract-database': {
    target: 2,
    count: 1_000_000,
    setUp: (count, seed) => database(ordersCsv(count, seed)),
    steps: [
      {
        type: 'ExecuteSQLRecord',
        properties: {
          'Database Connection Pooling Service': 'pool',
          'SQL Query': 'SELECT * FROM orders',
          'Record Writer': 'json',
          'Fetch Size': '10000',
          'Set Auto Commit': 'false',
        },
        next: 'success',
      },
      putFile,
    ],
    services: { pool, json: jsonLines },
  },
  'put-sql': {
    target: 2,
    count: 50_000,
    input: (count) => lines(count, (index) => `INSERT INTO orders (id, note) VALUES (${index}, 'note ${index}')`),
    setUp: () => database(),
    services: { pool },
    steps: [
      getFile,
      splitLines,
      {
        type: 'PutSQL',
        properties: {
          'JDBC Connection Pool': 'pool',
          'Support Fragmented Transactions': 'false',
          'Batch Size': '1000',
        },
        drop: ['success', 'retry'],
      },
    ],
  },
};
