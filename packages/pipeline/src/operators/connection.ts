// Settings that the network operators share.
import { networkInterfaces } from 'node:os';
import { flag, record, required, secret, text, type Address, type Values } from '../fields/index.ts';
import type { PartValue } from '../operator.ts';

export const auth = record({ username: required(text), password: secret });

export const ssl = record({
  /** The name of an SSL context service in `resources`, in place of the rest. */
  service: text,
  trustStoreFile: text,
  trustStorePassword: secret,
  keyStoreFile: text,
  keyStorePassword: secret,
  keyPassword: secret,
});

const storeType = (file: string | undefined): string | undefined => file && (/\.jks$/i.test(file) ? 'JKS' : 'PKCS12');

/** Undefined where no store is named, so that the system's authorities apply. */
export function sslService(settings: Values<typeof ssl.fields> | undefined): PartValue {
  if (!settings) return undefined;
  const { service, trustStoreFile, keyStoreFile } = settings;
  if (!trustStoreFile && !keyStoreFile) return service;
  if (service) throw new Error('ssl takes either a service or store files');
  return {
    type: 'org.apache.nifi.ssl.StandardSSLContextService',
    properties: {
      'Truststore Filename': trustStoreFile,
      'Truststore Password': settings.trustStorePassword,
      'Truststore Type': storeType(trustStoreFile),
      'Keystore Filename': keyStoreFile,
      'Keystore Password': settings.keyStorePassword,
      'Key Password': settings.keyPassword,
      'Keystore Type': storeType(keyStoreFile),
    },
  };
}

/** The HTTP client applies the two flags. Otherwise these are tuning knobs, and the system's values apply. */
export const socketOptions = record({
  SO_SNDBUF: text,
  SO_RCVBUF: text,
  SO_KEEPALIVE: flag,
  SO_REUSEADDR: text,
  SO_BACKLOG: text,
  TCP_NODELAY: flag,
});

export function portOf({ port }: Address): number {
  if (port === undefined) throw new Error('the address needs a port, as in "localhost:9990"');
  return port;
}

/** Without an IPv6 address's brackets. Undefined if only a port is given. */
export const hostOf = ({ host }: Address): string | undefined => host.replace(/^\[|\]$/g, '') || undefined;

/** NiFi's listeners take the name of an interface, not an address. Undefined stands for all of them. */
export function interfaceOf(address: Address): string | undefined {
  const host = hostOf(address)?.replace(/^localhost$/i, '127.0.0.1');
  if (host === undefined || host === '0.0.0.0' || host === '::') return undefined;
  const found = Object.entries(networkInterfaces()).find(([, all]) => all?.some((each) => each.address === host));
  if (!found) throw new Error(`no network interface has the address ${host}. Use 0.0.0.0 to listen on all`);
  return found[0];
}
