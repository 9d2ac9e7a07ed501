import { defineService, property } from '@headrace/sdk';
import { ProxyConfiguration, type ProxyServer } from '@headrace/sdk/proxy';

export default defineService({
  type: 'org.apache.nifi.proxy.StandardProxyConfigurationService',
  summary: 'Names an HTTP or SOCKS proxy for other components to connect through.',
  provides: [ProxyConfiguration],
  properties: {
    type: property.oneOf('Proxy Type', ['DIRECT', 'HTTP', 'SOCKS'], {
      default: 'DIRECT',
      formerly: 'proxy-type',
      description: 'DIRECT uses no proxy.',
    }),
    socksVersion: property.oneOf('SOCKS Version', ['SOCKS4', 'SOCKS5'], {
      default: 'SOCKS5',
      formerly: 'socks-version',
      when: { type: ['SOCKS'] },
      description: 'The protocol of a SOCKS proxy.',
    }),
    host: property.text('Proxy Server Host', {
      required: true,
      expressions: 'environment',
      formerly: 'proxy-server-host',
      when: { type: ['HTTP', 'SOCKS'] },
      description: 'The name or address of the proxy.',
    }),
    port: property.integer('Proxy Server Port', {
      required: true,
      min: 1,
      max: 65_535,
      expressions: 'environment',
      formerly: 'proxy-server-port',
      when: { type: ['HTTP', 'SOCKS'] },
      description: 'Its port.',
    }),
    username: property.text('Proxy User Name', {
      expressions: 'environment',
      formerly: 'proxy-user-name',
      description: 'For a proxy that asks who is calling.',
    }),
    password: property.secret('Proxy User Password', {
      expressions: 'environment',
      formerly: 'proxy-user-password',
      description: 'Goes with the user name.',
    }),
  },
  validate({ type, host }, validation) {
    if (type !== 'DIRECT' && !host?.trim()) validation.error('"Proxy Server Host" is empty.');
  },
  async create({ type, socksVersion, host, port, username, password }) {
    if (type === 'DIRECT') return { server: undefined };
    const { openTunnel } = await import('./tunnel.ts');
    const server: ProxyServer = {
      type: type === 'HTTP' ? type : socksVersion,
      host: host!.trim(),
      port: port!,
      username: username || undefined,
      password,
      connect: (...target) => openTunnel(server, ...target),
    };
    return { server };
  },
});
