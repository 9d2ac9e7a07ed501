import { property, TlsContext, type Property, type Settings } from '@headrace/sdk';
import { ProxyConfiguration } from '@headrace/sdk/proxy';

export const proxyProperty = property.service('Proxy Configuration Service', ProxyConfiguration, {
  formerly: 'proxy-configuration-service',
  description: 'The HTTP or SOCKS proxy to connect through.',
});

export const clientTlsProperty = property.service('SSL Context Service', TlsContext, {
  formerly: ['ssl-context-service', 'rest-lookup-ssl-context-service'],
  description: 'The authorities to trust, and the certificate to show. Without it, the public authorities are trusted.',
});

export type Protocols = 'HTTP_1_1' | 'H2_HTTP_1_1' | 'H2';

export const protocolsProperty = (byDefault: Protocols): Property<Protocols> =>
  property.oneOf(
    'HTTP Protocols',
    { HTTP_1_1: 'http/1.1', H2_HTTP_1_1: 'h2 http/1.1', H2: 'h2' },
    { default: byDefault, description: 'The versions of HTTP to offer over TLS.' },
  );

/** Takes a setting out, for a migration to put elsewhere. An empty one counts as unset. */
export function take({ properties }: Settings, name: string): ReturnType<Settings['properties']['get']> {
  const value = properties.get(name);
  properties.delete(name);
  return value || undefined;
}

const PROXY_IN_1X = ['Proxy Host', 'Proxy Port', 'invokehttp-proxy-user', 'invokehttp-proxy-password'];

/** Turns the settings that name a proxy's host, port, user and password into a service, unless one is set too. */
export function migrateProxy(settings: Settings, names: readonly string[] = PROXY_IN_1X): void {
  const [host, port, user, password] = names.map((name) => take(settings, name));
  take(settings, 'Proxy Type');
  if (!host || settings.properties.get(proxyProperty.name)) return;
  const service = settings.addService('org.apache.nifi.proxy.StandardProxyConfigurationService', {
    'Proxy Type': 'HTTP',
    'Proxy Server Host': host,
    'Proxy Server Port': port,
    'Proxy User Name': user,
    'Proxy User Password': password,
  });
  settings.properties.set(proxyProperty.name, service);
}
