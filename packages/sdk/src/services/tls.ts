import type { SecureContextOptions } from 'node:tls';
import { serviceType } from './service-type.ts';

export interface TlsContext {
  /** PEM text, ready to spread into the options of `tls.connect`, `https.createServer` or a client library. */
  readonly options: Pick<
    SecureContextOptions,
    'ca' | 'cert' | 'key' | 'minVersion' | 'maxVersion' | 'allowPartialTrustChain'
  >;
}

/** What an "SSL Context Service" property asks for. As a facility, it is the engine's own key and trust stores. */
export const TlsContext = serviceType<TlsContext>('SSLContextProvider');
