import { property, type TlsContext, type Validation } from '@headrace/sdk';
import { KeyStoreError, readStores, type Stores } from '@headrace/sdk/key-stores';

const OBSOLETE = 'TLS before 1.2 is not secure, and Java has turned it off too. Use "TLS".';

export const protocol = property.oneOf('TLS Protocol', ['TLS', 'SSL', 'TLSv1.3', 'TLSv1.2'], {
  description: '`TLS` and `SSL` agree on TLS 1.3 or 1.2 with the other side. A version allows only that one.',
  default: 'TLS',
  formerly: 'SSL Protocol',
  unsupported: { 'TLSv1.1': OBSOLETE, TLSv1: OBSOLETE, SSLv3: OBSOLETE, SSLv2Hello: OBSOLETE },
});

export function tlsContext(stores: Stores, version: 'TLS' | 'SSL' | 'TLSv1.3' | 'TLSv1.2'): TlsContext {
  const versions = version === 'TLS' || version === 'SSL' ? {} : { minVersion: version, maxVersion: version };
  return { options: { ...readStores(stores), ...versions } };
}

export function validateStores({ keyStore, trustStore }: Stores, validation: Validation): void {
  for (const stores of [{ keyStore }, { trustStore }]) {
    try {
      readStores(stores);
    } catch (error) {
      if (!(error instanceof KeyStoreError)) throw error;
      validation.error(error.message, error.code);
    }
  }
}
