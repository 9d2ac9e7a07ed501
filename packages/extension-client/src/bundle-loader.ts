import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { entryFor, type ComponentDefinition, type ComponentEntry } from '@headrace/sdk';
import { formatCoordinates, parseCoordinates, type Coordinates } from './coordinates.ts';
import { ExtensionError } from './errors.ts';
import { BUNDLE_MAIN, SDK_VERSION, type BundleManifest } from './manifest.ts';
import type { InstalledBundle } from './store.ts';

/** The running copies of the packages that components are written against, by the name under which they are imported. */
export type SharedModules = Readonly<Record<string, () => Promise<object>>>;

export interface BundleExports {
  readonly components?: readonly (ComponentDefinition | ComponentEntry)[];
}

export const entriesOf = ({ components = [] }: BundleExports): ComponentEntry[] =>
  components.map((component) => ('load' in component ? component : entryFor(component)));

/** A bundle, with the bundles that it depends on, by the name under which it imports each. */
export interface LinkedBundle extends Pick<InstalledBundle, 'folder' | 'manifest'> {
  readonly dependencies: ReadonlyMap<string, LinkedBundle>;
}

function checkSdk(manifest: BundleManifest, shared: SharedModules): void {
  const satisfies = createRequire(import.meta.url)('semver/functions/satisfies') as typeof import('semver').satisfies;
  const missing = manifest.imports.find((name) => !Object.hasOwn(shared, name));
  if (!missing && satisfies(SDK_VERSION, manifest.sdk, { includePrerelease: true })) return;
  throw new ExtensionError(
    `${formatCoordinates(manifest)} needs ${missing ?? `the SDK ${manifest.sdk}`}, which Headrace ${SDK_VERSION} does not have.`,
  );
}

/**
 * Runs the code of bundles. Each gets a `require` of its own that answers with the host's SDK, so that there is one
 * `FlowFile` class and one list of secrets, wherever the bundle lies and however the host was built.
 */
export class BundleLoader {
  readonly #shared: SharedModules;
  readonly #obtain: (wanted: Coordinates) => Promise<InstalledBundle | undefined>;
  readonly #running = new Map<string, Promise<BundleExports>>();

  constructor(shared: SharedModules, obtain: (wanted: Coordinates) => Promise<InstalledBundle | undefined>) {
    this.#shared = shared;
    this.#obtain = obtain;
  }

  /** Obtains all that a bundle depends on, side by side. It runs no code. */
  async link(bundle: Omit<LinkedBundle, 'dependencies'>, dependents: readonly string[] = []): Promise<LinkedBundle> {
    const name = formatCoordinates(bundle.manifest);
    const path = [...dependents, name];
    if (dependents.includes(name)) throw new ExtensionError(`Bundles depend on each other: ${path.join(' needs ')}.`);
    checkSdk(bundle.manifest, this.#shared);
    const dependencies = Object.entries(bundle.manifest.bundles).map(async ([alias, coordinates]) => {
      const dependency = await this.#obtain(parseCoordinates(coordinates)).catch((cause: unknown) => {
        throw new ExtensionError(`${name} needs another bundle`, { cause });
      });
      if (!dependency) throw new ExtensionError(`${name} needs the bundle ${coordinates}, which is not installed.`);
      return [alias, await this.link(dependency, path)] as const;
    });
    // A failure waits for the other downloads, so that none is cut off half written.
    await Promise.allSettled(dependencies);
    return { ...bundle, dependencies: new Map(await Promise.all(dependencies)) };
  }

  /** Runs each bundle once. */
  run(bundle: LinkedBundle): Promise<BundleExports> {
    const running = this.#running.get(bundle.folder) ?? this.#evaluate(bundle);
    this.#running.set(bundle.folder, running);
    return running;
  }

  async #evaluate({ folder, manifest, dependencies }: LinkedBundle): Promise<BundleExports> {
    const provided = new Map<string, object>();
    for (const name of manifest.imports) provided.set(name, await this.#shared[name]!());
    for (const [name, dependency] of dependencies) provided.set(name, await this.run(dependency));

    const filename = join(folder, BUNDLE_MAIN);
    const ownRequire = createRequire(filename);
    const require = Object.assign((name: string): unknown => provided.get(name) ?? ownRequire(name), ownRequire);
    const module = { exports: {} };
    const scope = { module, exports: module.exports, require, __filename: filename, __dirname: dirname(filename) };
    try {
      compileFunction(readFileSync(filename, 'utf8'), Object.keys(scope), { filename })(...Object.values(scope));
    } catch (cause) {
      throw new ExtensionError(`The bundle ${formatCoordinates(manifest)} failed to load`, { cause });
    }
    return module.exports;
  }
}
