import type { SqlDialectName } from '@headrace/sdk/pool';
import { SessionLostError } from '../sql/sql-error.ts';
import type { Connection } from './connection.ts';
import type { Address, JdbcUrl } from './jdbc-url.ts';

type Driver = { connect(url: JdbcUrl, address: Address): Promise<Connection> };

const DRIVERS: Record<SqlDialectName, () => Promise<Driver>> = {
  postgresql: () => import('./postgres/connect.ts'),
  mysql: () => import('./mysql.ts'),
  sqlite: () => import('./sqlite.ts'),
  sqlserver: () => import('./sqlserver.ts'),
};

/** Connects to the first address that answers. The URL's options include the user and password. */
export async function connect(url: JdbcUrl): Promise<Connection> {
  const driver = await DRIVERS[url.dialect]();
  for (let index = 0; ; index++) {
    const address = url.addresses[index]!;
    try {
      return await driver.connect(url, address);
    } catch (cause) {
      if (index + 1 >= url.addresses.length) throw new SessionLostError(cause, `Cannot connect to ${url.text}`);
    }
  }
}
