import { property, takeSetting, TlsContext, type Property, type Settings } from '@headrace/sdk';
import { addProxyService, ProxyConfiguration } from '@headrace/sdk/proxy';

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

const PROXY_IN_1X = ['Proxy Host', 'Proxy Port', 'invokehttp-proxy-user', 'invokehttp-proxy-password'];

/** Turns the settings that name a proxy's host, port, user and password into a service, unless one is set too. */
export function migrateProxy(settings: Settings, names: readonly string[] = PROXY_IN_1X): void {
  const proxy = names.map((name) => takeSetting(settings, name));
  takeSetting(settings, 'Proxy Type');
  if (!proxy[0] || settings.properties.get(proxyProperty.name)) return;
  settings.properties.set(proxyProperty.name, addProxyService(settings, proxy));
}
