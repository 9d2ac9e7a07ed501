import { readEngineProperties, type EngineConfig } from '@headrace/config';
import { ConfigurationError, TlsContext, type Problem } from '@headrace/sdk';
import { KeyStoreError, readStores } from '@headrace/sdk/key-stores';
import { Encryptor, Kerberos } from '@headrace/sdk/security';
import { encryptorFor } from './encryptor.ts';
import type { LoadOptions } from './options.ts';

/** All that a flow is loaded with, apart from the flow. */
export interface Host {
  /** The caller's, with the engine file's settings filled in. */
  readonly options: LoadOptions;
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly engine: EngineConfig;
  /** The engine's key and trust stores, if it has any. */
  readonly tls?: TlsContext['options'];
  /** What loading has found wrong so far. Loading goes on as far as it can, so that all is reported at once. */
  readonly problems: Problem[];
}

const NO_ENGINE_FILE: EngineConfig = { readOnlyExtensionsDirectories: [], extensionClients: [] };

export function openHost(options: LoadOptions): Host {
  const { config: engine, problems } = options.engineConfig
    ? readEngineProperties(options.engineConfig)
    : { config: NO_ENGINE_FILE, problems: [] };
  const tls = openStores(engine, problems);
  const { sensitivePropertiesKey, krb5File = '/etc/krb5.conf' } = engine;
  const facilities = [...(options.facilities ?? [])];
  facilities.push([Kerberos, { krb5File }]);
  if (tls) facilities.push([TlsContext, { options: tls }]);
  if (sensitivePropertiesKey) facilities.push([Encryptor, encryptorFor(sensitivePropertiesKey)]);
  return {
    engine,
    tls,
    problems,
    environment: options.environment ?? process.env,
    options: {
      ...options,
      facilities,
      workDirectory: options.workDirectory ?? engine.workingDirectory,
      contentDirectory: options.contentDirectory ?? engine.contentDirectory,
      statusInterval: options.statusInterval ?? engine.statusInterval,
      serviceStartTimeout: options.serviceStartTimeout ?? engine.enableTimeout,
      processorStartTimeout: options.processorStartTimeout ?? engine.startTimeout,
    },
  };
}

function openStores(engine: EngineConfig, problems: Problem[]): TlsContext['options'] | undefined {
  let tls: TlsContext['options'] | undefined;
  for (const role of ['keyStore', 'trustStore'] as const) {
    const store = engine[role];
    try {
      if (store) tls = { ...tls, ...readStores({ [role]: store }) };
    } catch (error) {
      if (!(error instanceof KeyStoreError)) throw error;
      problems.push({ ...store?.place, severity: 'error', code: 'invalid-configuration', message: error.message });
      // Loading goes on, and must not fall back on the public authorities.
      if (role === 'trustStore') throw new ConfigurationError(problems);
    }
  }
  return tls;
}
