import type { ExtensionStore } from '@headrace/extension-client';
import type { RepositorySettings } from '@headrace/extension-client/maven';
import { ConfigurationError, didYouMean, isError, type ComponentEntry, type Problem } from '@headrace/sdk';
import { lookupFor } from '../catalog.ts';
import { openHost, type Host } from '../host.ts';
import { validateFlow } from '../load.ts';
import type { FlowSource, LoadOptions } from '../options.ts';
import { settingsOf } from './clients.ts';

function checkedHost(options: LoadOptions): Host {
  const host = openHost(options);
  if (host.problems.some(isError)) throw new ConfigurationError(host.problems);
  return host;
}

/** Downloads the bundles that a flow needs, and returns the problems that remain with getting its components. */
export async function installBundles(source: FlowSource, options: LoadOptions = {}): Promise<Problem[]> {
  const relevant = ['unreadable-flow', 'invalid-configuration', 'unknown-type', 'missing-dependency'];
  return (await validateFlow(source, { ...options, downloads: true })).filter(({ code }) => relevant.includes(code));
}

/** The extension directories and clients, without a flow. */
export const openStore = async (options: LoadOptions): Promise<ExtensionStore> =>
  (await lookupFor(checkedHost(options))).store;

/** The components in the extension directories. Loading one runs its bundle's code. */
export const installedComponents = async (options: LoadOptions): Promise<ComponentEntry[]> =>
  (await lookupFor(checkedHost({ ...options, downloads: false }))).available();

/** How to reach the extension client that has this key in the engine file. */
export function extensionClient(key: string, options: LoadOptions): RepositorySettings {
  const host = checkedHost(options);
  const client = host.engine.extensionClients.find(({ id }) => id === key);
  if (client) return settingsOf(client, host);
  const hint = didYouMean(
    key,
    host.engine.extensionClients.map(({ id }) => id),
  );
  throw ConfigurationError.of(
    'unknown-name',
    `"${key}" is neither a URL nor an extension client of the engine file (-e).${hint}`,
  );
}
