import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { parseBoolean, readProperties, type PropertyEntries } from '@headrace/config';
import { ConfigurationError, describeError, isError, type Problem, Secret } from '@headrace/sdk';
import { readKeyStore, readTrustStore, type StoreSource } from '@headrace/sdk/key-stores';
import { readAliases } from './aliases/alias-file.ts';
import type { IdentityMapping, Settings } from './settings.ts';

const PREFIX = 'nifi.registry.';
const MAPPING = 'security.identity.mapping.';
/** Ways of logging in that we lack. Carrying on without them would not be what the file asks for. */
const UNSUPPORTED = /^(security\.identity\.provider|security\.user\.oidc\.discovery\.url|kerberos\.spnego\.principal)$/;

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new Error('expected a port from 0 to 65535');
  return Number(text);
}

function parseTransform(text: string): IdentityMapping['transform'] {
  if (text !== 'NONE' && text !== 'LOWER' && text !== 'UPPER') throw new Error('expected NONE, LOWER or UPPER');
  return text;
}

/** The file's keys, without their prefix. It remembers which were read, and what was wrong with them. */
class Keys {
  readonly problems: Problem[] = [];
  readonly unread: Set<string>;
  readonly #file: string;
  readonly #entries: PropertyEntries;

  constructor(file: string) {
    this.#file = file;
    this.#entries = readProperties(file, { paths: /\.(file|keystore|truststore)$/ });
    const set = [...this.#entries.values()].filter(({ value }) => value.trim() !== '');
    this.unread = new Set(set.map(({ key }) => key.replace(PREFIX, '')));
  }

  text(key: string): string | undefined {
    this.unread.delete(key);
    return this.#entries.get(PREFIX + key)?.value.trim() || undefined;
  }

  parsed<T>(key: string, parse: (text: string) => T): T | undefined {
    const text = this.text(key);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      this.report(key, `${PREFIX}${key} is "${text}": ${describeError(error)}.`);
      return undefined;
    }
  }

  /** NiFi Registry's paths start at its home, the folder that holds `conf`. */
  path(relative: string): string {
    const folder = dirname(resolve(this.#file));
    const candidates = [resolve(folder, basename(folder) === 'conf' ? '..' : '.', relative), resolve(relative)];
    return candidates.find((path) => existsSync(path)) ?? candidates[0]!;
  }

  report(key: string, message: string, severity: Problem['severity'] = 'error'): void {
    const place = this.#entries.get(PREFIX + key)?.place ?? { file: this.#file };
    this.problems.push({ ...place, severity, code: 'invalid-configuration', message });
  }
}

function readTls(keys: Keys): Settings['tls'] {
  const open = <T>(store: string, read: (source: StoreSource) => T, keyPassword?: string): T | undefined => {
    keys.text(`security.${store}Type`);
    const password = keys.text(`security.${store}Passwd`);
    return keys.parsed(`security.${store}`, (path) => read({ file: keys.path(path), password, keyPassword }));
  };
  if (!keys.text('security.keystore')) keys.report('web.https.port', `HTTPS needs ${PREFIX}security.keystore.`);
  return { ...open('keystore', readKeyStore, keys.text('security.keyPasswd')), ...open('truststore', readTrustStore) };
}

function readListener(keys: Keys): Partial<Settings> {
  const httpsPort = keys.parsed('web.https.port', parsePort);
  if (httpsPort === undefined)
    return { host: keys.text('web.http.host'), port: keys.parsed('web.http.port', parsePort) };
  return {
    host: keys.text('web.https.host'),
    port: httpsPort,
    tls: readTls(keys),
    requireClientCertificate: keys.parsed('security.needClientAuth', parseBoolean) ?? true,
  };
}

function readStore(keys: Keys): Settings['store'] | undefined {
  return keys.parsed('db.url', (jdbc) => {
    if (jdbc.startsWith('jdbc:h2:')) {
      keys.report(
        'db.url',
        'H2 is not read: SQLite takes its place. Copy the flows with `headrace registry import`.',
        'warning',
      );
      return undefined;
    }
    if (!jdbc.startsWith('jdbc:postgresql://'))
      throw new Error('only PostgreSQL is supported; remove it to use SQLite');
    const url = new URL(jdbc.slice('jdbc:'.length));
    const [user, password] = [keys.text('db.username'), keys.text('db.password')];
    if (user) url.username = encodeURIComponent(user);
    if (password) url.password = encodeURIComponent(new Secret(password).reveal());
    return { url: url.href };
  });
}

const readMappings = (keys: Keys): IdentityMapping[] =>
  [...keys.unread]
    .filter((key) => key.startsWith(`${MAPPING}pattern.`))
    .sort()
    .flatMap((key) => {
      const sibling = (part: string): string => key.replace('.pattern.', `.${part}.`);
      const pattern = keys.parsed(key, (text) => new RegExp(`^(?:${text})$`, 'u'));
      const value = keys.text(sibling('value'));
      if (!value) keys.report(key, `Set ${PREFIX}${sibling('value')} too.`);
      const transform = keys.parsed(sibling('transform'), parseTransform) ?? 'NONE';
      return pattern && value ? [{ pattern, value, transform }] : [];
    });

function readAliasFile(keys: Keys): Settings['aliases'] | undefined {
  const key = 'registry.alias.configuration.file';
  const named = keys.text(key);
  const file = keys.path(named ?? 'conf/registry-aliases.xml');
  // One that is named must exist, or URLs would reach the store unnoticed.
  return named || existsSync(file) ? readAliases(file) : undefined;
}

/** Reads `nifi-registry.properties`. What it does not set is undefined. Throws with every error in it. */
export function readRegistryProperties(file: string): { settings: Partial<Settings>; warnings: Problem[] } {
  const keys = new Keys(file);
  const settings = {
    ...readListener(keys),
    store: readStore(keys),
    aliases: readAliasFile(keys),
    identityMappings: readMappings(keys),
    revisions: keys.parsed('revisions.enabled', parseBoolean),
  };
  for (const key of keys.unread) {
    if (UNSUPPORTED.test(key))
      keys.report(key, `${PREFIX}${key} is not supported. Use passwords, tokens or client certificates.`);
  }
  if (keys.problems.some(isError)) throw new ConfigurationError(keys.problems.filter(isError));
  if (keys.unread.size > 0)
    keys.report('', `These keys have no effect here: ${[...keys.unread].join(', ')}.`, 'warning');
  return { settings, warnings: keys.problems };
}
