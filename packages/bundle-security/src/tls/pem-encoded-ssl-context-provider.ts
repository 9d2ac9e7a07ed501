import { defineService, property, TlsContext, type Values } from '@headrace/sdk';
import type { Stores } from '@headrace/sdk/key-stores';
import { protocol, tlsContext, validateStores } from './tls-context.ts';

const inProperties = { required: true, when: { keySource: ['PROPERTIES'] } } as const;
const inFiles = { required: true, when: { keySource: ['FILES'] } } as const;

const properties = {
  protocol,
  keySource: property.oneOf(
    'Private Key Source',
    { UNDEFINED: 'Undefined', PROPERTIES: 'Properties', FILES: 'Files' },
    {
      description: 'Where the key and its certificates are. Undefined is for a client without a key.',
      default: 'PROPERTIES',
    },
  ),
  key: property.secret('Private Key', { description: 'In PKCS #1, PKCS #8 or SEC 1.', ...inProperties }),
  keyFile: property.resource('Private Key Location', {}, inFiles),
  chain: property.text('Certificate Chain', { description: "The key's certificate and its issuers.", ...inProperties }),
  chainFile: property.resource('Certificate Chain Location', {}, inFiles),
  authoritiesSource: property.oneOf(
    'Certificate Authorities Source',
    { PROPERTIES: 'Properties', SYSTEM: 'System' },
    { description: 'System trusts the public authorities, and those in `NODE_EXTRA_CA_CERTS`.', default: 'PROPERTIES' },
  ),
  authorities: property.resource(
    'Certificate Authorities',
    { text: true },
    {
      description: 'The certificates to trust, or a file of them.',
      required: true,
      when: { authoritiesSource: ['PROPERTIES'] },
    },
  ),
};

function storesOf({ key, keyFile, chain, chainFile, authorities }: Values<typeof properties>): Stores {
  const own = [
    key ? Buffer.from(key.reveal()) : keyFile?.asResource().readSync(),
    chain ? Buffer.from(chain) : chainFile?.asResource().readSync(),
  ].filter((part) => part !== undefined);
  return {
    keyStore: own.length > 0 ? { file: Buffer.concat(own) } : undefined,
    trustStore: authorities && { file: authorities.asResource().readSync() },
  };
}

export default defineService({
  type: 'org.apache.nifi.ssl.PEMEncodedSSLContextProvider',
  summary: 'Gives other components TLS from a key and certificates in PEM.',
  provides: [TlsContext],
  properties,
  validate: (values, validation) => validateStores(storesOf(values), validation),
  create: (values) => tlsContext(storesOf(values), values.protocol),
});
