import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes, sign, X509Certificate, type KeyObject } from 'node:crypto';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toolPath } from './servers/tools.ts';

const DAY = 86_400_000;

export interface Identity {
  readonly name: string;
  /** PEM text. `cert` has the issuers too, up to but without the root. */
  readonly key: string;
  readonly cert: string;
  readonly keyFile: string;
  readonly certFile: string;
}

export interface IssueOptions {
  readonly issuer?: Identity;
  readonly isAuthority?: boolean;
  readonly keyType?: 'ec' | 'rsa';
  readonly expired?: boolean;
}

export interface Certificates {
  readonly folder: string;
  readonly ca: Identity;
  /** Both are good for `localhost` and `127.0.0.1`. */
  readonly server: Identity;
  readonly client: Identity;
  /** Of every store. */
  readonly password: string;
  issue(name: string, options?: IssueOptions): Identity;
  /** Options for `tls.createServer` or `tls.connect`. */
  options(identity: Identity): { key: string; cert: string; ca: string };
  /** A service for `runChain` that trusts the authority, and shows `identity` if there is one. */
  service(identity?: Identity): { type: string; properties: Record<string, string> };
  /** The paths of new stores. These two run OpenSSL and Java's keytool, so they are for integration tests. */
  keyStore(identity: Identity, type: 'JKS' | 'PKCS12'): string;
  trustStore(type: 'JKS' | 'PKCS12'): string;
  remove(): void;
}

function der(tag: number, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  return Buffer.concat([
    Buffer.of(tag, ...(size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 0xff])),
    body,
  ]);
}

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const oid = (hex: string): Buffer => der(6, Buffer.from(hex, 'hex'));
const commonName = (name: string): Buffer => sequence(der(0x31, sequence(oid('550403'), der(12, Buffer.from(name)))));
const daysFromNow = (days: number): Buffer =>
  der(23, Buffer.from(new Date(Date.now() + days * DAY).toISOString().replace(/^\d\d|[-T:]|\.\d+/g, '')));

const ECDSA_WITH_SHA256 = sequence(oid('2a8648ce3d040302'));
const IS_AUTHORITY = sequence(oid('551d13'), der(1, Buffer.of(0xff)), der(4, sequence(der(1, Buffer.of(0xff)))));
const FOR_LOOPBACK = sequence(
  oid('551d11'),
  der(4, sequence(der(0x82, Buffer.from('localhost')), der(0x87, Buffer.of(127, 0, 0, 1)))),
);

function certify(
  name: string,
  publicKey: KeyObject,
  issuer: Pick<Identity, 'name' | 'key'>,
  options: IssueOptions,
): string {
  const body = sequence(
    der(0xa0, der(2, Buffer.of(2))),
    der(2, Buffer.of(1), randomBytes(8)),
    ECDSA_WITH_SHA256,
    commonName(issuer.name),
    sequence(daysFromNow(-2), daysFromNow(options.expired ? -1 : 30)),
    commonName(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(options.isAuthority ? IS_AUTHORITY : FOR_LOOPBACK)),
  );
  const signature = der(3, Buffer.of(0), sign('sha256', body, issuer.key));
  return new X509Certificate(sequence(body, ECDSA_WITH_SHA256, signature)).toString();
}

export function keytool(...args: string[]): void {
  execFileSync(toolPath('java', 'bin', 'keytool'), ['-noprompt', ...args], { stdio: 'pipe' });
}

/** A new authority with a server and a client, in a temporary folder. It needs only Node, and takes milliseconds. */
export function makeCertificates(): Certificates {
  const folder = mkdtempSync(join(tmpdir(), 'headrace-certificates-'));
  // Servers may run under an account of their own.
  chmodSync(folder, 0o755);
  const password = 'test-store-password';

  function create(name: string, options: IssueOptions): Identity {
    const { issuer, keyType } = options;
    const { privateKey, publicKey } =
      keyType === 'rsa'
        ? generateKeyPairSync('rsa', { modulusLength: 2048 })
        : generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const key = privateKey.export({ type: 'pkcs8', format: 'pem' }) as string;
    const cert =
      certify(name, publicKey, issuer ?? { name, key }, options) + (issuer && issuer !== ca ? issuer.cert : '');
    const [keyFile, certFile] = [join(folder, `${name}.key`), join(folder, `${name}.pem`)];
    writeFileSync(keyFile, key);
    writeFileSync(certFile, cert);
    return { name, key, cert, keyFile, certFile };
  }

  const ca = create('test-ca', { isAuthority: true });
  const issue: Certificates['issue'] = (name, options) => create(name, { issuer: ca, ...options });
  const newPath = (type: string): string => join(folder, `${randomBytes(4).toString('hex')}.${type.toLowerCase()}`);
  return {
    folder,
    ca,
    password,
    issue,
    server: issue('server'),
    client: issue('client'),
    options: ({ key, cert }) => ({ key, cert, ca: ca.cert }),
    service: (identity) => ({
      type: 'PEMEncodedSSLContextProvider',
      properties: {
        'Certificate Authorities': ca.certFile,
        'Private Key Source': identity ? 'FILES' : 'UNDEFINED',
        ...(identity && { 'Private Key Location': identity.keyFile, 'Certificate Chain Location': identity.certFile }),
      },
    }),
    keyStore({ name, keyFile, certFile }, type) {
      const [pkcs12, jks] = [newPath('PKCS12'), newPath('JKS')];
      const contents = ['-name', name, '-inkey', keyFile, '-in', certFile, '-certfile', ca.certFile];
      execFileSync('openssl', ['pkcs12', '-export', ...contents, '-out', pkcs12, '-passout', `pass:${password}`]);
      if (type === 'PKCS12') return pkcs12;
      const source = ['-srckeystore', pkcs12, '-srcstorepass', password];
      keytool('-importkeystore', ...source, '-destkeystore', jks, '-deststoretype', type, '-deststorepass', password);
      return jks;
    },
    trustStore(type) {
      const file = newPath(type);
      keytool('-importcert', '-file', ca.certFile, '-keystore', file, '-storetype', type, '-storepass', password);
      return file;
    },
    remove: () => rmSync(folder, { recursive: true }),
  };
}
