import { parseDuration, type Place, type Problem, type Secret } from '@headrace/sdk';
import { readProperties } from './java-properties.ts';
import { parseBoolean, parseHttpUrl, Settings } from './settings.ts';

/** Paths are as written, and times are in milliseconds. */
export interface EngineConfig {
  readonly narDirectory?: string;
  readonly workingDirectory?: string;
  /** Where downloads go: the NAR directory unless set. */
  readonly extensionsDirectory?: string;
  readonly readOnlyExtensionsDirectories: readonly string[];
  readonly contentDirectory?: string;
  /** Absent when the status log is turned off. */
  readonly statusInterval?: number;
  readonly enableTimeout?: number;
  readonly startTimeout?: number;
  readonly keyStore?: KeyStoreConfig;
  readonly trustStore?: KeyStoreConfig;
  readonly sensitivePropertiesKey?: Secret;
  readonly krb5File?: string;
  /** In the order of the file. */
  readonly extensionClients: readonly ExtensionClientConfig[];
}

export interface KeyStoreConfig {
  readonly file: string;
  /** In upper case, such as `JKS` or `PKCS12`. */
  readonly type?: string;
  readonly password?: Secret;
  /** The store's password unless set. A trust store has none. */
  readonly keyPassword?: Secret;
  readonly place: Place;
}

export interface ExtensionClientConfig {
  readonly id: string;
  readonly type: 'nexus';
  readonly baseUrl: string;
  readonly timeout: number;
  readonly useSslContext: boolean;
  readonly username?: string;
  readonly password?: Secret;
  readonly token?: Secret;
  readonly place: Place;
}

const PATH_KEYS = /\.directory(\.|$)|\.(keystore|truststore|file)$/;
const DEFAULT_STATUS_INTERVAL = 60_000;
const DEFAULT_CLIENT_TIMEOUT = 30_000;

/** Reads NiFi Stateless's engine file. Throws a `ConfigurationError` only if the file cannot be read. */
export function readEngineProperties(file: string): { config: EngineConfig; problems: Problem[] } {
  const settings = new Settings(file, readProperties(file, { paths: PATH_KEYS }));
  settings.checkKeys('engine');
  const narDirectory = settings.text('nar.directory');
  const keyStore = readStore(settings, 'security.keystore');
  const config: EngineConfig = {
    narDirectory,
    workingDirectory: settings.text('working.directory'),
    extensionsDirectory: settings.text('extensions.directory') ?? narDirectory,
    readOnlyExtensionsDirectories: settings
      .under('readonly.extensions.directory.')
      .map(({ value }) => value.trim())
      .filter(Boolean),
    contentDirectory: settings.text('content.repository.directory'),
    statusInterval: settings.entry('status.task.interval')
      ? settings.parsed('status.task.interval', parseStatusInterval)
      : DEFAULT_STATUS_INTERVAL,
    enableTimeout: settings.parsed('component.enableTimeout', parseDuration),
    startTimeout: settings.parsed('processor.startTimeout', parseDuration),
    keyStore: keyStore && { ...keyStore, keyPassword: settings.secret('security.keyPasswd') ?? keyStore.password },
    trustStore: readStore(settings, 'security.truststore'),
    sensitivePropertiesKey: settings.secret('sensitive.props.key'),
    krb5File: settings.text('kerberos.krb5.file'),
    extensionClients: settings
      .sections('extension.client.')
      .flatMap(({ id, place }) => readClient(settings, id, place)),
  };
  return { config, problems: settings.problems };
}

function parseStatusInterval(text: string): number {
  const interval = parseDuration(text);
  if (interval < 1000) throw new Error('expected at least "1 sec", or nothing to turn the status log off');
  return interval;
}

function readStore(settings: Settings, key: string): KeyStoreConfig | undefined {
  const file = settings.text(key);
  if (file === undefined) return undefined;
  return {
    file,
    type: settings.parsed(`${key}Type`, (type) => type.toUpperCase()),
    password: settings.secret(`${key}Passwd`),
    place: settings.place(key),
  };
}

function parseClientType(text: string): 'nexus' {
  if (text.toLowerCase() !== 'nexus') throw new Error('expected "nexus"');
  return 'nexus';
}

function readClient(settings: Settings, id: string, place: Place): ExtensionClientConfig[] {
  const key = `extension.client.${id}`;
  settings.require([`${key}.type`, `${key}.baseUrl`], place, 'an extension client needs a type (nexus) and a URL');
  const type = settings.parsed(`${key}.type`, parseClientType);
  const baseUrl = settings.parsed(`${key}.baseUrl`, parseHttpUrl);
  const timeout = settings.parsed(`${key}.timeout`, parseDuration) ?? DEFAULT_CLIENT_TIMEOUT;
  const useSslContext = settings.parsed(`${key}.useSslContext`, parseBoolean) ?? false;
  const credentials = {
    username: settings.text(`${key}.username`),
    password: settings.secret(`${key}.password`),
    token: settings.secret(`${key}.token`),
  };
  return type && baseUrl ? [{ id, type, baseUrl, timeout, useSslContext, ...credentials, place }] : [];
}
