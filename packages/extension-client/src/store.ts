import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describeError, errorCode, type Logger } from '@headrace/sdk';
import { checkCoordinates, fileNameOf, formatCoordinates, parseCoordinates, type Coordinates } from './coordinates.ts';
import type { Repository, RepositorySettings } from './maven/index.ts';
import { ExtensionError } from './errors.ts';
import { parseManifest, type BundleManifest } from './manifest.ts';
import { bestVersion, isExact } from './versions.ts';

export interface StoreOptions {
  /** In the order of search. */
  readonly directories: readonly string[];
  /** Where downloads go. */
  readonly writableDirectory: string;
  readonly expansionDirectory: string;
  /** In the order of asking. With none, the store is offline. */
  readonly clients: readonly RepositorySettings[];
  readonly log: Logger;
  warn(message: string): void;
}

export interface InstalledBundle {
  readonly archive: string;
  /** The archive, expanded. */
  readonly folder: string;
  readonly manifest: BundleManifest;
}

function remembered<T>(results: Map<string, T>, key: string, compute: () => T): T {
  if (!results.has(key)) results.set(key, compute());
  return results.get(key)!;
}

function filesIn(directory: string): string[] {
  try {
    const names = readdirSync(directory).filter((name) => !name.startsWith('.'));
    return names.sort().map((name) => join(directory, name));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw new ExtensionError(`Cannot read the extension directory ${directory}`, { cause: error });
  }
}

/** The archives and jars in the extension directories, and those that the clients can add to them. */
export class ExtensionStore {
  readonly #options: StoreOptions;
  readonly #opened = new Map<string, Promise<InstalledBundle | undefined>>();
  readonly #downloads = new Map<string, Promise<string>>();
  #files: string[] | undefined;
  #repositories: Repository[] | undefined;

  constructor(options: StoreOptions) {
    this.#options = options;
  }

  get isOffline(): boolean {
    return this.#options.clients.length === 0;
  }

  /** Of two archives with the same coordinates, the first. */
  async installed(): Promise<InstalledBundle[]> {
    const bundles = new Map<string, InstalledBundle>();
    for (const bundle of await this.#openAll(this.#listed().filter((file) => file.endsWith('.tgz'))))
      remembered(bundles, formatCoordinates(bundle.manifest), () => bundle);
    return [...bundles.values()];
  }

  /** The highest installed version that fits, or else a download. Undefined only if the store is offline. */
  async obtain(wanted: Coordinates): Promise<InstalledBundle | undefined> {
    checkCoordinates(wanted);
    const bestOf = (bundles: InstalledBundle[]): InstalledBundle | undefined => {
      const same = bundles.filter(
        ({ manifest }) => manifest.group === wanted.group && manifest.artifact === wanted.artifact,
      );
      const version = bestVersion(
        same.map(({ manifest }) => manifest.version),
        wanted.version,
      );
      return same.find(({ manifest }) => manifest.version === version);
    };
    // An archive with its usual name is found without opening the others.
    const bundle = bestOf(await this.#openAll(this.#named(wanted, 'tgz'))) ?? bestOf(await this.installed());
    return bundle || this.isOffline ? bundle : this.#open(await this.#download(wanted, 'tgz'));
  }

  /** The Java NAR with these coordinates, if a directory holds it. */
  narFor(coordinates: Coordinates): string | undefined {
    return this.#named(coordinates, 'nar')[0];
  }

  async fetchJar(text: string): Promise<string> {
    const coordinates = parseCoordinates(text);
    if (!isExact(coordinates.version)) throw new ExtensionError(`The jar ${text} needs an exact version.`);
    const [file] = this.#named(coordinates, 'jar');
    if (file) return file;
    if (!this.isOffline) return this.#download(coordinates, 'jar');
    throw new ExtensionError(
      `The jar ${text} is not installed. Put ${fileNameOf(coordinates, 'jar')} in ${this.#options.directories.join(' or ')}, or configure an extension client.`,
    );
  }

  #listed(): string[] {
    return (this.#files ??= this.#options.directories.flatMap(filesIn));
  }

  #named(coordinates: Coordinates, extension: string): string[] {
    const name = fileNameOf(coordinates, extension);
    return this.#listed().filter((file) => [name, `${coordinates.group}.${name}`].includes(basename(file)));
  }

  /** One bad archive does not stop the flows that do without it. */
  async #openAll(archives: readonly string[]): Promise<InstalledBundle[]> {
    const skip = (archive: string, error: unknown): undefined =>
      void this.#options.warn(`${archive} is skipped: ${describeError(error)}.`);
    const bundles: (InstalledBundle | undefined)[] = [];
    for (const archive of archives) {
      bundles.push(
        await remembered(this.#opened, archive, () =>
          this.#open(archive).catch((error: unknown) => skip(archive, error)),
        ),
      );
    }
    return bundles.filter((bundle) => bundle !== undefined);
  }

  async #open(archive: string): Promise<InstalledBundle> {
    const { ino, size, ctimeMs } = statSync(archive);
    const identity = createHash('sha256').update(`${archive} ${ino} ${size} ${ctimeMs}`).digest('hex').slice(0, 16);
    const folder = join(this.#options.expansionDirectory, `${basename(archive, '.tgz')}-${identity}`);
    if (!existsSync(folder)) await (await import('./archive/index.ts')).expandArchive(archive, folder);
    return { archive, folder, manifest: parseManifest(readFileSync(join(folder, 'package.json'), 'utf8')) };
  }

  #download(wanted: Coordinates, extension: string): Promise<string> {
    return remembered(this.#downloads, `${formatCoordinates(wanted)}:${extension}`, async () => {
      const { clients, writableDirectory, log } = this.#options;
      const { download, Repository } = await import('./download.ts');
      this.#repositories ??= clients.map((client) => new Repository(client));
      const { file, coordinates, url } = await download(this.#repositories, wanted, extension, writableDirectory);
      log.info(`Downloaded ${formatCoordinates(coordinates)} from ${url} to ${file}.`);
      this.#listed().push(file);
      return file;
    });
  }
}
