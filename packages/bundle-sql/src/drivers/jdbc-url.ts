import { Secret, UnsupportedError } from '@headrace/sdk';
import type { SqlDialectName } from '@headrace/sdk/pool';

export interface Address {
  readonly host: string;
  readonly port: number | undefined;
}

export interface JdbcUrl {
  readonly text: string;
  readonly dialect: SqlDialectName;
  readonly subprotocol: string;
  /** To be tried in order. */
  readonly addresses: readonly Address[];
  /** For SQLite, the file. */
  readonly database: string;
  /** By name in lower case. */
  readonly options: ReadonlyMap<string, string>;
}

const DIALECTS = new Map<string, SqlDialectName>([
  ['postgresql', 'postgresql'],
  ['mysql', 'mysql'],
  ['mariadb', 'mysql'],
  ['sqlite', 'sqlite'],
  ['sqlserver', 'sqlserver'],
]);

type Location = Pick<JdbcUrl, 'addresses' | 'database' | 'options'>;

export function parseJdbcUrl(given: string): JdbcUrl {
  const text = given.trim();
  const [, name, rest = ''] = /^jdbc:([\w-]+):(.*)$/is.exec(text) ?? [];
  if (name === undefined) throw new Error('expected a JDBC URL, such as jdbc:postgresql://localhost:5432/shop');
  const subprotocol = name.toLowerCase();
  const dialect = DIALECTS.get(subprotocol);
  if (dialect === undefined) {
    throw new UnsupportedError(
      `there is no driver for ${name} databases, only for PostgreSQL, MySQL, MariaDB, SQLite and SQL Server`,
    );
  }
  const location = dialect === 'sqlserver' ? parseSemicolons(rest) : parsePath(rest, dialect);
  const password = location.options.get('password');
  // From here on, logs and errors mask it.
  if (password !== undefined) void new Secret(password);
  return { text, dialect, subprotocol, ...location };
}

function parsePath(rest: string, dialect: SqlDialectName): Location {
  const [, path = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(rest)!;
  const decode = (text: string): string => decodeURIComponent(text.replaceAll('+', ' '));
  const options = parseOptions(query.split('&'), decode);
  if (dialect === 'sqlite') return { addresses: [], database: path.replace(/^file:/, '') || ':memory:', options };
  const [, mode, hosts = '', database = ''] = /^(?:(\w+:)?\/\/([^/]*)\/?)?(.*)$/s.exec(path)!;
  if (mode !== undefined) throw new UnsupportedError(`the connection mode ${mode} is not supported; list the hosts`);
  return { addresses: hosts.split(',').map(parseAddress), database: decode(database), options };
}

function parseSemicolons(rest: string): Location {
  const [server = '', ...pairs] = rest.replace(/^\/\//, '').match(/^[^;]*|(?:\{(?:[^}]|\}\})*\}|[^;])+/g) ?? [];
  const options = parseOptions(pairs, (text) =>
    /^\{.*\}$/s.test(text) ? text.slice(1, -1).replaceAll('}}', '}') : text.trim(),
  );
  const { host, port } = parseAddress(server.replace(/^;/, '') || (options.get('servername') ?? ''));
  const [machine = '', instance] = host.split('\\');
  if (instance !== undefined) options.set('instancename', instance);
  const givenPort = options.get('portnumber') ?? options.get('port');
  const addresses = [{ host: machine, port: givenPort === undefined ? port : Number(givenPort) }];
  return { addresses, database: options.get('databasename') ?? options.get('database') ?? '', options };
}

function parseOptions(pairs: readonly string[], decode: (text: string) => string): Map<string, string> {
  return new Map(
    pairs.flatMap((pair) => {
      const [, name = '', value = ''] = /^;?([^=]*)=?(.*)$/s.exec(pair)!;
      return name.trim() === '' ? [] : [[name.trim().toLowerCase(), decode(value)]];
    }),
  );
}

function parseAddress(text: string): Address {
  const parts = /^(?:\[([^\]]+)\]|([^:@]*))(?::(\d{1,5}))?$/.exec(text);
  if (parts === null) throw new Error('expected host or host:port after //. Give the user and password as properties');
  return { host: parts[1] ?? (parts[2] || 'localhost'), port: parts[3] === undefined ? undefined : Number(parts[3]) };
}
