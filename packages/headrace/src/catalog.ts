import { resolve } from 'node:path';
import { catalogOf, DEFAULT_WORK_DIRECTORY, entriesNamed, type Catalog, type RunOptions } from '@headrace/engine';
import type { BundleCoordinates } from '@headrace/flow';
import { entryFor, Extensions, type ComponentEntry } from '@headrace/sdk';
import type { BundleLookup } from './extensions/lookup.ts';
import { finders } from './finders.generated.ts';
import type { Host } from './host.ts';
import { stockBundles } from './stock.generated.ts';

export const stockComponents: readonly ComponentEntry[] = Object.values(stockBundles).flat();

export interface ExtensionOptions {
  /** Directories that hold bundles, searched ahead of the engine file's. Nothing is written to them. */
  readonly extensionDirectories?: readonly string[];
  /** Whether the engine file's extension clients may be asked. They are unless the flow is only being validated. */
  readonly downloads?: boolean;
}

/** The stock bundles answer for these groups. NiFi writes `default` where a component has no bundle. */
const STOCK_GROUPS = ['org.apache.nifi', 'default'];

export const isThirdParty = ({ group }: BundleCoordinates): boolean => !STOCK_GROUPS.includes(group);

export const workPath = ({ options }: Host, name: string): string =>
  resolve(options.workDirectory ?? DEFAULT_WORK_DIRECTORY, name);

export const writableDirectoryOf = (host: Host): string =>
  resolve(host.engine.extensionsDirectory ?? workPath(host, 'extensions'));

const lookups = new WeakMap<Host, Promise<BundleLookup>>();

/** A flow of stock components never gets here, and so reads no directory. */
export function lookupFor(host: Host): Promise<BundleLookup> {
  const lookup =
    lookups.get(host) ?? import('./extensions/lookup.ts').then(({ BundleLookup }) => new BundleLookup(host));
  lookups.set(host, lookup);
  return lookup;
}

export function extensionsFor(host: Host): Extensions {
  const { narDirectory = [], readOnlyExtensionsDirectories } = host.engine;
  const { extensionDirectories = [] } = host.options;
  const directories = [extensionDirectories, narDirectory, writableDirectoryOf(host), readOnlyExtensionsDirectories];
  return {
    directories: [...new Set(directories.flat().map((directory) => resolve(directory)))],
    fetchJar: async (coordinates) => (await lookupFor(host)).store.fetchJar(coordinates),
  };
}

export const facilitiesFor = (host: Host): RunOptions['facilities'] => [
  ...(host.options.facilities ?? []),
  [Extensions, extensionsFor(host)],
];

export function catalogFor(host: Host): Catalog {
  const own = (host.options.components ?? []).map(entryFor);
  const builtIn = [...own, ...stockComponents];
  return {
    async load(kind, component) {
      const { type, bundle } = component;
      const namesExtension = bundle && (isThirdParty(bundle) || `${bundle.group}:${bundle.artifact}` in finders);
      const isBuiltIn = entriesNamed(namesExtension ? own : builtIn, kind, type).length > 0;
      return isBuiltIn
        ? catalogOf(builtIn).load(kind, component)
        : (await lookupFor(host)).load(kind, component, builtIn);
    },
  };
}
