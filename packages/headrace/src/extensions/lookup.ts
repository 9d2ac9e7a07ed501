import { catalogOf, createLogger, entriesNamed } from '@headrace/engine';
import {
  BundleLoader,
  entriesOf,
  ExtensionError,
  ExtensionStore,
  formatCoordinates,
  isExact,
  type Coordinates,
  type InstalledBundle,
} from '@headrace/extension-client';
import type { Component } from '@headrace/flow';
import {
  HeadraceError,
  type ComponentDefinition,
  type ComponentEntry,
  type ComponentKind,
  type Extensions,
} from '@headrace/sdk';
import { extensionsFor, isThirdParty, workPath, writableDirectoryOf } from '../catalog.ts';
import { finders } from '../finders.generated.ts';
import type { Host } from '../host.ts';
import type { PrepareOptions } from '../load.ts';
import { sharedModules } from '../shared-modules.generated.ts';
import { settingsOf } from './clients.ts';

type Wanted = Pick<Component, 'type' | 'bundle'>;

const nameOf = ({ manifest }: InstalledBundle): string => formatCoordinates(manifest);
const unknownType = (message: string): HeadraceError => new HeadraceError('unknown-type', message);

/** Finds the components of one flow that are not built in. */
export class BundleLookup {
  readonly store: ExtensionStore;
  readonly #host: Host;
  readonly #extensions: Extensions;
  readonly #loader: BundleLoader;
  /** The bundles that the flow names, with all that they depend on in place. */
  readonly #named = new Map<string, Promise<InstalledBundle | undefined>>();
  readonly #found = new Map<string, Promise<readonly ComponentEntry[]>>();

  constructor(host: Host) {
    const { withoutSecrets, downloads = !withoutSecrets } = host.options as PrepareOptions;
    this.#host = host;
    this.#extensions = extensionsFor(host);
    this.store = new ExtensionStore({
      directories: this.#extensions.directories,
      writableDirectory: writableDirectoryOf(host),
      expansionDirectory: workPath(host, 'bundles'),
      clients: downloads ? host.engine.extensionClients.map((client) => settingsOf(client, host)) : [],
      log: createLogger(host.options.log),
      warn: (message) => this.#warn(message),
    });
    this.#loader = new BundleLoader(sharedModules, (wanted) => this.store.obtain(wanted));
  }

  async load(kind: ComponentKind, wanted: Wanted, builtIn: readonly ComponentEntry[]): Promise<ComponentDefinition> {
    const { type, bundle } = wanted;
    if (bundle && isThirdParty(bundle)) return this.#loadNamed(kind, type, bundle, builtIn);

    const found = await this.#foundTypes();
    const [holder] = entriesNamed(found, kind, type).length > 0 ? [] : await this.#onlyHolder(kind, type);
    if (holder) return this.#loadFrom(holder, kind, type);
    const known = [...(await this.available()), ...builtIn];
    if (entriesNamed(known, kind, type).length === 0 && bundle?.artifact.endsWith('-nar')) {
      throw unknownType(
        `There is no ${kind.replace('-', ' ')} of type ${type}. It is in the Java NAR ${formatCoordinates(bundle)}, and Headrace cannot run Java. \`headrace components\` lists the types.`,
      );
    }
    return catalogOf(known).load(kind, wanted);
  }

  /** All that the extension directories hold. */
  async available(): Promise<ComponentEntry[]> {
    const installed = await this.store.installed();
    return [...(await this.#foundTypes()), ...installed.flatMap((bundle) => this.#entriesIn(bundle))];
  }

  async #loadNamed(
    kind: ComponentKind,
    type: string,
    wanted: Coordinates,
    builtIn: readonly ComponentEntry[],
  ): Promise<ComponentDefinition> {
    const name = formatCoordinates(wanted);
    const isBuiltIn = entriesNamed(builtIn, kind, type).length > 0;
    const bundle = await this.#obtain(wanted).catch((cause: unknown) => {
      // A vendor's build of one of NiFi's own NARs.
      if (isBuiltIn && wanted.artifact.endsWith('-nar')) return undefined;
      throw new ExtensionError(`The type ${type} cannot be had`, { cause });
    });
    if (bundle) return this.#loadFrom(bundle, kind, type);

    if (this.store.isOffline && this.#host.engine.extensionClients.length > 0 && !isBuiltIn) {
      throw new ExtensionError(
        `${type} is in the bundle ${name}, which is not installed yet. A run downloads it; so does \`headrace bundle install\`.`,
      );
    }
    // A range has already said which versions will do.
    const [standIn] = isExact(wanted.version) ? await this.#onlyHolder(kind, type) : [];
    if (standIn || isBuiltIn) {
      this.#warn(
        `The bundle ${name} is not installed, so ${standIn ? nameOf(standIn) : 'the stock bundles'} will stand in.`,
      );
      return standIn ? this.#loadFrom(standIn, kind, type) : catalogOf(builtIn).load(kind, { type });
    }
    const nar = this.store.narFor(wanted);
    throw unknownType(
      nar || wanted.artifact.endsWith('-nar')
        ? `${type} is in the Java NAR ${nar ?? name}, and Headrace cannot run Java. Install a Headrace bundle that has this type.`
        : `${type} is in the bundle ${name}, which is not in ${this.#extensions.directories.join(' or ')}. Put it there, or configure an extension client. A Java NAR will not do.`,
    );
  }

  #obtain(wanted: Coordinates): Promise<InstalledBundle | undefined> {
    const name = formatCoordinates(wanted);
    const obtaining =
      this.#named.get(name) ??
      this.store.obtain(wanted).then((bundle) => bundle && this.#loader.link(bundle).then(() => bundle));
    this.#named.set(name, obtaining);
    return obtaining;
  }

  async #foundTypes(): Promise<ComponentEntry[]> {
    for (const [bundle, load] of Object.entries(finders)) {
      if (!this.#found.has(bundle))
        this.#found.set(
          bundle,
          load().then(({ default: find }) => find(this.#extensions)),
        );
    }
    return (await Promise.all(this.#found.values())).flat();
  }

  /** No bundle or one. Where several hold the type, those that the flow names elsewhere count first. */
  async #onlyHolder(kind: ComponentKind, type: string): Promise<InstalledBundle[]> {
    // The first run, which downloads, must choose as the later ones will.
    const results = await Promise.allSettled(this.#named.values());
    const named = results.flatMap((result) =>
      result.status === 'fulfilled' && result.value ? nameOf(result.value) : [],
    );
    const all = (await this.store.installed()).filter(
      (each) => entriesNamed(this.#entriesIn(each), kind, type).length > 0,
    );
    const preferred = all.filter((bundle) => named.includes(nameOf(bundle)));
    const holders = preferred.length > 0 ? preferred : all;
    if (holders.length < 2) return holders;
    throw unknownType(`"${type}" is in ${holders.map(nameOf).join(' and in ')}. Name one of them as its bundle.`);
  }

  /** From its manifest: the bundle's code runs only when one of them is loaded. */
  #entriesIn(bundle: InstalledBundle): ComponentEntry[] {
    return bundle.manifest.components.map((entry) => ({
      ...entry,
      load: async () => {
        const exported = entriesOf(await this.#loader.run(await this.#loader.link(bundle)));
        return catalogOf(exported).load(entry.kind, entry);
      },
    }));
  }

  #loadFrom(bundle: InstalledBundle, kind: ComponentKind, type: string): Promise<ComponentDefinition> {
    const entries = this.#entriesIn(bundle);
    if (entriesNamed(entries, kind, type).length > 0) return catalogOf(entries).load(kind, { type });
    const types = entries.map((entry) => entry.type).join(', ') || 'no types';
    throw unknownType(
      `The bundle ${nameOf(bundle)} has no ${kind.replace('-', ' ')} of type ${type}. It has ${types}.`,
    );
  }

  #warn(message: string): void {
    const { problems } = this.#host;
    if (!problems.some((problem) => problem.message === message))
      problems.push({ severity: 'warning', code: 'hazard', message });
  }
}
