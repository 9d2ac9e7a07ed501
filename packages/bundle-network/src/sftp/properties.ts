import { property, type Settings, type Validation, type Values } from '@headrace/sdk';
import { ProxyConfiguration } from '@headrace/sdk/proxy';
import { loginProperties } from '../remote/servers.ts';

const algorithms = {
  expressions: 'environment',
  when: { negotiation: ['CUSTOM'] },
  description: 'Names with commas between them, the preferred one first.',
} as const;

export const sftpProperties = {
  ...loginProperties,
  keyFile: property.text('Private Key Path', {
    expressions: 'flowfile',
    description: "A key to log in with, in OpenSSH's, PuTTY's or a PEM format.",
  }),
  passphrase: property.secret('Private Key Passphrase', { expressions: 'flowfile', description: 'Unlocks that key.' }),
  isStrict: property.boolean('Strict Host Key Checking', {
    description:
      "With `true`, the server's key must be in Host Key File. Unset, its first key is remembered in the working directory, and another is refused. With `false`, any key passes unless Host Key File has another for the server.",
  }),
  hostKeyFile: property.text('Host Key File', {
    description: 'In the format of `known_hosts`. For strict checking, the default is `~/.ssh/known_hosts`.',
  }),
  keepAlive: property.boolean('Send Keep Alive On Timeout', {
    default: 'true',
    description: 'Pings the server every 5 seconds.',
  }),
  compresses: property.boolean('Use Compression', { default: 'false', description: 'Asks for zlib compression.' }),
  proxy: property.service('Proxy Configuration Service', ProxyConfiguration, {
    formerly: 'proxy-configuration-service',
    description: 'An HTTP or SOCKS proxy to connect through.',
  }),
  negotiation: property.oneOf('Algorithm Negotiation', ['DEFAULT', 'CUSTOM'], {
    default: 'DEFAULT',
    description: 'CUSTOM offers only the algorithms listed below, which may be older ones.',
  }),
  ciphers: property.list('Ciphers Allowed', algorithms),
  hostKeyTypes: property.list('Key Algorithms Allowed', algorithms),
  exchanges: property.list('Key Exchange Algorithms Allowed', algorithms),
  macs: property.list('Message Authentication Codes Allowed', algorithms),
};

export type SftpValues = Values<typeof sftpProperties>;

export const HOST_KEY_DIFFERENCE =
  'Unless Strict Host Key Checking is `false`, a server whose key has changed is refused. NiFi by default accepts any key.';

/** Where NiFi 1 had a proxy's settings, by the names that they have in the service. */
const PROXY_IN_1X = {
  'Proxy Type': 'Proxy Type',
  'Proxy Server Host': 'Proxy Host',
  'Proxy Server Port': 'Proxy Port',
  'Proxy User Name': 'Http Proxy Username',
  'Proxy User Password': 'Http Proxy Password',
};

function migrateProxy(settings: Settings): void {
  const { properties } = settings;
  const moved = Object.fromEntries(Object.entries(PROXY_IN_1X).map(([name, former]) => [name, properties.get(former)]));
  for (const former of Object.values(PROXY_IN_1X)) properties.delete(former);
  const { name } = sftpProperties.proxy;
  if ((moved['Proxy Type'] ?? 'DIRECT') === 'DIRECT' || properties.has(name)) return;
  properties.set(name, settings.addService('org.apache.nifi.proxy.StandardProxyConfigurationService', moved));
}

export function migrateSftp(settings: Settings): void {
  migrateProxy(settings);
  const { negotiation, ciphers, hostKeyTypes, exchanges, macs } = sftpProperties;
  const hasLists = [ciphers, hostKeyTypes, exchanges, macs].some(({ name }) => settings.properties.get(name));
  if (hasLists && !settings.properties.has(negotiation.name)) settings.properties.set(negotiation.name, 'CUSTOM');
}

export function validateSftp({ isStrict, hostKeyFile, passphrase, keyFile }: SftpValues, validation: Validation): void {
  if (passphrase && !keyFile) validation.error('A Private Key Passphrase needs a Private Key Path.');
  if (isStrict === false && !hostKeyFile)
    validation.warn(
      'With Strict Host Key Checking off, any server can pose as this one. Unset it, or give a Host Key File.',
    );
}
