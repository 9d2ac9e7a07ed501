import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describeError, errorCode, UnsupportedError } from '../errors.ts';
import { reveal, Secret } from '../secret.ts';
import type { TlsContext } from '../services/tls.ts';
import { isJks, readJks } from './jks.ts';
import { readPem } from './pem.ts';
import { isPkcs12, readPkcs12 } from './pkcs12.ts';
import { PasswordError, type Store } from './store.ts';

/** A JKS, PKCS12 or PEM store. Its format is told from its bytes. */
export interface StoreSource {
  /** A path, or the bytes themselves. */
  readonly file: string | Buffer;
  readonly password?: string | Secret;
  /** The store's password unless set. */
  readonly keyPassword?: string | Secret;
}

export interface Stores {
  readonly keyStore?: StoreSource;
  /** Without one, the public authorities are trusted. With one, only what it holds. */
  readonly trustStore?: StoreSource;
}

/** A store cannot be used. The message names the file and the reason. */
export class KeyStoreError extends Error {
  /** The code of the problem to report. */
  readonly code: 'missing-secret' | 'unsupported-value' | 'invalid-value';

  constructor(noun: string, { file }: StoreSource, cause: unknown) {
    const reason = errorCode(cause) === 'ENOENT' ? 'there is no such file' : describeError(cause);
    super(`Cannot use the ${noun}${typeof file === 'string' ? ` ${file}` : ''}: ${reason}.`);
    if (cause instanceof PasswordError && cause.isMissing) this.code = 'missing-secret';
    else this.code = cause instanceof UnsupportedError ? 'unsupported-value' : 'invalid-value';
  }
}

function parseStore(bytes: Buffer, password: string | undefined): Store {
  if (isJks(bytes)) return readJks(bytes, password);
  if (isPkcs12(bytes)) return readPkcs12(bytes, password);
  const store = readPem(bytes);
  if (store.keys.length + store.certificates.length > 0) return store;
  try {
    return { keys: [], certificates: [new X509Certificate(bytes)] };
  } catch {
    throw new Error('it is not JKS, PKCS12 or PEM. `keytool -importkeystore` converts other formats');
  }
}

function withStore<T>(noun: string, source: StoreSource, use: (store: Store) => T): T {
  const { file, password } = source;
  try {
    return use(parseStore(typeof file === 'string' ? readFileSync(file) : file, password && reveal(password)));
  } catch (error) {
    throw new KeyStoreError(noun, source, error instanceof RangeError ? new Error('it is damaged') : error);
  }
}

function chainOf(leaf: X509Certificate, certificates: readonly X509Certificate[]): X509Certificate[] {
  const others = certificates.filter(({ raw }) => !raw.equals(leaf.raw));
  const issuer = others.find((other) => leaf.checkIssued(other) && leaf.verify(other.publicKey));
  return [leaf, ...(issuer ? chainOf(issuer, others) : [])];
}

const expiryOf = ({ validTo }: X509Certificate): number => Date.parse(validTo);

/** The store's private key with its chain. Of several, the first whose certificate has not expired. */
export function readKeyStore(source: StoreSource): { key: string; cert: string } {
  const password = source.keyPassword || source.password;
  return withStore('key store', source, ({ keys, certificates }) => {
    let fault: unknown = new Error('it holds no private key');
    const usable = keys.flatMap((open) => {
      try {
        const key = open(password && reveal(password));
        const [leaf] = certificates
          .filter((each) => each.checkPrivateKey(key))
          .sort((a, b) => expiryOf(b) - expiryOf(a));
        if (!leaf) throw new Error('no certificate belongs to its private key');
        return { key, leaf };
      } catch (error) {
        // Each key may have a password of its own.
        fault = error;
        return [];
      }
    });
    const chosen = usable.find(({ leaf }) => expiryOf(leaf) > Date.now()) ?? usable[0];
    if (!chosen) throw fault;
    return {
      key: new Secret(chosen.key.export({ type: 'pkcs8', format: 'pem' }) as string).reveal(),
      cert: chainOf(chosen.leaf, certificates).join(''),
    };
  });
}

/** As in Java, each certificate is trusted in its own right, even if it is not a root. */
export function readTrustStore(source: StoreSource): { ca: string[]; allowPartialTrustChain: true } {
  return withStore('trust store', source, ({ certificates }) => {
    // Node would take an empty list for no list, and trust the public authorities.
    if (certificates.length === 0) throw new Error('it holds no certificate');
    return { ca: [...new Set(certificates.map(String))], allowPartialTrustChain: true };
  });
}

/** Throws a `KeyStoreError`. */
export function readStores({ keyStore, trustStore }: Stores): TlsContext['options'] {
  return { ...(keyStore && readKeyStore(keyStore)), ...(trustStore && readTrustStore(trustStore)) };
}
