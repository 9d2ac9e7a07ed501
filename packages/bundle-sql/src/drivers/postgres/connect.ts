import { createPrivateKey } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { defaultTimeZone } from '@headrace/java-compat';
import pg from 'pg';
import type { Connection } from '../connection.ts';
import type { Address, JdbcUrl } from '../jdbc-url.ts';
import { isOn } from '../options.ts';
import { PostgresConnection } from './postgres-connection.ts';

type Options = JdbcUrl['options'];

export async function connect({ database, options }: JdbcUrl, { host, port = 5432 }: Address): Promise<Connection> {
  const user = options.get('user') ?? userInfo().username;
  const logIn = async (ssl: ConnectionOptions | false): Promise<pg.Client> => {
    const client = new pg.Client({
      host,
      port,
      user,
      database: database || user,
      password: () => options.get('password') ?? '',
      ssl,
      options: options.get('options'),
      application_name: options.get('applicationname') ?? 'Headrace',
      connectionTimeoutMillis: Number(options.get('connecttimeout') ?? 10) * 1000,
      keepAlive: true,
    });
    // The connection learns of a broken socket from the socket.
    await client.on('error', () => {}).connect();
    return client;
  };

  const mode = sslMode(options);
  const isOptional = mode === 'prefer' || mode === 'allow';
  const client = await logIn(mode !== 'disable' && tlsOptions(mode, options)).catch((error: Error) => {
    if (isOptional && /does not support SSL|pg_hba/.test(error.message)) return logIn(false);
    throw error;
  });
  const connection = new PostgresConnection(client, options.get('stringtype')?.toLowerCase() !== 'unspecified');
  const settings = Object.entries({
    DateStyle: 'ISO',
    TimeZone: defaultTimeZone().id,
    extra_float_digits: '3',
    bytea_output: 'hex',
    search_path: options.get('currentschema'),
    default_transaction_read_only: isOn(options.get('readonly')) ? 'on' : undefined,
  }).filter((setting): setting is [string, string] => setting[1] !== undefined);
  try {
    const sql = `SELECT ${settings.map(() => 'set_config(?, ?, false)').join()}`;
    await connection.run({ sql, parameters: settings.flat() });
  } catch (error) {
    connection.close();
    throw error;
  }
  return connection;
}

function sslMode(options: Options): string {
  const mode = options.get('sslmode') ?? (isOn(options.get('ssl')) ? 'verify-full' : 'prefer');
  return mode.startsWith('verify') && options.get('sslfactory')?.includes('NonValidating') ? 'require' : mode;
}

function tlsOptions(mode: string, options: Options): ConnectionOptions {
  const read = (path: string | undefined): Buffer | undefined => (path ? readFileSync(path) : undefined);
  const identity = { cert: read(options.get('sslcert')), key: asPem(read(options.get('sslkey')), options) };
  if (!mode.startsWith('verify')) return { ...identity, rejectUnauthorized: false };
  const usual = join(homedir(), '.postgresql', 'root.crt');
  const ca = read(options.get('sslrootcert') ?? (existsSync(usual) ? usual : undefined));
  return { ...identity, ca, ...(mode === 'verify-ca' && { checkServerIdentity: () => undefined }) };
}

/** The JDBC driver wants keys in DER, so that is what flows name. */
function asPem(key: Buffer | undefined, options: Options): string | Buffer | undefined {
  if (key === undefined) return undefined;
  const format = key.includes('-----BEGIN') ? 'pem' : 'der';
  const passphrase = options.get('sslpassword');
  return createPrivateKey({ key, format, type: 'pkcs8', passphrase }).export({ format: 'pem', type: 'pkcs8' });
}
