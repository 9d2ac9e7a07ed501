import { defineService, property, TlsContext, type Values } from '@headrace/sdk';
import type { Stores } from '@headrace/sdk/key-stores';
import { protocol, tlsContext, validateStores } from './tls-context.ts';

const TYPES = ['JKS', 'PKCS12', 'PEM'];
const typeOptions = {
  description: 'As in Java, the file itself tells its format.',
  unsupported: { BCFKS: 'BCFKS stores cannot be read. Convert it to PKCS12 with `keytool -importkeystore`.' },
};

const properties = {
  keyFile: property.resource(
    'Keystore Filename',
    {},
    {
      description:
        'Holds the private key and its certificates. A server needs one, and so does a client in mutual TLS.',
      expressions: 'environment',
    },
  ),
  keyStorePassword: property.secret('Keystore Password'),
  keyPassword: property.secret('Key Password', {
    description: "The store's password unless set.",
    formerly: 'key-password',
  }),
  keyStoreType: property.oneOf('Keystore Type', TYPES, typeOptions),
  trustFile: property.resource(
    'Truststore Filename',
    {},
    {
      description: 'Holds the certificates to trust. Without one, the public authorities are trusted.',
      expressions: 'environment',
    },
  ),
  trustStorePassword: property.secret('Truststore Password'),
  trustStoreType: property.oneOf('Truststore Type', TYPES, typeOptions),
  protocol,
};

function storesOf(values: Values<typeof properties>): Stores {
  const { keyFile, keyStorePassword, keyPassword, trustFile, trustStorePassword } = values;
  return {
    keyStore: keyFile && { file: keyFile.asResource().location, password: keyStorePassword, keyPassword },
    trustStore: trustFile && { file: trustFile.asResource().location, password: trustStorePassword },
  };
}

export default defineService({
  type: 'org.apache.nifi.ssl.StandardSSLContextService',
  formerly: ['org.apache.nifi.ssl.StandardRestrictedSSLContextService'],
  summary: 'Gives other components TLS from a key store and a trust store, in JKS, PKCS12 or PEM.',
  differences: ['Of several keys in a store, the first that has not expired is used. Java picks one for each peer.'],
  provides: [TlsContext],
  properties,

  validate(values, validation) {
    if (!values.keyFile && (values.keyStorePassword || values.keyPassword))
      validation.error('A key store password is set, but no "Keystore Filename".', 'missing-property');
    if (!values.trustFile && values.trustStorePassword)
      validation.error('"Truststore Password" is set, but no "Truststore Filename".', 'missing-property');
    validateStores(storesOf(values), validation);
  },

  create: (values) => tlsContext(storesOf(values), values.protocol),
});
