import type { Socket } from 'node:net';
import type { Settings } from '../define.ts';
import type { Secret } from '../secret.ts';
import { serviceType } from '../services/service-type.ts';

export interface ProxyServer {
  readonly type: 'HTTP' | 'SOCKS4' | 'SOCKS5';
  readonly host: string;
  readonly port: number;
  readonly username: string | undefined;
  readonly password: Secret | undefined;
  /** Opens a tunnel to a host, for any protocol over TCP. The caller owns the socket. `timeout` is in milliseconds. */
  connect(host: string, port: number, timeout: number): Promise<Socket>;
}

export interface ProxyConfiguration {
  /** Undefined when connections are to be direct. */
  readonly server: ProxyServer | undefined;
}

/** What a "Proxy Configuration Service" property asks for. */
export const ProxyConfiguration = serviceType<ProxyConfiguration>('ProxyConfigurationService');

/** For `migrate`: NiFi 1 had an HTTP proxy among a component's own properties. Returns the new service's identifier. */
export const addProxyService = (
  settings: Settings,
  [host, port, user, password]: readonly (string | Secret | undefined)[],
): string =>
  settings.addService('org.apache.nifi.proxy.StandardProxyConfigurationService', {
    'Proxy Type': 'HTTP',
    'Proxy Server Host': host,
    'Proxy Server Port': port,
    'Proxy User Name': user,
    'Proxy User Password': password,
  });
