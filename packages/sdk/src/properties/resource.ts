import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Which kinds of resource a property takes. As in NiFi, files are allowed unless you turn them off. */
export interface ResourceDefinition {
  readonly file?: boolean;
  readonly directory?: boolean;
  readonly url?: boolean;
  readonly text?: boolean;
  /** The value may be a comma-separated list. */
  readonly multiple?: boolean;
}

export type ResourceKind = 'file' | 'directory' | 'url' | 'text';

const KINDS: readonly ResourceKind[] = ['file', 'directory', 'url', 'text'];
const URL_TIMEOUT = 30_000;

export class Resource {
  readonly kind: ResourceKind;
  /** An absolute path, a URL, or the text itself. */
  readonly location: string;

  constructor(kind: ResourceKind, location: string) {
    this.kind = kind;
    this.location = location;
  }

  async read(): Promise<Buffer> {
    if (this.kind !== 'url') return this.readSync();
    const response = await fetch(this.location, { signal: AbortSignal.timeout(URL_TIMEOUT) });
    if (!response.ok) throw new Error(`${this.location} answered with status ${response.status}.`);
    return Buffer.from(await response.arrayBuffer());
  }

  /** For files and text. */
  readSync(): Buffer {
    if (this.kind === 'text') return Buffer.from(this.location);
    if (this.kind === 'file') return readFileSync(this.location);
    throw new Error(`${this.location} is a ${this.kind}, not a file.`);
  }
}

/** The value of a resource property. */
export class ResourceReferences {
  private readonly resources: readonly Resource[];

  constructor(resources: readonly Resource[]) {
    this.resources = resources;
  }

  asResource(): Resource {
    if (this.resources.length > 1) throw new Error('This property names several resources: use asResources().');
    return this.resources[0]!;
  }

  asResources(): readonly Resource[] {
    return this.resources;
  }
}

/** Checks that files and directories exist and can be read. URLs are not contacted. */
export function parseResources(value: string, definition: ResourceDefinition): ResourceReferences {
  const allowed = KINDS.filter((kind) => definition[kind] ?? kind === 'file');
  const locations = value
    .split(',')
    .map((location) => location.trim())
    .filter(Boolean);
  if (definition.text) {
    const candidates = definition.multiple ? locations : [value.trim()];
    const isText = candidates.length === 0 || !candidates.every((location) => isLocation(location, allowed));
    return new ResourceReferences(
      isText ? [new Resource('text', value)] : candidates.map((location) => locate(location, allowed)),
    );
  }
  if (locations.length === 0) throw new Error(`expected a ${allowed.join(' or ')}`);
  if (locations.length > 1 && !definition.multiple) throw new Error(`expected one ${allowed.join(' or ')}, not a list`);
  return new ResourceReferences(locations.map((location) => locate(location, allowed)));
}

const isWebAddress = (location: string): boolean => /^https?:\/\/\S+$/i.test(location) && URL.canParse(location);

function pathKind(path: string): 'file' | 'directory' | undefined {
  try {
    return statSync(path).isDirectory() ? 'directory' : 'file';
  } catch {
    return undefined;
  }
}

/** Where text is allowed too, a value is a location only if it plainly is one. `//` and `/*` start comments. */
function isLocation(value: string, allowed: readonly ResourceKind[]): boolean {
  if (allowed.includes('url') && (isWebAddress(value) || value.startsWith('file:'))) return true;
  if (value === '' || /^\/[/*]|\n/.test(value)) return false;
  const kind = pathKind(value);
  if (kind) return allowed.includes(kind);
  return allowed.includes('file') && (isAbsolute(value) || /^\.[/\\]/.test(value));
}

function locate(location: string, allowed: readonly ResourceKind[]): Resource {
  const expected = allowed.filter((kind) => kind !== 'text').join(' or ');
  if (isWebAddress(location)) {
    if (allowed.includes('url')) return new Resource('url', location);
    throw new Error(`expected a ${expected}, not a URL`);
  }
  const isFileUrl = allowed.includes('url') && location.startsWith('file:');
  if (!isFileUrl && expected === 'url') throw new Error('expected an http, https or file URL');
  const path = isFileUrl ? fileURLToPath(location) : resolve(location);
  const kind = pathKind(path);
  if (!kind) throw new Error(`${path} does not exist`);
  if (!isFileUrl && !allowed.includes(kind)) throw new Error(`${path} is a ${kind}, but a ${expected} is expected`);
  accessSync(path, constants.R_OK);
  return new Resource(kind, path);
}
