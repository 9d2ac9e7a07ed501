import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { formatDataSize } from '@headrace/sdk';
import { MAX_ARCHIVE_SIZE } from '../archive/index.ts';
import { fileNameOf, formatCoordinates, isSafeName, type Coordinates } from '../coordinates.ts';
import { ExtensionError } from '../errors.ts';
import { isSnapshot } from '../versions.ts';
import { formatMetadata, formatPom, METADATA, parseMetadata, type Versioning } from './metadata.ts';
import { Transport, type RepositorySettings, type Response } from './transport.ts';

/** Strongest first. Maven itself writes only SHA-1 and MD5. */
const TRUSTED_CHECKSUMS = ['sha256', 'sha1'];
const MAX_TEXT_SIZE = 2 ** 24;

const artifactPath = ({ group, artifact }: Coordinates): string => `${group.replaceAll('.', '/')}/${artifact}`;
const versionPath = (coordinates: Coordinates): string => `${artifactPath(coordinates)}/${coordinates.version}`;
const digest = (algorithm: string, content: Buffer | string): string =>
  createHash(algorithm).update(content).digest('hex');

async function* limited({ body, headers }: Response, limit: number, path: string): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (Math.max(size, Number(headers['content-length'] ?? 0)) > limit)
      throw new ExtensionError(`${path} is larger than ${formatDataSize(limit)}`);
    yield chunk;
  }
}

/** A repository in Maven's layout. Its errors are clauses, for the caller to put in a sentence. */
export class Repository {
  readonly #transport: Transport;

  constructor(settings: RepositorySettings) {
    this.#transport = new Transport(settings);
  }

  get url(): string {
    return this.#transport.url;
  }

  async versions(coordinates: Coordinates): Promise<string[]> {
    const { versions } = await this.#metadata(artifactPath(coordinates));
    return (versions?.version ?? []).filter(isSafeName);
  }

  async has(coordinates: Coordinates, extension: string): Promise<boolean> {
    const path = await this.#pathOf(coordinates, extension);
    return (await this.#transport.send({ method: 'HEAD', path }, ({ body }) => body.dump().then(() => true))) ?? false;
  }

  /** Writes to `file`, which the caller removes if this throws. False if the repository lacks the artifact. */
  async download(coordinates: Coordinates, extension: string, file: string): Promise<boolean> {
    const path = await this.#pathOf(coordinates, extension);
    const actual = await this.#transport.send({ method: 'GET', path }, async (response) => {
      const hashes = TRUSTED_CHECKSUMS.map((algorithm) => createHash(algorithm));
      async function* hashed(): AsyncGenerator<Buffer> {
        for await (const chunk of limited(response, MAX_ARCHIVE_SIZE, path)) {
          for (const hash of hashes) hash.update(chunk);
          yield chunk;
        }
      }
      await pipeline(hashed, createWriteStream(file, { flush: true }));
      return hashes.map((hash) => hash.digest('hex'));
    });
    if (!actual) return false;
    const stated = await this.#checksum(path);
    if (!stated) throw new ExtensionError(`it has no .sha256 or .sha1 checksum for ${path}`);
    if (stated.value !== actual[TRUSTED_CHECKSUMS.indexOf(stated.algorithm)])
      throw new ExtensionError(`${path} does not match its ${stated.algorithm} checksum`);
    return true;
  }

  /** A release never changes. Publishing the same bytes again finishes what an interrupted attempt left. */
  async publish(coordinates: Coordinates, extension: string, content: Buffer): Promise<string> {
    const pathOf = (extension: string): string => `${versionPath(coordinates)}/${fileNameOf(coordinates, extension)}`;
    const mayReplace = isSnapshot(coordinates.version);
    const existing = mayReplace ? undefined : await this.#bytes(pathOf(extension), MAX_ARCHIVE_SIZE);
    if (existing && !existing.equals(content))
      throw new ExtensionError(`it holds ${formatCoordinates(coordinates)} with other content. Raise the version`);
    await this.#put(pathOf(extension), content, existing !== undefined);
    if (mayReplace || !(await this.#checksum(pathOf('pom'))))
      await this.#put(pathOf('pom'), formatPom(coordinates, extension));
    const versions = [...(await this.versions(coordinates)), coordinates.version];
    await this.#put(`${artifactPath(coordinates)}/${METADATA}`, formatMetadata(coordinates, versions));
    return this.url + pathOf(extension);
  }

  async #put(path: string, content: Buffer | string, exists = false): Promise<void> {
    const put = (path: string, body: Buffer | string): Promise<unknown> =>
      this.#transport.send({ method: 'PUT', path, body }, (response) => response.body.dump());
    if (!exists) await put(path, content);
    else if (await this.#checksum(path)) return;
    for (const algorithm of ['sha1', 'md5', 'sha256']) await put(`${path}.${algorithm}`, digest(algorithm, content));
  }

  #bytes(path: string, limit = MAX_TEXT_SIZE): Promise<Buffer | undefined> {
    return this.#transport.send({ method: 'GET', path }, (response) => buffer(limited(response, limit, path)));
  }

  async #metadata(folder: string): Promise<Versioning> {
    const xml = await this.#bytes(`${folder}/${METADATA}`);
    return xml ? parseMetadata(new TextDecoder().decode(xml)) : {};
  }

  async #checksum(path: string): Promise<{ algorithm: string; value: string | undefined } | undefined> {
    for (const algorithm of TRUSTED_CHECKSUMS) {
      const text = (await this.#bytes(`${path}.${algorithm}`))?.toString().toLowerCase();
      // Tools put the file's name before or after it.
      if (text !== undefined) return { algorithm, value: /\b[\da-f]{40,}\b/.exec(text)?.[0] };
    }
    return undefined;
  }

  /** Maven stores a snapshot under the time of its deployment. */
  async #pathOf(coordinates: Coordinates, extension: string): Promise<string> {
    const folder = versionPath(coordinates);
    const { snapshot } = isSnapshot(coordinates.version) ? await this.#metadata(folder) : {};
    const build = `${snapshot?.timestamp}-${snapshot?.buildNumber}`;
    const version = coordinates.version.replace(/SNAPSHOT$/, /^\d+\.\d+-\d+$/.test(build) ? build : '$&');
    return `${folder}/${fileNameOf({ ...coordinates, version }, extension)}`;
  }
}
