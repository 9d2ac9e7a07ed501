import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { findTimeZone } from '@headrace/java-compat';
import { integerValue, Moment } from '@headrace/records';
import { errorCode } from '@headrace/sdk';
import driver, { type FieldPacket, type QueryError, type ResultSetHeader, type SslOptions } from 'mysql2';
import { mysql } from '../dialects/mysql.ts';
import { SqlError } from '../sql/sql-error.ts';
import { sqlTimeText } from '../sql/times.ts';
import {
  RowGatherer,
  type Connection,
  type Outcome,
  type Parameter,
  type Receiver,
  type Statement,
} from './connection.ts';
import type { Address, JdbcUrl } from './jdbc-url.ts';
import { decoderFor, describeField, keepAsBytes } from './mysql-types.ts';
import { isOff, isOn } from './options.ts';

/** A lock wait, a deadlock, an interruption, and the two servers' timeouts. */
const TRANSIENT_CODES = [1205, 1213, 1317, 1969, 3024];

function sslMode({ options, subprotocol }: JdbcUrl): string {
  const mode = options.get('sslmode')?.toLowerCase();
  if (mode !== undefined) return mode;
  if (subprotocol === 'mariadb') {
    if (!isOn(options.get('usessl'))) return 'disable';
    return isOn(options.get('trustservercertificate')) ? 'trust' : 'verify-full';
  }
  if (isOff(options.get('usessl'))) return 'disable';
  if (isOn(options.get('verifyservercertificate'))) return 'verify_ca';
  return isOn(options.get('requiressl')) || isOn(options.get('usessl')) ? 'required' : 'preferred';
}

function tlsOptions(mode: string, authority: string | undefined): SslOptions | undefined {
  if (mode.startsWith('disable')) return undefined;
  if (!mode.startsWith('verify')) return { rejectUnauthorized: false };
  const ca = authority === undefined || authority.startsWith('-----') ? authority : readFileSync(authority);
  return { ca, rejectUnauthorized: true, verifyIdentity: !mode.endsWith('ca') };
}

async function logIn(url: JdbcUrl, { host, port }: Address, mode = sslMode(url)): Promise<driver.Connection> {
  const { options } = url;
  const connection = driver.createConnection({
    host,
    port,
    user: options.get('user'),
    password: options.get('password'),
    database: isOn(options.get('createdatabaseifnotexist')) ? undefined : url.database,
    ssl: tlsOptions(mode, options.get('serversslcert')),
    allowPublicKeyRetrieval: isOn(options.get('allowpublickeyretrieval')),
    connectTimeout: Number(options.get('connecttimeout') ?? 30_000),
    charset: options.get('connectioncollation') ?? 'utf8mb4',
    flags: ['-LOCAL_FILES'],
    maxPreparedStatements: 100,
    rowsAsArray: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
  });
  try {
    // Later errors also reach the statement that meets them.
    await promisify(connection.on('error', () => {}).connect.bind(connection))();
    return connection;
  } catch (error) {
    connection.destroy();
    if (mode === 'preferred' && errorCode(error) === 'HANDSHAKE_NO_SSL_SUPPORT')
      return logIn(url, { host, port }, 'disable');
    // The driver's own advice names options that a JDBC URL does not have.
    if (errorCode(error) === 'PUBLIC_KEY_RETRIEVAL_NOT_ALLOWED')
      throw new Error(
        'The server takes the password only encrypted. Turn on TLS with sslMode, or add allowPublicKeyRetrieval=true to the URL.',
      );
    throw error;
  }
}

function setUpStatements({ database, options }: JdbcUrl): string[] {
  const name = mysql.quote(database);
  // Without a strict mode, the server shortens what does not fit.
  const strict = "sql_mode = CONCAT(@@sql_mode, ',STRICT_TRANS_TABLES')";
  // The server refuses to compare a column with a variable or a cast of another collation.
  const collation =
    "collation_connection = IF(@@character_set_database = 'utf8mb4', @@collation_database, @@collation_connection)";
  const variables = [
    !isOff(options.get('jdbccomplianttruncation')) && strict,
    !options.has('connectioncollation') && collation,
    options.get('sessionvariables'),
  ];
  return [
    ...(isOn(options.get('createdatabaseifnotexist')) ? [`CREATE DATABASE IF NOT EXISTS ${name}`, `USE ${name}`] : []),
    // Otherwise the whole transaction of the flow would read one snapshot, and never see what others commit.
    'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
    ...variables.flatMap((setting) => (setting ? `SET ${setting}` : [])),
  ];
}

export async function connect(url: JdbcUrl, address: Address): Promise<Connection> {
  const connection = await logIn(url, address);
  const zone = findTimeZone(url.options.get('connectiontimezone') ?? url.options.get('servertimezone') ?? '');
  const bindable = (value: Parameter): driver.ExecuteValues => {
    if (value instanceof Moment) return sqlTimeText(value, value.kind === 'timestamp' ? zone : undefined);
    if (value instanceof Uint8Array) return Buffer.from(value);
    if (Number.isSafeInteger(value)) return driver.TypedParameter.BIGINT(value as number);
    return Array.isArray(value) ? JSON.stringify(value) : (value as string);
  };
  let fail: ((error: unknown) => void) | undefined;
  let broken: unknown;
  let cancellations = 0;
  connection.on('error', (error) => fail?.((broken = error)));

  async function run({ sql, parameters }: Statement, receiver?: Receiver): Promise<Outcome> {
    if (broken) throw broken;
    const gatherer = new RowGatherer(receiver);
    const cancellationsBefore = cancellations;
    let outcome: Outcome = { updateCount: 0 };
    await new Promise<void>((resolve, reject) => {
      fail = reject;
      (parameters?.length ? connection.execute(sql, parameters.map(bindable)) : connection.query(sql))
        .on('error', (error) => reject(sqlError(error)))
        .on('fields', (given: unknown) => {
          const fields = given as FieldPacket[] | undefined;
          fields?.forEach(keepAsBytes);
          const columns = fields?.map((field) => describeField(field, url));
          if (columns)
            gatherer.start(
              columns,
              columns.map((column) => decoderFor(column, url, zone)),
            );
        })
        .on('result', (row) => {
          if (Array.isArray(row)) return gatherer.add(row);
          const { affectedRows, insertId, warningStatus } = row as unknown as ResultSetHeader;
          outcome = {
            updateCount: affectedRows,
            hasWarnings: warningStatus > 0,
            generatedKey: insertId ? integerValue(BigInt(insertId)) : undefined,
          };
        })
        .on('end', resolve);
    });
    // When MySQL interrupts a function such as SLEEP, that returns a value and no error.
    if (cancellations > cancellationsBefore) throw new SqlError('The statement was cancelled.', { isTransient: true });
    gatherer.finish();
    return outcome;
  }

  async function runAll(statements: readonly Statement[]): Promise<void> {
    for (const statement of statements) await run(statement);
  }

  await runAll(setUpStatements(url).map((sql) => ({ sql }))).catch((error: unknown) => {
    connection.destroy();
    throw error;
  });
  return {
    control: (sql) => runAll([{ sql }]),
    run,
    runAll,
    async cancel() {
      cancellations++;
      const other = await logIn(url, address);
      await other
        .promise()
        .query(`KILL QUERY ${connection.threadId}`)
        .finally(() => other.destroy());
    },
    close() {
      fail?.((broken = new Error('The connection is closed.')));
      connection.destroy();
    },
  };
}

function sqlError(error: QueryError): Error {
  const { message, sqlState, errno } = error;
  if (sqlState === undefined) return error;
  return new SqlError(message, { sqlState, vendorCode: errno, isTransient: TRANSIENT_CODES.includes(errno!) });
}
