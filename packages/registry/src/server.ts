import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, isIPv6 } from 'node:net';
import { ConfigurationError, describeError } from '@headrace/sdk';
import { Aliases } from './aliases/aliases.ts';
import { Dispatcher } from './http/dispatcher.ts';
import { Metrics } from './http/metrics.ts';
import { routes } from './routes.ts';
import { AccessControl } from './security/access-control.ts';
import { ensureAdmin } from './security/admin.ts';
import { checkAdmin, checkExposure } from './security/exposure.ts';
import { defaultSettings, type Settings } from './settings.ts';
import { Store } from './store/store.ts';

const SHUTDOWN_GRACE = 10_000;
/** Longer than load balancers keep an idle connection, so that they never send into one that is closing. */
const KEEP_ALIVE = 75_000;

export interface RunningRegistry {
  /** Where it listens, with no path. */
  readonly url: string;
  readonly isSecured: boolean;
  /** Lets the requests under way finish first. */
  close(): Promise<void>;
}

async function listen(
  { host, port, tls, requireClientCertificate }: Settings,
  dispatcher: Dispatcher,
): Promise<Server> {
  try {
    const server = tls
      ? createTlsServer({ ...tls, requestCert: Boolean(tls.ca), rejectUnauthorized: requireClientCertificate })
      : createServer();
    server.keepAliveTimeout = KEEP_ALIVE;
    server.on('request', (request, response) => void dispatcher.serve(request, response));
    await once(server.listen(port, host), 'listening');
    return server;
  } catch (error) {
    throw ConfigurationError.of('invalid-configuration', `Cannot listen on ${host}:${port}: ${describeError(error)}`);
  }
}

/** Throws a `ConfigurationError` if the settings are unsafe, or the database or the address cannot be had. */
export async function startRegistry(options: Partial<Settings> = {}): Promise<RunningRegistry> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...defaultSettings, ...Object.fromEntries(given) };
  checkAdmin(settings);
  const store = await Store.open(settings.store);
  try {
    const isSecured = Boolean(settings.admin) || (await AccessControl.load(store.sql)).isSecured;
    checkExposure(settings, isSecured);
    if (settings.admin) await ensureAdmin(store, settings.admin);
    const services = { settings, store, aliases: new Aliases(settings.aliases), metrics: new Metrics() };
    const server = await listen(settings, new Dispatcher(services, routes));
    const host = isIPv6(settings.host) ? `[${settings.host}]` : settings.host;
    return {
      url: `${settings.tls ? 'https' : 'http'}://${host}:${(server.address() as AddressInfo).port}`,
      isSecured,
      async close() {
        const sweep = setInterval(() => server.closeIdleConnections(), 20);
        const deadline = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE);
        await once(server.close(), 'close');
        clearInterval(sweep);
        clearTimeout(deadline);
        await store.close();
      },
    };
  } catch (error) {
    await store.close();
    throw error;
  }
}
