import { readFileSync } from 'node:fs';
import type { SecureContextOptions, SecureVersion } from 'node:tls';
import { describeError, parseDuration, Secret, UnsupportedError } from '@headrace/sdk';
import { readStores, type StoreSource } from '@headrace/sdk/key-stores';
import { readCredentialsFile } from '@headrace/sdk/secret-stores';

const SERVICE_ACCOUNT_TOKEN = '/var/run/secrets/kubernetes.io/serviceaccount/token';
const TLS_VERSIONS: readonly SecureVersion[] = ['TLSv1.2', 'TLSv1.3'];

/** A token, or where and how to get one. */
export type Login = { readonly token: Secret } | { readonly mount: string; readonly body: object };

export interface VaultSettings {
  readonly uri: string;
  readonly namespace: string | undefined;
  readonly kvPath: string;
  readonly kvVersion: '1' | '2';
  readonly connectTimeout: number;
  readonly readTimeout: number;
  /** These two read secrets, so they wait until the provider starts. */
  tls(): SecureContextOptions;
  login(): Login;
}

class Keys {
  private readonly file: string;
  private readonly entries: Map<string, string>;

  constructor(file: string) {
    this.file = file;
    const own = readCredentialsFile(file);
    const second = own.get('vault.authentication.properties.file');
    this.entries = new Map([...own, ...(second ? readCredentialsFile(second) : [])]);
  }

  get(key: string): string | undefined {
    return this.entries.get(`vault.${key}`);
  }

  require(key: string, otherwise?: string): string {
    const value = this.get(key) ?? otherwise;
    if (!value) throw new Error(`${this.file} must set vault.${key}.`);
    return value;
  }

  parse<T>(key: string, parse: (text: string) => T, otherwise?: string): T {
    const text = this.require(key, otherwise);
    try {
      return parse(text);
    } catch (error) {
      throw new Error(`vault.${key} in ${this.file} cannot be "${text}": ${describeError(error)}.`, { cause: error });
    }
  }
}

const LOGINS: Readonly<Record<string, (keys: Keys) => Login>> = {
  TOKEN: (keys) => ({ token: new Secret(keys.require('token', process.env.VAULT_TOKEN)) }),
  APPROLE: (keys) => ({
    mount: keys.get('app-role.app-role-path') ?? 'approle',
    body: { role_id: keys.require('app-role.role-id'), secret_id: keys.get('app-role.secret-id') },
  }),
  KUBERNETES(keys) {
    const file = keys.get('kubernetes.service-account-token-file') ?? SERVICE_ACCOUNT_TOKEN;
    return {
      mount: keys.get('kubernetes.kubernetes-path') ?? 'kubernetes',
      body: { role: keys.require('kubernetes.role'), jwt: new Secret(readFileSync(file, 'utf8').trim()).reveal() },
    };
  },
  CERT: () => ({ mount: 'cert', body: {} }),
};

function tlsOf(keys: Keys): SecureContextOptions {
  const store = (name: string): StoreSource | undefined => {
    const file = keys.get(`ssl.${name}`)?.replace(/^file:(\/\/)?/, '');
    return file === undefined ? undefined : { file, password: keys.get(`ssl.${name}-password`) };
  };
  const versions = TLS_VERSIONS.filter((version) => keys.get('ssl.enabledProtocols')?.includes(version));
  return {
    ...readStores({ keyStore: store('key-store'), trustStore: store('trust-store') }),
    minVersion: versions[0],
    maxVersion: versions.at(-1),
  };
}

function parseUri(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw new Error('expected an http or https URL');
  return text.replace(/(\/v1)?\/*$/, '');
}

function parseVersion(text: string): '1' | '2' {
  if (text !== '1' && text !== '2') throw new Error('expected 1 or 2');
  return text;
}

/** Reads NiFi's `bootstrap-hashicorp-vault.conf`. */
export function readVaultSettings(file: string): VaultSettings {
  const keys = new Keys(file);
  const method = keys.require('authentication', 'TOKEN').toUpperCase();
  const login = LOGINS[method];
  if (!login)
    throw new UnsupportedError(
      `vault.authentication cannot be ${method}. Use one of ${Object.keys(LOGINS).join(', ')}.`,
    );
  if (keys.get('ssl.enabledCipherSuites'))
    throw new UnsupportedError(
      "vault.ssl.enabledCipherSuites cannot be set. Node's --tls-cipher-list limits the ciphers.",
    );
  return {
    uri: keys.parse('uri', parseUri),
    namespace: keys.get('namespace'),
    kvPath: keys.require('kv.path').replace(/^\/+|\/+$/g, ''),
    kvVersion: keys.parse('kv.version', parseVersion, '1'),
    connectTimeout: keys.parse('connection.timeout', parseDuration, '5 secs'),
    readTimeout: keys.parse('read.timeout', parseDuration, '15 secs'),
    tls: () => tlsOf(keys),
    login: () => login(keys),
  };
}
