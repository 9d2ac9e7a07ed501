import { promisify } from 'node:util';
import { shortestFloat, offsetId, utc } from '@headrace/java-compat';
import { integerValue, Moment } from '@headrace/records';
import { DataLossError } from '@headrace/sdk';
import type { SqlValue } from '@headrace/sdk/pool';
import { Connection as TdsConnection, Request, RequestError, TYPES } from 'tedious';
import { SQL_SERVER_TYPES } from '../dialects/sqlserver.ts';
import { SqlError } from '../sql/sql-error.ts';
import { replacePlaceholders } from '../sql/statements.ts';
import { sqlTimeText } from '../sql/times.ts';
import {
  RowGatherer,
  type Connection,
  type Parameter,
  type Receiver,
  type ResultColumn,
  type Statement,
} from './connection.ts';
import type { Address, JdbcUrl } from './jdbc-url.ts';
import { isOff, isOn } from './options.ts';

/** A deadlock and a lock wait. */
const TRANSIENT_CODES = [1205, 1222];
/** The driver reads decimals into doubles, which are exact below this many units. */
const EXACT_UNITS = 1e15;
/** The protocol has one nullable type for several widths, in bytes. */
const BY_WIDTH: Record<string, string> = { intn8: 'bigint', intn: 'int', floatn4: 'real', money: 'money' };

interface Metadata {
  readonly colName: string;
  readonly type: { readonly name: string };
  readonly dataLength?: number | undefined;
  readonly precision?: number | undefined;
  readonly scale?: number | undefined;
}

function describe({ colName, type, dataLength, precision = 0, scale = 0 }: Metadata): ResultColumn {
  const given = type.name.toLowerCase();
  const typeName = BY_WIDTH[given + dataLength] ?? BY_WIDTH[given] ?? given.replace(/n$/, '');
  const size = typeName.endsWith('money') ? { precision: 19, scale: 4 } : { precision, scale };
  return { name: colName, type: SQL_SERVER_TYPES[typeName] ?? 'VARCHAR', typeName, ...size };
}

function decoderFor({ name, type, typeName, scale }: ResultColumn): (value: unknown) => SqlValue {
  if (type === 'BIGINT') return (value) => integerValue(BigInt(value as string));
  if (type === 'REAL') return (value) => shortestFloat(value as number);
  if (type === 'DECIMAL') {
    return (value) => {
      if (Math.abs(value as number) * 10 ** scale < EXACT_UNITS) return (value as number).toFixed(scale);
      throw new DataLossError(`Column "${name}" has more digits than the driver reads exactly. Cast it to VARCHAR.`);
    };
  }
  return (value) => {
    if (!(value instanceof Date)) return value as SqlValue;
    const nanos = Math.round(((value as { nanosecondsDelta?: number }).nanosecondsDelta ?? 0) * 1e9);
    const kind = type === 'DATE' ? 'date' : type === 'TIME' ? 'time' : 'timestamp';
    return (
      sqlTimeText(new Moment(kind, value.getTime(), nanos), utc) + (typeName === 'datetimeoffset' ? offsetId(0) : '')
    );
  };
}

function addParameter(request: Request, name: string, value: Parameter, isBinary: boolean): void {
  if (value instanceof Uint8Array || isBinary) {
    request.addParameter(name, TYPES.VarBinary, value && Buffer.from(value as Uint8Array));
  } else if (typeof value === 'boolean') request.addParameter(name, TYPES.Bit, value);
  else if (typeof value === 'bigint' || Number.isSafeInteger(value)) request.addParameter(name, TYPES.BigInt, value);
  else if (typeof value === 'number') request.addParameter(name, TYPES.Float, value);
  // With the T, a timestamp reads the same in every language setting.
  else if (value instanceof Moment) request.addParameter(name, TYPES.NVarChar, sqlTimeText(value).replace(' ', 'T'));
  else request.addParameter(name, TYPES.NVarChar, Array.isArray(value) ? JSON.stringify(value) : value);
}

export async function connect({ database, options }: JdbcUrl, { host, port }: Address): Promise<Connection> {
  const instanceName = port === undefined ? options.get('instancename') : undefined;
  const connection = new TdsConnection({
    server: host,
    authentication: {
      type: 'default',
      options: { userName: options.get('user') ?? options.get('username'), password: options.get('password') },
    },
    options: {
      ...(instanceName === undefined ? { port: port ?? 1433 } : { instanceName }),
      database: database || undefined,
      encrypt: options.get('encrypt')?.toLowerCase() === 'strict' ? 'strict' : !isOff(options.get('encrypt')),
      trustServerCertificate: isOn(options.get('trustservercertificate')),
      serverName: options.get('hostnameincertificate')?.replace('*', host.split('.')[0]!),
      appName: options.get('applicationname') ?? 'Headrace',
      readOnlyIntent: options.get('applicationintent')?.toLowerCase() === 'readonly',
      connectTimeout: Number(options.get('logintimeout') ?? 30) * 1000,
      requestTimeout: 0,
    },
  });
  // Later errors also reach the statement that meets them.
  await promisify(connection.on('error', () => {}).connect.bind(connection))();

  const run: Connection['run'] = async ({ sql, parameters = [], types }: Statement, receiver?: Receiver) => {
    const gatherer = new RowGatherer(receiver);
    const updateCount = await new Promise<number>((resolve, reject) => {
      const text = replacePlaceholders(sql, 'sqlserver', (number) => `@p${number}`);
      const request = new Request(text, (error, count) => (error ? reject(sqlError(error)) : resolve(count ?? 0)));
      request.on('columnMetadata', (given) => {
        const columns = Object.values(given).map(describe);
        gatherer.start(columns, columns.map(decoderFor));
      });
      request.on('row', (cells: { value: unknown }[]) => gatherer.add(cells.map(({ value }) => value)));
      for (const [index, value] of parameters.entries()) {
        addParameter(request, `p${index + 1}`, value, types?.[index]?.endsWith('BINARY') ?? false);
      }
      // A transaction may begin or end only in a batch, not in the procedure call that binds values.
      if (parameters.length === 0) connection.execSqlBatch(request);
      else connection.execSql(request);
    });
    gatherer.finish();
    return { updateCount };
  };

  return {
    control: async (sql) => void (await run({ sql })),
    run,
    async runAll(statements) {
      for (const statement of statements) await run(statement);
    },
    cancel: () => Promise.resolve(void connection.cancel()),
    close: () => connection.close(),
  };
}

function sqlError(error: Error): Error {
  const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
  if (!(first instanceof RequestError) || first.number === undefined) return error;
  return new SqlError(first.message, { vendorCode: first.number, isTransient: TRANSIENT_CODES.includes(first.number) });
}
