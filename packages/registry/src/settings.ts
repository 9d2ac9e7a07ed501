import type { Secret, TlsContext } from '@headrace/sdk';
import type { Alias } from './aliases/aliases.ts';
import type { StoreLocation } from './store/store.ts';

/** Rewrites the identities of certificates and proxied users. The first whose pattern matches the whole applies. */
export interface IdentityMapping {
  readonly pattern: RegExp;
  /** May hold `$1`, `$2` and so on. */
  readonly value: string;
  readonly transform: 'NONE' | 'LOWER' | 'UPPER';
}

export interface Settings {
  /** An address other than loopback needs authentication, and also `tls` or `allowPlainHttp`. */
  readonly host: string;
  readonly port: number;
  /** A folder for SQLite, or a PostgreSQL URL. */
  readonly store: StoreLocation;
  readonly aliases: readonly Alias[];
  /** With `ca`, clients may identify themselves by certificates that it signed. */
  readonly tls?: TlsContext['options'] | undefined;
  readonly requireClientCertificate: boolean;
  /** For a server behind a proxy that ends TLS. */
  readonly allowPlainHttp: boolean;
  /** Turns authentication on. This user is given every right at each start. */
  readonly admin?:
    | { readonly identity: string; readonly password?: Secret | undefined; readonly token?: Secret | undefined }
    | undefined;
  readonly identityMappings: readonly IdentityMapping[];
  /** Whether a change must name the revision that it is based on. */
  readonly revisions: boolean;
  /** In bytes, of a JSON request. */
  readonly maxBodySize: number;
  /** In bytes, of a file in the bundle repository. */
  readonly maxBundleSize: number;
  /** Hears of refused access and of internal errors. Changes are in the audit log. */
  readonly log: (level: 'warn' | 'error', message: string) => void;
}

export const defaultSettings: Settings = {
  host: '127.0.0.1',
  port: 18_080,
  store: { folder: '.headrace/registry' },
  aliases: [],
  requireClientCertificate: false,
  allowPlainHttp: false,
  identityMappings: [],
  revisions: false,
  maxBodySize: 64 * 2 ** 20,
  maxBundleSize: 2 ** 30,
  log: (level, message) => console.error(JSON.stringify({ time: new Date(), level, message })),
};
